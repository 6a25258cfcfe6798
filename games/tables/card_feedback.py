"""What players say about a card that has been revealed: flags and thumbs."""

from typing import Literal

from django.utils.translation import gettext_lazy as _

from decks.supply import feedback
from games.rules.game import is_from_a_pack
from games.storage.snapshot import Snapshot
from games.tables.commands import Command, Rights
from games.tables.draft import Draft
from guards.refusals import Refusal


def flaggable(table: Snapshot) -> list[int]:
    """The revealed cards that came from a pack, the latest last."""
    if (match := table.match) is None or not table.rules.card_kind:
        return []
    return [n for n in table.rules.revealed(match.state) if is_from_a_pack(match.cards[n])]


class Flag(Command):
    """Flag a revealed card for the editors or, if it is private, for the owner of its pack."""

    rights = Rights.SEATED
    route = "flags"
    card: int
    reason: Literal["wrong", "unclear", "unkind"]

    def run(self, draft: Draft) -> None:
        table = draft.table
        if table.match is None or self.card not in flaggable(table):
            raise Refusal("invalid", _("Only a card that has been revealed can be flagged."))
        kind, card, person = table.rules.card_kind, table.match.cards[self.card], draft.person()
        assert kind
        language, words = table.viewer(person.languages).wording(self.card)
        feedback.flag_card(kind, card.id, self.reason, person.id, words.text, language)


def card_to_thumb(table: Snapshot) -> int | None:
    """From its reveal or its verdict until the next card comes."""
    if (match := table.running) is None or not (shown := flaggable(table)):
        return None
    in_play = table.rules.card_to_throw_out(match.state)
    is_settled = in_play is None or (in_play == shown[-1] and table.rules.card_kind == "fact")
    return shown[-1] if is_settled and shown[-1] == table.rules.revealed(match.state)[-1] else None


class Thumb(Command):
    """Give a revealed card a thumb up or down, in place of your last."""

    rights = Rights.SEATED
    route = "thumbs"
    card: int
    up: bool

    def run(self, draft: Draft) -> None:
        table = draft.table
        if table.match is None or self.card not in flaggable(table):
            raise Refusal("invalid", _("Only a card that has been revealed can get a thumb."))
        kind, card = table.rules.card_kind or "", table.match.cards[self.card]
        feedback.give_thumb(kind, card, draft.person().id, up=self.up)

"""Cards that the players write in the lobby."""

from collections import Counter
from typing import Annotated, Literal

from django.utils.translation import gettext_lazy as _
from msgspec import Meta, Struct
from msgspec.structs import replace

from accounts.models import Player
from decks.models.cards import UID_PREFIX
from decks.text import digest, normalise
from decks.writing import keeping
from decks.writing.checking import checked_words
from games.models import Status
from games.rules import engine
from games.rules.base import Seat, Withdraw
from games.rules.facts import Answer
from games.rules.own_cards import own_of
from games.rules.wordings import Translation
from games.storage.snapshot import Snapshot, Written
from games.tables import family, play
from games.tables.commands import Command, Id, Language, Rights, SeatNumber
from games.tables.draft import Draft
from guards import rates
from guards.refusals import Refusal

# For each seat: of each kind that are still to be dealt, and of those dealt, to be kept later.
MOST_WRITTEN = 10
MOST_REMEMBERED = 30
MOST_TRANSLATIONS = 4
MOST_BYTES = 3000
DARE_POINTS = 2


def is_open(table: Snapshot) -> bool:
    return table.writing and not table.is_in_order and table.rules.plays_written_cards


class WrittenWords(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    note: str = ""


class Write(Command):
    """Write a card in the lobby or, with an `id`, replace one of yours.

    A fact has an `answer`, and may have a `note` for the reveal. A dare has a `kind`.
    """

    rights = Rights.SEATED_IN_LOBBY
    text: str
    answer: Answer | None = None
    kind: Literal["challenge", "social"] | None = None
    id: Id | None = None
    seat: SeatNumber | None = None
    note: str = ""
    # The seat's, if left out.
    language: Language = ""
    translations: Annotated[dict[Language, WrittenWords], Meta(max_length=MOST_TRANSLATIONS)] = {}

    def run(self, draft: Draft) -> None:
        table, seat = draft.table, draft.held(self.seat)
        if not table.rules.plays_written_cards:
            raise Refusal("invalid", _("This game takes no cards written by the players."))
        if not table.writing:
            raise Refusal("forbidden", _("The host has turned writing off."))
        card = self.checked_card(table, seat)
        if (replaced := self.card_to_replace(table, seat, card.text)) is not None:
            card = replace(card, id=replaced.id)
        elif len(table.cards_written_by(seat)) >= MOST_WRITTEN:
            message = _("Each player can write %(limit)d cards. Withdraw one to write another.")
            raise Refusal("invalid", message, limit=MOST_WRITTEN)
        rates.WRITING.spend(str(draft.person().id))
        others = [each for each in table.written if each != replaced]
        table.written = sorted([*others, card], key=lambda each: each.id)
        draft.edit_seat(seat, typing=False)

    def checked_card(self, table: Snapshot, seat: Seat) -> Written:
        language = self.language.strip() or table.languages[seat] or "en"
        if not all(code.strip() not in ("", language) for code in self.translations):
            raise Refusal("invalid", _("A card cannot have a translation in its own language."))
        sent = {language: WrittenWords(self.text, self.note), **self.translations}
        wordings = {code: Translation(*checked_words(w.text, w.note)) for code, w in sent.items()}
        has_note = any(words.note for words in wordings.values())
        if table.rules.card_kind == "fact" and (self.kind or not self.answer):
            raise Refusal("invalid", _("A fact needs an `answer`, and has no `kind`."))
        if table.rules.card_kind == "dare" and (self.answer or has_note or not self.kind):
            raise Refusal("invalid", _("A dare needs a `kind`, and has no `answer` or `note`."))
        own, seat_id = wordings.pop(language), table.seats[seat].id or 0
        card = Written(table.version + 1, seat_id, own.text, language, self.answer, self.kind)
        card = replace(card, note=own.note, translations=wordings)
        if len("".join(card.words).encode()) > MOST_BYTES:
            message = _("A card can hold at most %(limit)d KB of words, in all its languages.")
            raise Refusal("too_large", message, limit=MOST_BYTES // 1000)
        for words in card.words:
            family.require_clean(table, words)
        return card

    def card_to_replace(self, table: Snapshot, seat: Seat, text: str) -> Written | None:
        """Sent twice, it is still one card."""
        mine = readable(table.cards_written_by(seat))
        twin = next((card for card in mine if normalise(card.text) == normalise(text)), None)
        if self.id is None:
            return twin
        if (named := next((card for card in mine if card.id == self.id), None)) is None:
            raise no_such_card()
        if twin not in (None, named):
            raise Refusal("invalid", _("Another of your cards already says that."))
        return named


def readable(cards: list[Written]) -> list[Written]:
    return [card for card in cards if card.is_readable]


def no_such_card() -> Refusal:
    return Refusal("invalid", _("You have no such card at this table."))


class Unwrite(Command):
    """Withdraw one of your `written`."""

    rights = Rights.SEATED_IN_LOBBY
    id: Id

    def run(self, draft: Draft) -> None:
        table, held = draft.table, draft.seated()
        seat_ids = [table.seats[seat].id for seat in held]
        rest = [c for c in table.written if c.id != self.id or c.seat_id not in seat_ids]
        if rest == table.written:
            raise no_such_card()
        table.written = rest


class Typing(Command):
    """Say whether you are in the middle of a card."""

    rights = Rights.SEATED
    typing: bool
    seat: SeatNumber | None = None

    def run(self, draft: Draft) -> None:
        in_lobby = draft.table.status == Status.LOBBY
        draft.edit_seat(draft.held(self.seat), typing=self.typing and in_lobby)


def seat_ids_of(table: Snapshot, player_id: int | None) -> set[int | None]:
    """Their own seat, even one that they have got up from, and not a friend's on their phone."""
    waiting = {t.seat_id for t in table.tallies if t.holder_id == player_id and not t.friend}
    return waiting | {sitter.id for sitter in table.seats if sitter.player_id == player_id}


def all_by(table: Snapshot, player_id: int | None) -> list[Written]:
    if not table.written or player_id is None:
        return []
    seat_ids = seat_ids_of(table, player_id)
    return readable([card for card in table.written if card.seat_id in seat_ids])


def seal(table: Snapshot, seat_ids: set[int | None]) -> None:
    """A claimed seat's cards are still dealt, and the claimant cannot read them first."""
    table.written = [replace(c, sealed=True) if c.seat_id in seat_ids else c for c in table.written]


def seal_all_of(table: Snapshot, holder: int) -> None:
    """A phone's owner takes the whole phone along, with the seats that have got up."""
    waiting = {tally.seat_id for tally in table.tallies if tally.holder_id == holder}
    seal(table, waiting | {sitter.id for sitter in table.seats if sitter.holder_id == holder})


def as_card(card: Written) -> dict[str, object]:
    """As a pack holds it."""
    fact = {"answer": card.answer, "note": card.note}
    details = fact if card.answer else {"kind": card.kind, "points": DARE_POINTS}
    translations = {
        code: {"text": words.text} | ({"note": words.note} if card.answer else {})
        for code, words in card.translations.items()
    }
    return {"text": card.text, "language": card.language, **details, "translations": translations}


class Keep(Command):
    """Copy the cards that you wrote here into a private pack."""

    rights = Rights.SEATED

    def run(self, draft: Draft) -> None:
        table, player = draft.table, Player.objects.get(pk=draft.person().id)
        if player.is_guest:
            raise Refusal("forbidden", _("Register to keep cards in a pack."))
        mine = [card for card in all_by(table, player.pk) if not card.kept]
        for kind in {card.card_kind for card in mine}:
            # Its id lets a card that is corrected and kept again take the place of the first.
            entries = [
                as_card(card) | {"uid": UID_PREFIX + digest([table.code, table.id, card.id])[:20]}
                for card in mine
                if card.card_kind == kind
            ]
            keeping.keep(player, kind, entries)
        table.written = [
            replace(card, kept=True) if card in mine else card for card in table.written
        ]


def withdraw_all(draft: Draft, seats: list[Seat], *, only_sealed: bool = False) -> None:
    table, seat_ids = draft.table, [draft.table.seats[seat].id for seat in seats]
    chosen = (card for card in table.written if card.sealed or not only_sealed)
    theirs = tuple(card.id for card in chosen if card.seat_id in seat_ids)
    table.written = [card for card in table.written if card.id not in theirs]
    if theirs and table.running:
        play.apply(draft, None, Withdraw(theirs))


def stop_typing(draft: Draft) -> None:
    draft.table.seats = [replace(sitter, typing=False) for sitter in draft.table.seats]


def note_dealt(draft: Draft) -> None:
    """As a match ends. The rest carry over to the next game of their kind."""
    table = draft.table
    assert table.match
    shown = (own_of(table.match.cards[n]) for n in engine.shown(table.rules, table.match.state))
    dealt = {own.written for own in shown if own}
    remembered: Counter[int] = Counter()
    newest_first = []
    for card in reversed(table.written):
        is_dealt = card.dealt or card.id in dealt
        remembered[card.seat_id] += is_dealt
        if not is_dealt or remembered[card.seat_id] <= MOST_REMEMBERED:
            newest_first.append(replace(card, dealt=is_dealt))
    table.written = newest_first[::-1]

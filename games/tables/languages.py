"""Which language each seat reads its cards in."""

from django.utils.translation import gettext_lazy as _

from games.rules.base import Seat
from games.storage.people import Person
from games.storage.snapshot import Snapshot
from games.tables.commands import AboutSeat, Language, Rights
from games.tables.draft import Draft
from guards.refusals import Refusal


def seat_to_update(table: Snapshot, person: Person | None) -> Seat | None:
    """The person's own seat, if they have come in another language than it has."""
    if person and person.language:
        for seat in table.roster.by_holder.get(person.id, ()):
            sitter = table.seats[seat]
            if sitter.player_id == person.id and sitter.language != person.language:
                return seat
    return None


def follow_caller(draft: Draft) -> None:
    if (seat := seat_to_update(draft.table, draft.caller)) is not None:
        draft.edit_seat(seat, language=draft.person().language)


class SetLanguage(AboutSeat):
    """Choose the language of a friend on your phone."""

    rights = Rights.SEATED
    route = "language"
    language: Language

    def run(self, draft: Draft) -> None:
        seat = draft.held(self.seat_in(draft))
        if draft.table.seats[seat].player_id is not None:
            message = _("Your own seat follows the language of your page, or Accept-Language.")
            raise Refusal("invalid", message)
        draft.edit_seat(seat, language=self.language.strip())

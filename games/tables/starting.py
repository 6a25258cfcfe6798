"""From the lobby to the deal, with a lesson in between the first time that a table plays a game."""

from random import Random

from django.utils.translation import gettext_lazy as _

from games.models import Status
from games.rules import engine
from games.rules.base import Seating
from games.rules.own_cards import own_of
from games.storage import store
from games.storage.snapshot import Snapshot
from games.tables import dealing, evenings, fairness, pack_choice, play, watching, writing
from games.tables.commands import Command, Rights, SeatNumber
from games.tables.draft import Draft
from guards import rates
from guards.refusals import Refusal

LESSON = 24_000


class Start(Command):
    """Start the game."""

    rights = Rights.HOST_IN_LOBBY
    first: SeatNumber | None = None
    # Show how to play first, unless this table has played the game.
    teach: bool = False

    def run(self, draft: Draft) -> None:
        table = draft.table
        require_the_right_number(table)
        rates.STARTS.spend(str(draft.person().id))
        if self.first is not None:
            table.first_seat_id = table.seats[draft.existing(self.first)].id
        if self.teach and table.game not in table.taught:
            table.teaching_until = table.teaching_until or draft.now + LESSON
        else:
            deal(draft)


def read_ahead(code: str) -> None:
    """For a thread that no move waits for. A large pack that has just changed is slow to sort."""
    pack_choice.stock_at(store.remembered(code))


class CancelStart(Command):
    """Go back to the lobby from the lesson."""

    rights = Rights.HOST_IN_LOBBY

    def run(self, draft: Draft) -> None:
        draft.table.teaching_until = None


def end_lesson(draft: Draft) -> None:
    """If players or cards have gone meanwhile, the lobby comes back and says what is missing."""
    draft.table.teaching_until = None
    try:
        require_the_right_number(draft.table)
        deal(draft)
    except Refusal:
        draft.table.seats = draft.before.seats


def require_the_right_number(table: Snapshot) -> None:
    rules, players = table.rules, len(table.players)
    if players < rules.min_players:
        message = _("This game needs at least %(count)d players. A bot can fill a seat.")
        raise Refusal("too_few_players", message, count=rules.min_players)
    if players > rules.max_players:
        message = _("This game seats at most %(count)d players.")
        raise Refusal("table_full", message, count=rules.max_players)


def deal(draft: Draft) -> None:
    table, seed = draft.table, play.new_seed()
    watching.put_watchers_last(draft)
    frozen = dealing.deal(table, Random(f"{seed}:deal"))
    seating = seating_of(table)
    step = engine.setup(table.rules, table.options_in_play, frozen, seating, seed, draft.now)
    table.status, table.first_seat_id, table.paused = Status.PLAYING, None, False
    table.taught, table.teaching_until = sorted({*table.taught, table.game}), None
    writing.stop_typing(draft)
    evenings.note_deal(draft)
    play.record(draft, None, None, step)
    is_level = not seating.paces and not any(map(own_of, frozen))
    is_a_quiz = table.is_host_paced or table.is_in_order or table.teams_in_play
    draft.running().rated = is_level and not is_a_quiz and fairness.would_be_rated(table)


def seating_of(table: Snapshot) -> Seating:
    players = dict(enumerate(table.players))
    first = table.seat_with_id(table.first_seat_id)
    # A phone goes by its first seat in the game, since its owner may be sitting out.
    phones = {n: table.seats_played_by(s.holder_id)[:1] for n, s in players.items()}
    return Seating(
        bots=tuple(sitter.bot for sitter in players.values()),
        first=first if first in players else None,
        one_phone=table.one_phone,
        paces={seat: sitter.pace for seat, sitter in players.items() if sitter.pace > 1},
        phones={seat: lead for seat, held in phones.items() for lead in held if lead != seat},
        team_count=len(table.teams_in_play),
        teams=tuple(sitter.team or 0 for sitter in players.values() if table.teams_in_play),
    )

"""Lining up the games of a whole evening."""

from typing import Annotated

from django.utils.translation import gettext_lazy as _
from msgspec import Meta

from games.models import Status
from games.registry import GAMES
from games.rules import programme
from games.rules.game import AnyGame
from games.storage.snapshot import Snapshot
from games.tables import lobby
from games.tables.commands import Command, Rights
from games.tables.draft import Draft
from guards.refusals import Refusal


def head_count(table: Snapshot) -> int:
    """Those who would sit down to the next game."""
    return sum(not (sitter.left or sitter.sits_out) for sitter in table.seats) + len(table.queue)


def suitable(table: Snapshot) -> list[AnyGame]:
    return programme.suiting(GAMES.values(), head_count(table))


def played(table: Snapshot) -> list[str]:
    return table.evening.games if table.evening.is_open else []


def suggestion(table: Snapshot) -> str | None:
    """The plan's next game, or else one that suits this many players and has not been played."""
    if table.plan:
        return table.plan[0].game
    rules = programme.next_up(suitable(table), played(table))
    return rules.slug if rules and played(table) and rules.slug not in played(table) else None


class PlanEvening(Command):
    """Line up three to five games that fit in so many `minutes`. With 0, leave the plan."""

    rights = Rights.HOST
    minutes: Annotated[int, Meta(ge=0, le=600)]

    def run(self, draft: Draft) -> None:
        table, games = draft.table, suitable(draft.table)
        if not self.minutes:
            table.plan = []
            return
        draft.require_lobby()
        if not games:
            raise Refusal("table_full", _("No game suits this many players."))
        table.plan = programme.line_up(games, played(table), head_count(table), self.minutes)
        set_up_the_next_course(draft)


class ChangePlan(Command):
    """Put another `game` in one `position` of the plan or, with no game, drop that one."""

    rights = Rights.HOST
    position: Annotated[int, Meta(ge=0)]
    game: str | None = None
    # The game that is there now. Give it, and a second tap cannot drop the next one too.
    instead_of: str | None = None

    def run(self, draft: Draft) -> None:
        table, plan = draft.table, list(draft.table.plan)
        if self.position >= len(plan) or self.instead_of not in (None, plan[self.position].game):
            raise Refusal("stale", _("The plan has changed. Try again."))
        had_a_break, old = any(each.after_a_break for each in plan), plan.pop(self.position)
        if self.game is not None:
            rules = lobby.known_game(self.game)
            plan.insert(self.position, programme.course(rules, old.length, head_count(table)))
        has_lost_it = had_a_break and old.after_a_break
        table.plan = programme.with_a_break(plan, list(GAMES.values())) if has_lost_it else plan
        if self.position == 0 and table.status == Status.LOBBY:
            set_up_the_next_course(draft)


def set_up_the_next_course(draft: Draft) -> None:
    for course in draft.table.plan[:1]:
        lobby.Configure(game=course.game, as_before=True).run(draft)
        lobby.choose_length(draft, course.length)

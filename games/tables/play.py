"""Running a match: each move, and the end."""

import secrets
import unicodedata
from typing import Any

import msgspec
from django.utils.translation import gettext_lazy as _

from games.models import Status
from games.rules import base, engine
from games.rules.base import Ended, Seat, Step, TypedMove
from games.rules.views import stored_event
from games.storage.diffs import diff
from games.storage.snapshot import RECENT_EVENTS, LiveMatch, Snapshot
from games.storage.updates import LoggedMove
from games.tables import fairness, family, moon, staging
from games.tables.commands import Command, Rights, SeatNumber, read
from games.tables.draft import Draft
from guards.refusals import Refusal

# Pauses, resumes and returns in one match. Past this, nobody can ask for more.
MAX_INTERRUPTIONS = 200
FULL_TABLE = 8
# A typed text may be shown a little longer than it was typed, as when "œ" becomes "OE".
ROOM_TO_SPELL_OUT = 20


def new_seed() -> str:
    return secrets.token_hex(16)


class Move(Command):
    """Make one of `moves`, or one of `typed_moves` with a `text`."""

    rights = Rights.SEATED
    route = "moves"
    is_frequent = True
    prompt: int
    move: dict[str, Any]
    seat: SeatNumber | None = None

    def run(self, draft: Draft) -> None:
        rules = draft.table.rules
        if self.seat is not None and self.seat >= rules.max_players:
            draft.existing(self.seat)
        seat = draft.held(self.seat)
        state = draft.running().state
        if seat not in state.seats:
            raise Refusal("illegal_move", _("You are sitting this game out."))
        draft.require_prompt(self.prompt)

        typed = engine.typed_moves(rules, state, seat).get(str(self.move.get("type")))
        if typed and not isinstance(self, Aside):
            apply(draft, seat, read_typed_move(draft.table, self.move, typed))
            return
        if isinstance(self, Aside):
            move_type, legal = rules.aside_type, engine.legal_asides(rules, state, seat)
        else:
            move_type, legal = rules.move_type, engine.legal_moves(rules, state, seat)
        move = read_move(self.move, move_type)
        if move is None or move not in legal:
            message = _("The game is paused.") if state.paused else _("You cannot do that now.")
            raise Refusal("illegal_move", message)
        apply(draft, seat, move)


class Aside(Move):
    """Make one of `asides`: a hint, a side guess or backing a winner."""

    route = "asides"


def read_move(sent: dict[str, Any], move_type: Any) -> base.Move | None:
    try:
        return msgspec.convert(sent, move_type) if "type" in sent else None
    except (msgspec.ValidationError, UnicodeError):
        return None


def read_typed_move(table: Snapshot, sent: dict[str, Any], kind: type[TypedMove]) -> TypedMove:
    rules, text = table.rules, unicodedata.normalize("NFC", read(sent, kind).text.strip())
    require_at_most(rules.longest_text, text)
    shown = rules.as_shown(text)
    require_at_most(rules.longest_text + ROOM_TO_SPELL_OUT, shown)
    if not rules.says_something(text):
        raise Refusal("invalid", _("That says nothing yet. Write a word or two."))
    for form in (text, shown):
        family.require_clean(table, form)
    return kind(text)


def require_at_most(limit: int, text: str) -> None:
    if len(text) > limit:
        message = _("That has %(count)d characters, and the most is %(limit)d.")
        raise Refusal("invalid", message, count=len(text), limit=limit)


def apply(draft: Draft, seat: Seat | None, move: base.Move) -> None:
    match = draft.running()
    record(
        draft,
        seat,
        move,
        engine.apply(draft.table.rules, match.state, match.cards, seat, move, draft.now),
    )


def record(draft: Draft, seat: Seat | None, move: base.Move | None, step: Step[Any, Any]) -> None:
    table, before = draft.table, draft.table.match
    if table.has_pages:
        staging.make_time(table, step)
        moon.watch(table, step)
    views = engine.views(table.rules, step.state, step.cards)
    winners = engine.result(table.rules, step.state).winners if step.state.ending else []
    told = [Ended(winners, e.reason) if isinstance(e, Ended) else e for e in step.events]
    events = [stored_event(event, seq) for seq, event in enumerate(told, table.seq + 1)]
    changes = diff(before and before.views, views)
    number = before.move_count if before else 0
    draft.moves.append(LoggedMove(number, table.prompt, seat, move, events, changes))

    table.seq += len(events)
    table.match = LiveMatch(
        id=before.id if before else None,
        cards=step.cards,
        state=step.state,
        views=views,
        move_count=number + 1,
        moved_at=draft.now,
        events=[*(before.events if before else []), *events][-RECENT_EVENTS:],
        rated=bool(before and before.rated),
    )
    if before is None or before.state.prompt != step.state.prompt:
        table.prompt += 1
        restart_turn_timer(draft)
    if step.state.ending:
        table.status, table.paused = Status.FINISHED, False
        for winner in winners:
            draft.edit_seat(winner, wins=table.seats[winner].wins + 1)


def restart_turn_timer(draft: Draft) -> None:
    """A decision is asked for once the pages show it."""
    draft.table.asked_at = staging.revealed_at(draft.table.staging, draft.now)


class Skip(Command):
    """Skip the turn."""

    rights = Rights.HOST_IN_PLAY
    prompt: int | None = None

    def run(self, draft: Draft) -> None:
        draft.require_prompt(self.prompt)
        skip_turn(draft)


def skip_turn(draft: Draft) -> None:
    fairness.note_skip(draft)
    apply(draft, None, base.Skip())


class ShowStandings(Command):
    """Put the standings on the screens until the game moves on, or take them off."""

    rights = Rights.HOST_IN_PLAY
    route = "standings"
    shown: bool = True

    def run(self, draft: Draft) -> None:
        draft.table.standings_prompt = draft.table.prompt if self.shown else None


class ThrowOut(Command):
    """Throw out the card in play."""

    rights = Rights.HOST_IN_PLAY
    prompt: int | None = None

    def run(self, draft: Draft) -> None:
        match = draft.running()
        draft.require_prompt(self.prompt)
        if draft.table.rules.card_to_throw_out(match.state) is None:
            raise Refusal("illegal_move", _("No card is in play."))
        require_room_to_interrupt(draft)
        fairness.note_meddling(draft)
        draft.unsaid = draft.table.rules.unsaid_if_thrown_out(match.state)
        apply(draft, None, base.ThrowOut())


class Pause(Command):
    """Pause."""

    rights = Rights.HOST_IN_PLAY

    def run(self, draft: Draft) -> None:
        if not draft.table.paused:
            require_room_to_interrupt(draft)
        draft.table.paused = True


class Resume(Command):
    """Resume."""

    rights = Rights.HOST_IN_PLAY

    def run(self, draft: Draft) -> None:
        draft.table.paused = False


def for_its_size(limit: int, state: base.State) -> int:
    """A match has a limit over again for each full table of players in it."""
    return limit * max(1, len(state.seats) // FULL_TABLE)


def require_room_to_interrupt(draft: Draft) -> None:
    state = draft.running().state
    if state.interruptions >= (limit := for_its_size(MAX_INTERRUPTIONS, state)):
        message = _("This game has had its %(limit)d pauses and returns. Play on, or end it.")
        raise Refusal("illegal_move", message, limit=limit)


class End(Command):
    """End the game with no winner."""

    rights = Rights.HOST_IN_PLAY

    def run(self, draft: Draft) -> None:
        fairness.note_ending(draft)
        abandon(draft)


def abandon(draft: Draft) -> None:
    draft.table.status, draft.table.paused = Status.ABANDONED, False
    draft.table.prompt += 1

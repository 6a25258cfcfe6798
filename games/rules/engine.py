"""Running a game: what is the same for all of them, around the hooks of `Game`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any

import msgspec

from games.rules.base import (
    Absence,
    Event,
    JoinLate,
    Leave,
    Left,
    Millis,
    Move,
    Pause,
    Resume,
    Return,
    Returned,
    Seat,
    Seating,
    SetPace,
    Skip,
    Skipped,
    Started,
    State,
    Step,
    TableEvent,
    TakeOwnPhone,
    ThrownOut,
    ThrowOut,
    Timeout,
    TypedMove,
    Withdraw,
    leaders,
)
from games.rules.figures import Figures, earned_in_person
from games.rules.game import AnyGame, Award
from games.rules.standings import Standings, places_by
from games.rules.views import Views
from games.rules.wordings import Viewer

AnyStep = Step[Any, Any]
INTERRUPTIONS = (Pause, Resume, Return, ThrowOut, SetPace)


def setup(
    rules: AnyGame, options: Any, cards: Sequence[Any], seating: Seating, seed: str, now: Millis
) -> AnyStep:
    players = len(seating.bots)
    first = Random(seed).randrange(players) if seating.first is None else seating.first
    state = rules.state_type(
        options=options,
        seed=seed,
        turn=first,
        bots=list(seating.bots),
        left=[False] * players,
        one_phone=seating.one_phone,
        paces=dict(seating.paces),
        phones=dict(seating.phones),
        team_count=seating.team_count,
        teams=list(seating.teams),
    )
    step = Step(state, cards, now, [Started(first)])
    rules.begin(step)
    allow_extra_time(rules, step)
    return step


def legal_moves(rules: AnyGame, state: State, seat: Seat) -> Sequence[Move]:
    return [] if state.ending or state.paused else rules.moves(state, seat)


def typed_moves(rules: AnyGame, state: State, seat: Seat) -> dict[str, type[TypedMove]]:
    """By the `type` that each is sent with."""
    kinds = [] if state.ending or state.paused else rules.typed_moves(state, seat)
    return {str(kind.__struct_config__.tag): kind for kind in kinds} if kinds else {}


def legal_asides(rules: AnyGame, state: State, seat: Seat) -> Sequence[Move]:
    """Asides are for fun: they decide nothing, and leave the prompt as it is."""
    if state.ending or state.paused or state.left[seat] or state.bots[seat]:
        return []
    return rules.asides(state, seat)


def offered(
    rules: AnyGame, state: State, seat: Seat
) -> tuple[Sequence[Move], list[str], Sequence[Move]]:
    """All that a seat may do now: its moves, the types of its typed moves, and its asides."""
    typed = list(typed_moves(rules, state, seat))
    return legal_moves(rules, state, seat), typed, legal_asides(rules, state, seat)


def apply(
    rules: AnyGame, state: State, cards: Sequence[Any], seat: Seat | None, move: Move, now: Millis
) -> AnyStep:
    """The state after a legal move, and its events. The given state is left as it was."""
    step = Step(copy(rules, state), cards, now)
    match move:
        case Timeout(away):
            rules.timeout(step, away)
        case Skip():
            step.tell(Skipped(rules.on_turn(state)))
            rules.skip(step)
        case Leave(leaver, removed):
            step.state.left[leaver] = True
            step.tell(Left(leaver, removed))
            rules.leave(step, leaver)
        case Return(returner):
            step.state.left[returner] = False
            step.tell(Returned(returner))
        case JoinLate(team, wrote):
            step.state.bots.append(False)
            step.state.left.append(False)
            step.state.teams += [team or 0] if state.teams else []
            rules.welcome(step, len(state.seats), wrote)
        case Pause():
            step.state.paused = True
        case Resume():
            step.state.paused = False
            rules.restart_clock(step)
        case ThrowOut():
            card = rules.card_to_throw_out(state)
            assert card is not None
            step.state.thrown_out.append(card)
            step.tell(ThrownOut())
            rules.throw_out(step)
        case Absence(away):
            step.state.away, step.state.absences = list(away), state.absences + 1
            rules.absence(step)
        case SetPace(slower, pace):
            step.state.paces[slower] = pace
        case Withdraw(ids):
            rules.withdraw(step, ids)
        case TakeOwnPhone(friend):
            del step.state.phones[friend]
        case _:
            assert seat is not None
            rules.play(step, seat, move)
    allow_extra_time(rules, step)
    step.state.interruptions += isinstance(move, INTERRUPTIONS)
    if step.state.turn != state.turn and state.turn not in state.had_a_turn:
        step.state.had_a_turn.append(state.turn)
    return step


def pace(rules: AnyGame, state: State) -> int:
    """A clock runs as long as the slowest player that it waits for needs."""
    if not state.paces:
        return 1
    return max((state.paces.get(seat, 1) for seat in rules.waiting_for(state)), default=1)


def allow_extra_time(rules: AnyGame, step: AnyStep) -> None:
    state = step.state
    if state.clock and (needed := pace(rules, state)) != state.clock.pace:
        state.clock = state.clock.at_pace(needed, step.now)


def is_bot(rules: AnyGame, state: State, seat: Seat) -> bool:
    return state.bots[seat] or (state.left[seat] and rules.bots_replace_leavers)


def deadline(rules: AnyGame, state: State) -> Millis | None:
    """When a `timeout` falls due, grace included."""
    if state.clock is None or state.paused:
        return None
    return state.clock.ends_at + state.clock.grace


def views(rules: AnyGame, state: State, cards: Sequence[Any]) -> Views:
    secrets = [rules.secrets(state, cards, seat) for seat in state.seats]
    return Views(rules.public_view(state, cards), secrets, rules.waiting_for(state))


def view(rules: AnyGame, state: State, cards: Sequence[Any], seat: Seat | None) -> Any:
    """With each card in its own language."""
    return rules.in_words(views(rules, state, cards).for_seat(seat), Viewer(cards))


def shown(rules: AnyGame, state: State) -> set[int]:
    """Every frozen card that anyone has seen."""
    return {*rules.revealed(state), *rules.in_play(state), *state.thrown_out}


def standings(rules: AnyGame, state: State) -> list[int]:
    """Each seat's place, or its team's, by the game's own rules, from 1. Equals share a place."""
    if teams := rules.team_standings(state):
        return [teams[team].place for team in state.teams]
    winners = set(state.ending.winners if state.ending else ())
    merits = [(1,) if seat in winners else (0, *rules.merit(state, seat)) for seat in state.seats]
    return places_by([[-part for part in merit] for merit in merits])


def result(rules: AnyGame, state: State) -> Standings:
    team_winners = state.ending.winners if state.ending and state.teams else None
    return Standings.of(standings(rules, state), state.left, team_winners)


def figures(rules: AnyGame, events: Iterable[Event], players: int) -> Figures:
    """The `stats` that count: none for what a bot did in a leaver's seat."""
    if not rules.bots_replace_leavers:
        return rules.stats(events, players)
    return earned_in_person(
        lambda told: rules.stats(told, players),
        list(events),
        rules.lowest_figures,
        rules.opponent_figures,
    )


def awards(
    rules: AnyGame, events: Iterable[Event], players: int, stayed: Sequence[Seat] = ()
) -> list[Award]:
    """A leaver cannot win, so an award goes to the best of those who `stayed`."""
    earned = figures(rules, events, players)
    awards = []
    for name, figure in rules.award_figures.items():
        best, *equals = leaders({seat: earned[seat][figure] for seat in stayed or range(players)})
        if not equals and earned[best][figure] >= rules.award_minimums.get(name, 1):
            awards.append(Award(name, best, earned[best][figure]))
    return awards


def read_events(rules: AnyGame, stored: Iterable[Mapping[str, Any]]) -> list[Event]:
    return events_decoder(rules).decode(msgspec.msgpack.encode(list(stored)))


def copy(rules: AnyGame, state: State) -> State:
    # Many times faster than copy.deepcopy.
    return msgspec.msgpack.decode(msgspec.msgpack.encode(state), type=rules.state_type)


@cache
def events_decoder(rules: AnyGame) -> "msgspec.msgpack.Decoder[list[Event]]":
    # Kept, because working out a union of types takes far longer than reading an event.
    event_type = rules.event_type | TableEvent
    return msgspec.msgpack.Decoder(list[event_type])  # type: ignore[valid-type]

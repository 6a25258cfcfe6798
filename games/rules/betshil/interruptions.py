"""What the table does to a game: clocks that run out, skips and leavers."""

from collections.abc import Collection

from games.rules.base import Seat
from games.rules.betshil import actions, battles, dares, fouls
from games.rules.betshil.state import Step
from games.rules.betshil.turn import end_turn


def timeout(step: Step, away: Collection[Seat]) -> None:
    match step.state.phase:
        case "react":
            dares.ask_to_decide(step)
        case "perform":
            dares.finish_performing(step)
        case "vote":
            dares.close_vote(step)
        case "battle_join":
            battles.join_the_silent(step, away)
        case "countdown":
            battles.begin_beat(step)
        case "battle":
            battles.miss(step, "slow")
        case "foul_vote":
            fouls.close_vote(step)
        case "last_call":
            battles.declare(step, battles.battle_of(step.state).alive[0])


def skip(step: Step) -> None:
    if step.state.battle:
        battles.declare(step, None)
    elif step.state.card:
        dares.settle(step, "dropped")
    else:
        end_turn(step)


def leave(step: Step, seat: Seat) -> None:
    state = step.state
    state.ballots.pop(seat, None)
    if seat == state.performer or len(state.present) == 1:
        skip(step)
    elif state.battle:
        leave_battle(step, seat)
    elif state.phase == "react":
        actions.let_pass(step, [seat])
    elif state.phase == "vote":
        dares.close_vote_if_decided(step)


def leave_battle(step: Step, seat: Seat) -> None:
    state, battle = step.state, battles.battle_of(step.state)
    was_alive = seat in battle.alive
    if was_alive:
        battles.knock_out(step, seat, "left")
    if state.phase == "battle_join":
        battles.begin_if_all_answered(step)
    elif state.phase == "foul_vote" and seat != battle.accused:
        fouls.close_vote_if_complete(step)
    elif was_alive:
        battles.carry_on(step)

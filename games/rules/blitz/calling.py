"""One fact of Blitz: everybody calls it, and then it is revealed."""

from collections.abc import Collection

from games.rules.base import Seat, leaders
from games.rules.blitz.state import Asked, Called, CallMade, Joined, Reveal, Revealed, State, Step
from games.rules.facts import ANSWERS, STARTING_CARDS, Answer, winnings

REVEAL_SECONDS = 10
WRITERS_PRIZE = 2
# A bot cannot read, so its view carries a hunch that is right this often.
HUNCH_ACCURACY = 2 / 3


def lay_out(step: Step) -> None:
    state = step.state
    state.to_come = list(range(len(step.cards)))
    state.cards, state.right = [STARTING_CARDS for _ in state.seats], [0 for _ in state.seats]
    ask_next(step)


def welcome(step: Step, seat: Seat, wrote: Collection[int]) -> None:
    state = step.state
    state.cards.append(STARTING_CARDS)
    state.right.append(0)
    state.late_writers |= {card: seat for card in wrote if card not in state.heard}
    if state.fact in wrote:
        state.writer = seat
    if state.last:
        state.last.gains.append(0)
        state.last.places_before.append(state.places()[seat])
    step.tell(Joined(seat))


def ask_next(step: Step) -> None:
    state = step.state
    state.calls, state.ready, state.hunches = {}, [], {}
    state.fact = state.writer = state.face = None
    present, writers = state.present, {n: [state.who_wrote(n, step.cards)] for n in state.to_come}
    state.to_come = [n for n in state.to_come if present != writers[n]]
    if not state.to_come:
        finish(step)
        return
    # One that only its writer is here for can wait.
    here = list(set(present).difference(() if state.options.in_order else state.away))
    due = next((n for n in state.to_come if here != writers[n]), state.to_come[0])
    state.to_come.remove(due)
    state.phase, state.fact = "call", due
    fact, chance = step.cards[state.fact], state.chance()
    [state.writer] = writers[due]
    [wrong] = set(ANSWERS) - {fact.answer}
    for bot in (seat for seat in state.seats if state.bots[seat]):
        state.hunches[bot] = fact.answer if chance.random() < HUNCH_ACCURACY else wrong
    step.tell(Asked(len(state.heard) + 1))
    step.ask(state.options.call_seconds if has_a_clock(state) else None)


def has_a_clock(state: State) -> bool:
    return not (state.one_phone or state.options.host_paced)


def call(step: Step, seat: Seat, answer: Answer, bet: int) -> None:
    step.state.calls[seat] = CallMade(seat, answer, bet)
    step.tell(Called(seat))
    move_on_if_all_have(step)


def waiting_for(state: State) -> list[Seat]:
    if state.phase == "call":
        done = {*state.calls, *state.away, state.writer}
        return [seat for seat in state.present if seat not in done]
    if state.phase == "reveal" and not state.options.host_paced:
        done = {*state.ready, *state.away}
        return [seat for seat in state.present if seat not in done and not state.bots[seat]]
    return []


def move_on_if_all_have(step: Step) -> None:
    """Bots are waited for only while no person has called."""
    if step.state.options.host_paced:
        return
    state, waiting = step.state, waiting_for(step.state)
    has_people = any(not state.bots[seat] for seat in state.calls)
    if not waiting or (has_people and all(state.bots[seat] for seat in waiting)):
        move_on(step)


def move_on(step: Step) -> None:
    if step.state.phase == "call":
        reveal(step)
    elif step.state.phase == "reveal":
        ask_next(step)


def tap_next(step: Step, seat: Seat) -> None:
    """For everyone on that phone."""
    step.state.ready += step.state.sharing_a_phone_with(seat)
    move_on_if_all_have(step)


def reveal(step: Step) -> None:
    state = step.state
    assert state.fact is not None
    fact, places = step.cards[state.fact], state.places()
    for bot in (seat for seat in state.yet_to_call if state.bots[seat]):
        state.calls[bot] = CallMade(bot, state.hunches[bot], bet=0)
    calls = [state.calls[seat] for seat in state.present if seat in state.calls]
    gains = [0 for _ in state.seats]
    for made in calls:
        gains[made.seat] = winnings(made.call == fact.answer, made.bet)
        state.right[made.seat] += made.call == fact.answer
    fooled = sum(made.call != fact.answer for made in calls)
    if state.writer in state.present and state.writer is not None and 2 * fooled > len(calls):
        gains[state.writer] = WRITERS_PRIZE
    state.cards = [cards + gain for cards, gain in zip(state.cards, gains, strict=True)]
    state.heard.append(state.fact)
    if state.teams:
        state.callers = sorted({*state.callers, *(made.seat for made in calls)})
    state.last = Reveal(state.fact, calls, state.face, gains, places)
    step.tell(
        Revealed(
            number=len(state.heard),
            card=state.fact,
            answer=fact.answer,
            calls=calls,
            topic=fact.topic,
            difficulty=fact.difficulty,
            writer=state.writer,
            bots=[made.seat for made in calls if state.bots[made.seat]],
        )
    )
    state.phase, state.fact, state.calls, state.hunches = "reveal", None, {}, {}
    step.ask(REVEAL_SECONDS if has_a_clock(state) else None)


def finish(step: Step) -> None:
    state = step.state
    state.phase = "over"
    stayed = state.present or state.seats
    if teams := state.team_standings():
        counted = sorted(set(stayed).intersection(state.callers)) or stayed
        step.end(leaders({seat: -teams[state.teams[seat]].place for seat in counted}), "best_team")
    else:
        step.end(leaders({seat: state.merit(seat) for seat in stayed}), "most_cards")

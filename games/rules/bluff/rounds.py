"""One round of Bluff: everybody writes, everybody picks, and then all is revealed."""

from collections import Counter
from collections.abc import Collection

from games.rules.base import Seat, leaders
from games.rules.bluff import staging
from games.rules.bluff.state import (
    Asked,
    Choice,
    NoTruth,
    Picked,
    Reveal,
    Revealed,
    State,
    Step,
    Wrote,
)
from games.rules.bluff.words import forms, shown
from games.rules.own_cards import all_but

FEWEST_CHOICES = 4
FEWEST_FOR_A_QUESTION = 3
FOR_THE_TRUTH = 2
HUNCH_ACCURACY = 1 / 2
# A page sends what is typed as the clock runs out, and that takes a moment to arrive.
GRACE_FOR_WRITING = 1500


def lay_out(step: Step) -> None:
    state = step.state
    state.facts = [n for n, card in enumerate(step.cards) if not card.is_question]
    state.questions = [n for n, card in enumerate(step.cards) if card.is_question]
    state.rounds = min(state.options.rounds, len(state.facts))
    state.scores, state.fooled = [0 for _ in state.seats], [0 for _ in state.seats]
    next_round(step)


def next_round(step: Step) -> None:
    state = step.state
    if state.number == state.rounds or not state.facts:
        finish(step)
        return
    state.number += 1
    ask(step, next_subject(state))


def throw_out(step: Step) -> None:
    state = step.state
    state.truths = {card: told for card, told in state.truths.items() if card != state.card}
    next_round(step)


def withdraw(step: Step, ids: Collection[int]) -> None:
    """Too few facts make a shorter game."""
    state = step.state
    state.facts = all_but(ids, state.facts, step.cards)
    # The last round scores double, so a round that has been scored cannot become the last.
    to_come = max(len(state.facts), 1 if state.phase == "reveal" else 0)
    state.rounds = min(state.rounds, state.number + to_come)


def next_subject(state: State) -> Seat | None:
    people = [seat for seat in state.present if not state.bots[seat] and seat not in state.away]
    is_due = state.options.about_us and state.number % 2 == 0 and state.questions
    if not is_due or len(people) < FEWEST_FOR_A_QUESTION:
        return None
    return min(state.shuffled(people), key=state.subjects.count)


def clear_the_round(state: State) -> None:
    state.written, state.wrote_the_truth, state.choices, state.hunches = {}, [], [], {}
    state.left_behind = []
    state.card, state.subject, state.ready = None, None, []


def ask(step: Step, subject: Seat | None) -> None:
    state = step.state
    clear_the_round(state)
    state.phase, state.subject = "write", subject
    state.card = (state.facts if subject is None else state.questions).pop(0)
    if subject is not None:
        state.subjects.append(subject)
        state.heard.append(state.card)  # It has come round, however the round ends.
    step.tell(Asked(state.number, subject))
    step.ask(time_for(state, state.options.write_seconds), GRACE_FOR_WRITING)


def time_for(state: State, seconds: int) -> int | None:
    """Friends who share a phone go one after another, so the clock has that long for each."""
    if state.one_phone:
        return None
    phones = Counter(state.phones.get(seat, seat) for seat in state.seats if state.takes_part(seat))
    return seconds * max(phones.values(), default=1)


def waiting_for(state: State) -> list[Seat]:
    excused = {*state.done, *state.away}
    return [seat for seat in state.seats if seat not in excused and state.takes_part(seat)]


def move_on_if_all_have(step: Step) -> None:
    """Bots are waited for only while no person has moved."""
    state, waiting = step.state, waiting_for(step.state)
    is_bot = state.bots.__getitem__
    if not waiting or (all(map(is_bot, waiting)) and not all(map(is_bot, state.done))):
        move_on(step)


def move_on(step: Step) -> None:
    match step.state.phase:
        case "write":
            offer_choices(step)
        case "pick":
            reveal(step)
        case "reveal":
            next_round(step)


def leave(step: Step, seat: Seat) -> None:
    if seat == step.state.subject:
        do_without_the_subject(step, seat)
    else:
        move_on_if_all_have(step)


def do_without_the_subject(step: Step, subject: Seat) -> None:
    step.tell(NoTruth(subject))
    if step.state.facts:
        ask(step, None)
    else:  # The fact that was kept for this round has been withdrawn.
        finish(step)


# Writing


def truths(step: Step) -> set[str]:
    """Every form of the truth, in all the card's wordings. None until a subject has given it."""
    state = step.state
    assert state.card is not None
    if state.subject is not None:
        return set(forms(state.written.get(state.subject, "")))
    wordings = step.cards[state.card].gapped.values()
    return {form for words in wordings for form in forms(shown(words.gap))}


def decoys(step: Step) -> list[str]:
    """In an order that the seed decides, and without any that is the truth."""
    state, truth = step.state, truths(step)
    assert state.card is not None
    texts = [shown(decoy) for decoy in step.cards[state.card].gapped[state.language].decoys]
    return state.shuffled([text for text in texts if truth.isdisjoint(forms(text))] or texts)


def least_used_decoy(step: Step) -> str:
    used = [forms(text) for text in step.state.written.values()]
    return min(decoys(step), key=lambda text: sum(map(bool, map(forms(text).intersection, used))))


def write(step: Step, seat: Seat, text: str) -> None:
    state = step.state
    state.written[seat] = shown(text)
    if seat == state.subject and state.card is not None:
        state.truths[state.card] = seat, state.written[seat]
    if truth := truths(step):
        liars = (other for other in state.written if other != state.subject)
        state.wrote_the_truth = [n for n in liars if truth & forms(state.written[n])]
    step.tell(Wrote(seat))
    move_on_if_all_have(step)


def give_up_writing(step: Step, seat: Seat) -> None:
    if seat == step.state.subject:
        do_without_the_subject(step, seat)
    else:
        write(step, seat, least_used_decoy(step))


def offer_choices(step: Step) -> None:
    state, subject = step.state, step.state.subject
    assert state.card is not None
    if subject is not None and subject not in state.written:
        do_without_the_subject(step, subject)
        return
    bots = [seat for seat in state.seats if state.bots[seat] and state.takes_part(seat)]
    for bot in (bot for bot in bots if bot not in state.written):
        state.written[bot] = least_used_decoy(step)
    state.left_behind = [text for seat, text in state.written.items() if state.left[seat]]
    state.written = {seat: state.written[seat] for seat in state.present if seat in state.written}
    if subject is None:
        gap = step.cards[state.card].gapped[state.language].gap
        choices = [Choice(shown(gap), True, [], [], [])]
    else:
        choices = [Choice(state.written[subject], True, [subject], [], [])]
    for seat, text in state.written.items():
        if seat != subject and seat not in state.wrote_the_truth:
            choice_for(text, choices).writers.append(seat)
    for decoy in decoys(step):
        if len(choices) < FEWEST_CHOICES:
            choice_for(decoy, choices)
    state.phase, state.choices = "pick", state.shuffled(choices)
    state.hunches = {bot: hunch(state, bot) for bot in bots}
    step.ask(time_for(state, state.options.pick_seconds))


def choice_for(text: str, choices: list[Choice]) -> Choice:
    """The one that says the same, which is added if there is none."""
    its_forms = forms(text)
    for choice in choices:
        if its_forms & forms(choice.text):
            return choice
    choices.append(Choice(text, False, [], [], []))
    return choices[-1]


def hunch(state: State, bot: Seat) -> int:
    chance, open_ones = state.chance(), state.open_to(bot)
    is_right = chance.random() < HUNCH_ACCURACY
    return chance.choice([n for n in open_ones if state.choices[n].true == is_right] or open_ones)


# Picking


def pick(step: Step, seat: Seat, choice: int) -> None:
    step.state.choices[choice].picked_by.append(seat)
    step.tell(Picked(seat))
    move_on_if_all_have(step)


def reveal(step: Step) -> None:
    state, done = step.state, step.state.done
    assert state.card is not None
    for bot in (bot for bot in state.hunches if bot not in done):
        state.choices[state.hunches[bot]].picked_by.append(bot)
    gains, times = [0 for _ in state.seats], 2 if state.number == state.rounds else 1
    for choice in state.choices:
        choice.picked_by = sorted(seat for seat in choice.picked_by if not state.left[seat])
        choice.liked_by = [] if choice.true else sorted(choice.liked_by)
        for writer in choice.writers:
            gains[writer] += times * len(choice.picked_by)
            state.fooled[writer] += 0 if choice.true else len(choice.picked_by)
        for finder in choice.picked_by if choice.true else ():
            gains[finder] += times * FOR_THE_TRUTH
    state.scores = [score + gain for score, gain in zip(state.scores, gains, strict=True)]
    if state.subject is None:
        state.heard.append(state.card)
    last = state.last = Reveal(state.card, state.subject, state.choices, gains)
    bots = [seat for seat in state.seats if state.bots[seat]]
    step.tell(Revealed(state.number, last.card, last.subject, last.choices, bots))
    clear_the_round(state)
    state.phase = "reveal"
    step.ask(None if state.one_phone else staging.reading_seconds(last.choices))


def tap_next(step: Step, seat: Seat) -> None:
    step.state.ready += step.state.sharing_a_phone_with(seat)
    move_on_if_all_have(step)


def finish(step: Step) -> None:
    state = step.state
    clear_the_round(state)
    state.phase = "over"
    merits = {seat: state.merit(seat) for seat in state.present or state.seats}
    step.end(leaders(merits), "most_points")

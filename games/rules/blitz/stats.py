"""The figures that a game of Blitz leaves behind."""

from collections import Counter
from collections.abc import Iterable, Iterator

from games.rules.base import Event, Seat
from games.rules.blitz.state import CallMade, Revealed
from games.rules.blitz.view import alone_in_being_right
from games.rules.facts import REMARKABLE_BET, count_call
from games.rules.game import CardPlay, Feat, Figures, Marks


def reveals(events: Iterable[Event]) -> Iterator[Revealed]:
    return (event for event in events if isinstance(event, Revealed))


def calls_by_people(fact: Revealed) -> list[CallMade]:
    bots = set(fact.bots)
    return [made for made in fact.calls if made.seat not in bots]


def stats(events: Iterable[Event], players: int) -> Figures:
    figures: Figures = [Counter() for _ in range(players)]
    # A crowd makes the same few calls many times over, so they are counted before they are added.
    alike: Counter[tuple[Seat, bool, int, str, str]] = Counter()
    for fact in reveals(events):
        calls, answer, about = calls_by_people(fact), fact.answer, (fact.topic, fact.difficulty)
        alike.update([(made.seat, made.call == answer, made.bet, *about) for made in calls])
        alone = alone_in_being_right(fact.calls, answer)
        if alone is not None and alone not in fact.bots:
            figures[alone]["alone"] += 1
        if fact.writer is not None:
            figures[fact.writer]["taken_in"] += sum(made.call != answer for made in calls)
    for (seat, right, bet, topic, difficulty), times in alike.items():
        count_call(figures[seat], right, bet, topic, difficulty, times)
    return [+seat_figures for seat_figures in figures]


def card_plays(events: Iterable[Event]) -> list[CardPlay]:
    return [
        CardPlay(fact.card, "right" if made.call == fact.answer else "wrong", made.bet)
        for fact in reveals(events)
        for made in calls_by_people(fact)
    ]


def marks(events: Iterable[Event]) -> list[Marks]:
    return [
        Marks(fact.card, {made.seat: made.call == fact.answer for made in fact.calls})
        for fact in reveals(events)
    ]


def feats(events: Iterable[Event]) -> list[Feat]:
    found = []
    for fact in reveals(events):
        calls = calls_by_people(fact)
        wrong = [made for made in calls if made.call != fact.answer]
        if len(wrong) == len(calls) > 2:
            found.append(Feat("caught_everyone", len(wrong), card=fact.card))
        for made in sorted(wrong, key=lambda made: -made.bet)[:1]:
            if made.bet >= REMARKABLE_BET:
                found.append(Feat("lost_bet", made.bet, [made.seat], fact.card))
    return found

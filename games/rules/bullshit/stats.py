"""The figures that a game of Bullshit leaves behind."""

from collections import Counter
from collections.abc import Iterable, Iterator

from games.rules.base import Event
from games.rules.bullshit.state import Called
from games.rules.facts import REMARKABLE_BET, count_call
from games.rules.game import CardPlay, Feat, Figures


def calls_by_people(events: Iterable[Event]) -> Iterator[Called]:
    return (event for event in events if isinstance(event, Called) and not event.automatic)


def stats(events: Iterable[Event], players: int) -> Figures:
    figures: Figures = [Counter() for _ in range(players)]
    events = list(events)
    for event in events:
        if isinstance(event, Called) and event.writer is not None:
            figures[event.writer]["taken_in"] += len(event.fooled)
    for call in calls_by_people(events):
        count_call(figures[call.seat], call.right, call.bet, call.topic, call.difficulty)
        reader = figures[call.reader]
        reader["read"] += 1
        reader["fooled"] += not call.right
        for seat in call.guessed_right:
            figures[seat]["side_guesses"] += 1
    return [+seat_figures for seat_figures in figures]


def card_plays(events: Iterable[Event]) -> list[CardPlay]:
    return [
        CardPlay(call.card, "right" if call.right else "wrong", call.bet)
        for call in calls_by_people(events)
    ]


def feats(events: Iterable[Event]) -> list[Feat]:
    lost = (call for call in calls_by_people(events) if not call.right)
    return [Feat("lost_bet", c.bet, [c.seat], c.card) for c in lost if c.bet >= REMARKABLE_BET]

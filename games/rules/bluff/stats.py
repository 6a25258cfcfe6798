"""The figures that a game of Bluff leaves behind."""

from collections import Counter
from collections.abc import Iterable, Iterator

from games.rules.base import Event
from games.rules.bluff.state import Choice, Revealed
from games.rules.game import CardPlay, Feat, Figures


def choices_in(events: Iterable[Event]) -> Iterator[tuple[Revealed, Choice]]:
    reveals = (event for event in events if isinstance(event, Revealed))
    return ((reveal, choice) for reveal in reveals for choice in reveal.choices)


def stats(events: Iterable[Event], players: int) -> Figures:
    figures: Figures = [Counter() for _ in range(players)]
    for reveal, choice in choices_in(events):
        for seat in set(choice.picked_by).difference(reveal.bots):
            figures[seat].update(picks=1, found=choice.true)
        for seat in set(() if choice.true else choice.writers).difference(reveal.bots):
            own, likes = figures[seat], len(choice.liked_by)
            own.update(lies=1, taken_in=len(choice.picked_by), likes=likes)
            own.update(f"fooled:{victim}" for victim in choice.picked_by)
            own["most_likes"] = max(own["most_likes"], likes)
    return [+seat_figures for seat_figures in figures]


def card_plays(events: Iterable[Event]) -> list[CardPlay]:
    return [
        CardPlay(reveal.card, "found" if choice.true else "missed")
        for reveal, choice in choices_in(events)
        for seat in choice.picked_by
        if reveal.subject is None and seat not in reveal.bots
    ]


def feats(events: Iterable[Event]) -> list[Feat]:
    return [
        Feat("lie", len(choice.picked_by), people, reveal.card, choice.text, reveal.subject)
        for reveal, choice in choices_in(events)
        if not choice.true and len(choice.picked_by) > 1
        if (people := [seat for seat in choice.writers if seat not in reveal.bots])
    ]

"""The figures that a game of Oh Sh*t! leaves behind."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from games.rules.base import Ended, Event, Seat, Skipped
from games.rules.game import Feat, Figures
from games.rules.ohshit.state import POOS, Backed, Escaped, Flushed, Played, WentOut


def played_by_people(events: Iterable[Event]) -> Iterator[Event]:
    """Without the card that a skip plays for someone, or what that card does for them."""
    skipped, is_next = None, False
    for event in events:
        match event:
            case Skipped(seat):
                skipped, is_next = seat, True
            case Played() if is_next:
                is_next = False
            case Played():
                skipped = None
                yield event
            case Flushed(seat) | Escaped(seat) if seat == skipped:
                pass
            case _:
                yield event


def stats(events: Iterable[Event], players: int) -> Figures:
    figures: Figures = [Counter() for _ in range(players)]
    backs: dict[Seat, Seat] = {}
    ghosts: set[Seat] = set()
    for event in played_by_people(events):
        match event:
            case Played(seat, ghost=True):
                figures[seat]["hauntings"] += 1
            case Played(seat, card, target) if card in POOS and target != seat:
                figures[seat]["poos_dropped"] += 1
                figures[target]["poos_taken"] += 1
                figures[target][f"poos_from:{seat}"] += 1
            case Flushed(seat, by) if by not in ghosts:
                figures[seat]["flushes"] += 1
            case Escaped(seat):
                figures[seat]["escapes"] += 1
            case WentOut(seat, by):
                ghosts.add(seat)
                if by is not None:
                    figures[by]["knock_outs"] += 1
            case Backed(seat, target):
                backs[seat] = target
            case Ended(winners):
                for seat in (seat for seat, target in backs.items() if target in winners):
                    figures[seat]["backed_winner"] = 1
    return figures


def feats(events: Sequence[Event]) -> list[Feat]:
    """One escape is remarkable only in someone who went on to win."""
    escapes = Counter(e.seat for e in played_by_people(events) if isinstance(e, Escaped))
    winners = [seat for event in events if isinstance(event, Ended) for seat in event.winners]
    return [Feat("escape", n, [seat]) for seat, n in escapes.items() if n > 1 or seat in winners]

"""A table's page is made of named regions, and a page is sent only those that have changed."""

from functools import cache, lru_cache
from itertools import compress
from operator import ne

from markupsafe import Markup

from games.rules.base import Seat

Regions = dict[str, str]
# The page keeps as many: see swaps.js.
LOG_LINES = 8
LINE_START, LOG_END = '<li id="event-', "</ol>"


def region(name: str, html: str) -> str:
    return f'<div id="{name}" hx-swap-oob="morph">{html}</div>'


@cache
def empty(*names: str) -> Regions:
    return {name: region(name, "") for name in names}


@cache
def empty_seats(taken: int, most: int) -> Regions:
    """A page has room for the largest game, since a table can change its game."""
    return empty(*(f"seat-{seat}" for seat in range(taken, most)))


def mark_own_seat(regions: Regions, seat: Seat) -> None:
    if (name := f"seat-{seat}") in regions:  # A crowd's seats are not drawn.
        regions[name] = regions[name].replace("<div ", '<div class="own" ', 1)


def news(shown: Regions, regions: Regions) -> list[str]:
    """What a page that has the `shown` regions must be sent. Its log gets only the new lines."""
    changed = [*compress(regions.values(), map(ne, regions.values(), map(shown.get, regions)))]
    if shown and (log := regions["log"]) != shown["log"]:
        changed[changed.index(log)] = log_news(shown["log"], log)
    return changed


@lru_cache(maxsize=8)  # A table's viewers ask for the same, one after another.
def log_news(before: str, after: str) -> str:
    """The newest line comes first. Any change but new lines on top sends the whole log."""
    old, new = (html.rpartition(LOG_END)[0].split(LINE_START)[1:] for html in (before, after))
    added = new.index(old[0]) if old and old[0] in new else 0
    if not added or new != (new[:added] + old)[:LOG_LINES]:
        return after
    # A page takes a message that begins with any other element to be garbled: see compression.js.
    return f'<div hx-swap-oob="afterbegin:.log">{LINE_START}{LINE_START.join(new[:added])}</div>'


def for_a_page(regions: Regions) -> dict[str, Markup]:
    """The regions as a Django template places them, with the seats as one."""
    seats = sorted((n for n in regions if n.startswith("seat-")), key=lambda n: (len(n), n))
    whole = {"seats": "".join(regions[name] for name in seats)}
    return {name: Markup(html) for name, html in (regions | whole).items()}

"""A match as one seat, or a spectator, saw it from frame to frame."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from accounts.names import ANONYMOUS
from games import clock, models
from games.records import bookmarks
from games.records.bookmarks import Position, RawFrame, Row, Seen
from games.registry import GAMES
from games.rules.base import MOST_LISTED, Millis, Seat
from games.rules.own_cards import STRUCK, without_words
from games.rules.views import StoredEvent
from games.rules.wordings import Viewer
from games.storage.matches import all_events, cards_decoder
from games.storage.sql import as_json

Item = TypeVar("Item")


class Frame(Struct):
    """The table after something that the viewer could see happen."""

    id: int
    at: str
    view: Any
    waiting_for: list[Seat]
    events: list[StoredEvent]
    left: list[Seat]
    # How many seats the match had by then.
    players: int


class Log:
    """One viewer's side of a match, read only in the stretches that are asked for."""

    def __init__(self, match: models.Match, seat: Seat | None) -> None:
        self.match, self.seat = match, seat
        marks = bookmarks.marks_of(match.pk, match.move_count, len(match.participants.all()))
        self.marks: list[Seen] = [mark.seen_by(seat) for mark in marks]
        self.bounds = [*(mark.number for mark in marks), match.move_count]
        self.read: dict[int, tuple[str, list[Row]]] = {}

    def stretch(self, index: int, drawn: range = range(0)) -> list[RawFrame]:
        """Only the frames that are `drawn` have their pictures."""
        if index not in self.read:
            self.read[index] = bookmarks.stretch(self.match.pk, *self.bounds[index : index + 2])
        start, rows = self.read[index]
        position = bookmarks.read_position(start)
        return list(bookmarks.raw_frames(position, rows, self.seat, lambda n, _move: n in drawn))


class LazyList(ABC, Generic[Item]):
    """Can be sliced and measured without reading the stretches in between."""

    # How many items come before each stretch.
    starts: list[int]

    @abstractmethod
    def items(self, index: int, low: int, high: int | None) -> list[Item]:
        """A slice of one stretch."""

    @abstractmethod
    def size_of(self, index: int) -> int: ...

    def __len__(self) -> int:
        return self.starts[-1] + self.size_of(len(self.starts) - 1)

    def count_up_to(self, enough: int) -> int:
        return enough if self.starts[-1] >= enough else len(self)

    def __getitem__(self, page: slice) -> list[Item]:
        found: list[Item] = []
        for index, first in enumerate(self.starts):
            is_last = index == len(self.starts) - 1
            if first < page.stop and (is_last or self.starts[index + 1] > max(page.start, first)):
                found += self.items(index, max(0, page.start - first), page.stop - first)
        return found


class Frames(LazyList[Frame]):
    def __init__(
        self, match: models.Match, seat: Seat | None, languages: Sequence[str] | None = ()
    ) -> None:
        """With `languages` as None, the views only refer to their cards."""
        self.log, self.languages = Log(match, seat), languages
        self.starts = [seen.frames for seen in self.log.marks]

    def size_of(self, index: int) -> int:
        return len(self.log.stretch(index))

    def items(self, index: int, low: int, high: int | None) -> list[Frame]:
        raws = self.log.stretch(index, range(low, high or self.size_of(index)))
        frames = as_shown(self.log.match, as_frames(raws, self.starts[index]))
        rules = GAMES[self.log.match.game]
        if rules.card_kind and self.languages is not None:
            for frame in frames:
                view = rules.in_words(msgspec.convert(frame.view, rules.view_type), self.viewer)
                frame.view = msgspec.json.decode(msgspec.json.encode(view))
        return frames

    @cached_property
    def viewer(self) -> Viewer:
        match = self.log.match
        names = [row.name or str(ANONYMOUS) for row in match.participants.all()]
        return Viewer(frozen_cards(match), self.languages or (), names=names)


@lru_cache(maxsize=2)
def decoded_cards(game: str, stored: str) -> tuple[Any, ...]:
    """One page asks many times. The key is the stored text, so an erased card is never served."""
    rules = GAMES[game]
    return tuple(cards_decoder(rules).decode(stored)) if rules.card_kind else ()


def hidden_cards(match: models.Match) -> set[int]:
    """The frozen cards that this reader may not see, because they came by a link."""
    cards = decoded_cards(match.game, match.cards) if match.is_opened_by_link else ()
    return {n for n, card in enumerate(cards) if card and GAMES[match.game].is_private(card)}


def frozen_cards(match: models.Match) -> list[Any]:
    hidden, cards = hidden_cards(match), decoded_cards(match.game, match.cards)
    return [without_words(card) if n in hidden else card for n, card in enumerate(cards)]


def as_shown(match: models.Match, frames: list[Frame]) -> list[Frame]:
    """Copies without the hidden cards' words, since a crowd's frames are shared between readers."""
    if not (hidden := hidden_cards(match)):
        return frames
    rules, shown = GAMES[match.game], []
    for frame in frames:
        view = rules.for_a_link(msgspec.convert(frame.view, rules.view_type), hidden)
        events = [event_as_shown(event, hidden) for event in frame.events]
        shown.append(replace(frame, view=msgspec.json.decode(as_json(view)), events=events))
    return shown


def event_as_shown(event: StoredEvent, hidden: Collection[int]) -> StoredEvent:
    return unworded(event) if hidden and event.get("card") in hidden else event


def unworded(part: Any) -> Any:
    """An event names a card by number. Its only words are a `topic` and a `text` that was typed."""
    if isinstance(part, dict):
        blanks = {"text": STRUCK, "topic": ""}
        return {key: blanks.get(key, unworded(value)) for key, value in part.items()}
    return list(map(unworded, part)) if isinstance(part, list) else part


def as_frames(raw_frames: Iterable[RawFrame], first: int) -> list[Frame]:
    """Those that were drawn."""
    frames = []
    for number, raw in enumerate(raw_frames, first):
        if raw.picture:
            (view, waiting), at = msgspec.json.decode(raw.picture), clock.iso(raw.at)
            frames.append(Frame(number, at, view, waiting, raw.events, raw.left, raw.players))
    return frames


def frames_of(match: models.Match, seat: Seat | None) -> list[Frame]:
    """For a chart of the whole match, and so without their cards' words.

    Of a crowd's, only those that led to a new decision, and the latest change.
    """
    is_small = len(match.participants.all()) <= MOST_LISTED
    read = read_frames if is_small or seat is not None else read_a_crowds_frames
    log = LogUpTo(match.pk, match.started_at, match.move_count)
    return as_shown(match, read(log, seat, is_small))


class LogUpTo(NamedTuple):
    match_id: int
    started_at: Millis  # An id comes round again after a backup is restored.
    move_count: int


def read_frames(log: LogUpTo, seat: Seat | None, is_small: bool) -> list[Frame]:
    stored = models.Move.objects.filter(match=log.match_id, number__lt=log.move_count)
    moves = list(stored.values_list("prompt", "changes", "events", "at"))
    prompts = [move[0] for move in moves]
    latest = max((n for n, move in enumerate(moves) if move[1] != "[]"), default=0)

    def is_wanted(_number: int, move: int) -> bool:
        return is_small or move == latest or prompts[move + 1 : move + 2] != [prompts[move]]

    rows = (move[1:] for move in moves)
    return as_frames(bookmarks.raw_frames(Position(), rows, seat, is_wanted), first=0)


# A whole crowd opens its results at once, and the log has a move for each of their calls.
read_a_crowds_frames = lru_cache(maxsize=2)(read_frames)


def neighbours(match: models.Match, step: int, last: int) -> tuple[int, int]:
    """The steps before and after. A crowd's calls are passed over, since there are thousands."""
    if len(match.participants.all()) <= MOST_LISTED:
        return max(0, step - 1), min(last, step + 1)
    stops = [frame.id for frame in frames_of(match, None)]
    earlier, later = (n for n in stops if n < step), (n for n in stops if step < n <= last)
    return max(earlier, default=0), min(later, default=last)


class Events(LazyList[StoredEvent]):
    """Those after some `seq`, and perhaps only of one type."""

    def __init__(
        self, match: models.Match, seat: Seat | None, after: int, kind: str | None
    ) -> None:
        self.log, self.after, self.kind = Log(match, seat), after, kind
        self.hidden, marks = hidden_cards(match), self.log.marks
        totals = [sum(m.events.values()) if kind is None else m.events.get(kind, 0) for m in marks]
        first = bisect_right([mark.seq for mark in marks], after) - 1
        self.starts = [0] * (first + 1)
        if later := totals[first + 1 :]:
            in_the_first = self.size_of(first) if after else later[0] - totals[first]
            self.starts += [total - later[0] + in_the_first for total in later]

    def size_of(self, index: int) -> int:
        return len(self.items(index, 0, None))

    def items(self, index: int, low: int, high: int | None) -> list[StoredEvent]:
        told = [event for raw in self.log.stretch(index) for event in raw.events]
        later = [event for event in told if event["seq"] > self.after]
        wanted = [event for event in later if self.kind in (None, event["type"])]
        return [event_as_shown(event, self.hidden) for event in wanted[low:high]]


def events_seen(match: models.Match, seat: Seat | None) -> list[StoredEvent]:
    return list(Position().witness(all_events(match.pk), seat))

"""The log's lines as plain text, for programs that ask for each event's `sentence`."""

import re
import unicodedata
from collections.abc import Sequence
from weakref import WeakValueDictionary

from markupsafe import Markup

from games import models
from games.records.replay import Frames
from games.records.summaries import summarise
from games.rules.views import StoredEvent, events_for
from games.screen.board import BoardPainter
from games.screen.live_scene import scene_of
from games.screen.replay_scene import scene_at
from games.screen.scene import Label, Scene, labels_for
from games.storage.snapshot import Snapshot

TWIN = re.compile(r'<span class="twin[^>]*>(\d+)</span>')
QUOTED = re.compile(r"<q\b[^>]*>(.*?)</q>", re.DOTALL)
ISOLATED = re.compile(r"<(bdi|\w+(?= dir=))[^>]*>(.*?)</\1>", re.DOTALL)
QUOTATIONS = {"en": r"“\1”", "fr": r"« \1 »", "ar": r"«\1»"}


def as_sentence(line: str, language: str) -> str:
    """Plain text that keeps what the markup meant: quotations, namesakes' numbers and direction."""
    line = QUOTED.sub(QUOTATIONS.get(language, QUOTATIONS["en"]), TWIN.sub(r" (\1)", line))
    # The invisible isolates are needed only where a right-to-left word could reorder the line.
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in line):
        line = ISOLATED.sub("\u2068\\2\u2069", line)
    return Markup(line).striptags()


def with_sentence(event: StoredEvent, scene: Scene, painter: BoardPainter) -> StoredEvent:
    """The log is public, so an event that only one seat may see has no sentence."""
    line = str(painter.line(scene, event)) if events_for([event], None) else ""
    return event | {"sentence": as_sentence(line, painter.language) or None}


class Narrator:
    """Words one table's events in one language, and each of them only once."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.table: Snapshot | None = None
        self.labels: list[Label] = []
        self.worded: dict[int, StoredEvent] = {}

    def told(self, table: Snapshot, events: Sequence[StoredEvent]) -> list[StoredEvent]:
        """`events` are those of the table's that the caller may see."""
        if events and table is not self.table:
            self.catch_up(table)
        return [self.worded[event["seq"]] for event in events]

    def catch_up(self, table: Snapshot) -> None:
        before, self.table = self.table, table
        if before is None or (before.seats, before.is_clean) != (table.seats, table.is_clean):
            self.labels, self.worded = labels_for(table.seats), {}
        scene = scene_of(table, self.labels, [self.language])
        assert scene and table.match
        painter = BoardPainter(self.language, family=table.is_clean)
        self.worded = {
            event["seq"]: self.worded.get(event["seq"]) or with_sentence(event, scene, painter)
            for event in table.match.events
        }


# A narrator lasts as long as a socket holds it. Only the event loop uses these.
SHARED: WeakValueDictionary[tuple[str, str], Narrator] = WeakValueDictionary()


def shared_narrator(code: str, language: str) -> Narrator:
    return SHARED.setdefault((code, language), Narrator(language))


def retold(match: models.Match, events: Sequence[StoredEvent], language: str) -> list[StoredEvent]:
    """A stored match's events, worded as its replay's log words them."""
    frames = Frames(match, None, None)
    scene = scene_at(match, summarise(match, None), frames, len(frames) - 1, language)
    painter = BoardPainter(language, family=match.family)
    return [with_sentence(event, scene, painter) for event in events]

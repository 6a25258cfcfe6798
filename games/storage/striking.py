"""Striking what players typed from a match's log, when the host throws a round out."""

from collections.abc import Collection
from typing import Any

import msgspec

from games import models
from games.rules.game import Unsaid
from games.storage.sql import as_json

STRUCK = "…"


def strike_out(match_id: int, unsaid: Unsaid) -> None:
    moves = models.Move.objects.filter(match=match_id)
    starts = moves.filter(events__contains=f'"type":"{unsaid.since}"')
    start = starts.values_list("number", flat=True).last() or 0
    rows = list(moves.filter(number__gt=start))
    for row in rows:
        row.changes = as_json(without(unsaid.texts, msgspec.json.decode(row.changes)))
        if "text" in (move := msgspec.json.decode(row.move)):
            row.move = as_json(move | {"text": STRUCK})
    models.Move.objects.bulk_update(rows, ["changes", "move"])
    # A bookmark holds a copy of the views. A missing one is made again from the log.
    models.Bookmark.objects.filter(match=match_id, number__gt=start).delete()


def without(texts: Collection[str], document: Any) -> Any:
    if isinstance(document, dict):
        return {key: without(texts, value) for key, value in document.items()}
    if isinstance(document, list):
        return [without(texts, item) for item in document]
    return STRUCK if document in texts else document

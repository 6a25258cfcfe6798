"""Striking what players typed from a match, for a round thrown out or an account deleted."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec
from django.db.models import Q

from games import models
from games.rules.base import Seat
from games.rules.game import Unsaid
from games.rules.own_cards import STRUCK
from games.storage.sql import as_json


def strike_out(match_id: int, unsaid: Unsaid) -> None:
    moves = models.Move.objects.filter(match=match_id)
    starts = moves.filter(events__contains=f'"type":"{unsaid.since}"')
    start = starts.values_list("number", flat=True).last() or 0
    rows = list(moves.filter(number__gt=start))
    for row in rows:
        row.changes, row.move = struck(unsaid.texts, row.changes), with_no_text(row.move)
    models.Move.objects.bulk_update(rows, ["changes", "move"])
    # A bookmark holds a copy of the views. A missing one is made again from the log.
    models.Bookmark.objects.filter(match=match_id, number__gt=start).delete()


def strike_for_the_deleted(match_id: int, confided: Mapping[Seat, Collection[str]]) -> None:
    """Once the match has ended, since a running one would store its state again."""
    if not confided:
        return
    # Deleting whoever had claimed an account's seat leaves that seat with no name.
    has_gone = Q(deleted_player__isnull=False) | Q(credited_to__isnull=False, name="")
    deleted = models.Participant.objects.filter(has_gone, match=match_id)
    seats = set(deleted.values_list("seat", flat=True)).intersection(confided)
    if not (texts := {text for seat in seats for text in confided[seat]}):
        return
    rows = list(models.Move.objects.filter(match=match_id))
    for row in rows:
        row.changes, row.events = struck(texts, row.changes), struck(texts, row.events)
        row.move = with_no_text(row.move) if row.seat in seats else row.move
    models.Move.objects.bulk_update(rows, ["changes", "events", "move"])
    models.Bookmark.objects.filter(match=match_id).delete()
    match = models.Match.objects.filter(pk=match_id)
    match.update(state=struck(texts, match.values_list("state", flat=True).get()))


def with_no_text(stored_move: str) -> str:
    move = msgspec.json.decode(stored_move)
    return as_json(move | {"text": STRUCK}) if "text" in move else stored_move


def struck(texts: Collection[str], stored: str) -> str:
    return as_json(without(texts, msgspec.json.decode(stored)))


def without(texts: Collection[str], document: Any) -> Any:
    if isinstance(document, dict):
        return {key: without(texts, value) for key, value in document.items()}
    if isinstance(document, list):
        return [without(texts, item) for item in document]
    return STRUCK if document in texts else document

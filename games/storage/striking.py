"""Striking what players wrote from a match, for a round thrown out or an account deleted."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

import msgspec
from django.db import transaction

from games import models
from games.rules import engine
from games.rules.base import Seat, Withdraw
from games.rules.game import AnyGame, Eraser, Unsaid
from games.rules.own_cards import STRUCK, withdrawal_id, without_words
from games.rules.views import StoredEvent
from games.storage.diffs import diff, patch
from games.storage.snapshot import Snapshot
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


def strike_confided(match_id: int, rules: AnyGame, seats: Collection[Seat]) -> None:
    """What these seats typed about their own players."""
    match = models.Match.objects.filter(pk=match_id)
    stored = match.values_list("state", flat=True).get()
    if not (eraser := rules.eraser(msgspec.json.decode(stored, type=rules.state_type), seats)):
        return
    rows = list(models.Move.objects.filter(match=match_id))
    # A change does not say which round it is of, so the views are rebuilt and compared afresh.
    views: Any = None
    shown_before = None
    for row in rows:
        typed = (msgspec.json.decode(row.move) or {}).get("text")
        if typed and (row.seat in seats or eraser.gives_it_away(typed, views)):
            row.move = with_no_text(row.move)
        views = patch(views, msgspec.json.decode(row.changes))
        shown = erased(eraser.strike_views, as_json(views))
        row.changes, shown_before = as_json(diff(shown_before, shown)), shown
        row.events = as_json(erased_events(eraser, msgspec.json.decode(row.events)))
    models.Move.objects.bulk_update(rows, ["changes", "events", "move"])
    models.Bookmark.objects.filter(match=match_id).delete()
    match.update(state=as_json(erased(eraser.strike_state, stored)))


def erased(strike: Callable[[dict[str, Any]], None], stored: str) -> dict[str, Any]:
    document: dict[str, Any] = msgspec.json.decode(stored)
    strike(document)
    return document


def erased_events(eraser: Eraser, events: Iterable[StoredEvent]) -> list[StoredEvent]:
    return [erased(eraser.strike_event, as_json(event)) for event in events]


def strike_withdrawn(table: Snapshot) -> None:
    """A running match keeps the places of the cards that were withdrawn, and not their words."""
    if (match := table.running) is None:
        return
    logged = models.Move.objects.filter(match=match.id or 0, move__contains='"type":"withdraw"')
    moves = logged.values_list("move", flat=True)
    if gone := {n for move in moves for n in msgspec.json.decode(move, type=Withdraw).written}:
        dealt = engine.shown(table.rules, match.state)
        cards = [
            without_words(card) if n not in dealt and withdrawal_id(card) in gone else card
            for n, card in enumerate(match.cards)
        ]
        # Locked, so that these cards are not written over those of a match that has just ended.
        running = models.Match.objects.filter(pk=match.id or 0, status=models.Status.PLAYING)
        with transaction.atomic():
            for pk in running.select_for_update(no_key=True).values_list("pk", flat=True):
                models.FrozenCards.objects.filter(pk=pk).update(cards=as_json(cards))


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

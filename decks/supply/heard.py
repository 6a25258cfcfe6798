"""What a table has heard."""

from collections.abc import Iterable, Mapping

from decks.models import card_model
from decks.models.runs import in_runs

# By card. The later it was heard, the higher its number, from 1.
Heard = Mapping[int, int]


def with_copies(kind: str, heard: Heard) -> Heard:
    """What was heard in one pack has been heard in every pack that has those words."""
    keys = sorted((heard[pk], key) for pk, key in rows(kind, "pk", heard) if key)
    latest = {key: when for when, key in keys}
    return {**heard, **{pk: latest[key] for pk, key in rows(kind, "text_key", latest)}}


def cards_with(kind: str, text_keys: Iterable[str]) -> set[int]:
    return {pk for pk, _key in rows(kind, "text_key", text_keys)}


def rows(kind: str, column: str, values: Iterable[object]) -> list[tuple[int, str]]:
    cards = card_model(kind).everything.values_list("pk", "text_key")
    return [row for run in in_runs(cards, column, values) for row in run]

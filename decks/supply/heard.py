"""What a table has heard."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from decks.models import card_model
from decks.supply.cards import IDS_PER_QUERY

# By card. The later it was heard, the higher its number, from 1.
Heard = Mapping[int, int]


def with_copies(kind: str, heard: Heard) -> Heard:
    """What was heard in one pack has been heard in every pack that has those words."""
    keys = sorted((heard[pk], key) for pk, key in rows(kind, "pk", list(heard)) if key)
    latest = {key: when for when, key in keys}
    return {**heard, **{pk: latest[key] for pk, key in rows(kind, "text_key", list(latest))}}


def cards_with(kind: str, text_keys: Iterable[str]) -> set[int]:
    return {pk for pk, _key in rows(kind, "text_key", list(text_keys))}


def rows(kind: str, column: str, values: Sequence[Any]) -> list[tuple[int, str]]:
    cards = card_model(kind).everything.values_list("pk", "text_key")
    parts = (values[n : n + IDS_PER_QUERY] for n in range(0, len(values), IDS_PER_QUERY))
    return [row for part in parts for row in cards.filter(**{f"{column}__in": part})]

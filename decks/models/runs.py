"""Asking the database about more values than one query can hold."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from django.db.models import QuerySet

# SQLite before 3.32 takes 999 parameters, and the rest of the query needs a few.
VALUES_PER_QUERY = 900

Rows = TypeVar("Rows", bound=QuerySet)


def in_runs(rows: Rows, field: str, values: Iterable[object]) -> Iterator[Rows]:
    """The rows whose field has any of the values, as one query after another."""
    left = iter(values)
    while run := list(islice(left, VALUES_PER_QUERY)):
        yield rows.filter(**{f"{field}__in": run})

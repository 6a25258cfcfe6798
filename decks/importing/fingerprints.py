"""What a file's row held when it was exported, so that its user's changes can be told."""

from functools import lru_cache
from typing import Any

from decks.models import Card
from decks.text import digest

# It begins with letters, so that a spreadsheet never takes it for a number.
PREFIX = "fp"
NAME_LENGTH, VALUE_LENGTH = 4, 6


def cells_of(card: Card) -> dict[str, Any]:
    """By the names of a spreadsheet's columns."""
    cells = {name: getattr(card, name) for name in card.FIELDS}
    for code in sorted(card.translations):
        cells |= {f"{name}_{code}": value for name, value in card.words_in(code).items()}
    return cells


def fingerprint_of(card: Card) -> str:
    marks = (name_mark(n) + value_mark(value) for n, value in cells_of(card).items() if value)
    return PREFIX + "".join(marks)


@lru_cache(maxsize=1024)
def name_mark(name: str) -> str:
    return digest(name)[:NAME_LENGTH]


def value_mark(value: Any) -> str:
    return digest(value)[:VALUE_LENGTH] if value else ""


class Exported:
    def __init__(self, fingerprint: str) -> None:
        marks, step = fingerprint.removeprefix(PREFIX), NAME_LENGTH + VALUE_LENGTH
        found = (marks[at : at + step] for at in range(0, len(marks), step))
        self.marks = {mark[:NAME_LENGTH]: mark[NAME_LENGTH:] for mark in found}

    def had(self, name: str, value: Any) -> bool:
        return self.marks.get(name_mark(name), "") == value_mark(value)

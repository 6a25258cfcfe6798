"""How text and lists sit in a spreadsheet cell, on the way out and on the way back."""

import re
from functools import lru_cache

from decks.validation import LANGUAGE_CODE

FORMULA_LIKE = re.compile(r"'*[=+\-@]")
LIST_ENTRY = re.compile(r"(?:\\[\\|]|[^|\r\n])+")
TRANSLATED_NAME = re.compile(
    rf"(text|note|answers|gap|decoys|status|outdated|note_outdated)_({LANGUAGE_CODE.pattern})"
)


def guard(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the text as a formula."""
    return "'" + text if FORMULA_LIKE.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA_LIKE.match(text) else text


def join_list(entries: list[str]) -> str:
    return " | ".join(re.sub(r"[\\|]", r"\\\g<0>", entry) for entry in entries)


def split_list(cell: str) -> list[str]:
    entries = (re.sub(r"\\([\\|])", r"\1", entry).strip() for entry in LIST_ENTRY.findall(cell))
    return [entry for entry in entries if entry]


@lru_cache(maxsize=1024)
def split_name(column: str) -> tuple[str, str]:
    """`text_fr` is the field `text` in `fr`. Any other column's name has no language."""
    found = TRANSLATED_NAME.fullmatch(column)
    return (found[1], found[2]) if found else (column, "")

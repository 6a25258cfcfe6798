"""Typed or pasted words, as a card stores them."""

import re
import unicodedata
from typing import Any

from accounts.names import DIRECTION_CONTROLS, is_visible

WITHOUT_CONTROLS = dict.fromkeys(map(ord, DIRECTION_CONTROLS))
# A no-break space is not among them, since French puts one before its question marks.
SPACES = re.compile("[ \t\r\n\x85\u2028\u2029]+")


def clean_text(typed: str) -> str:
    """One line, less stray spaces and direction controls. It is empty if nothing shows."""
    if typed.isascii() and typed.isprintable():  # Nearly every cell of an import.
        return " ".join(typed.split())
    if not typed.isascii():
        typed = unicodedata.normalize("NFC", typed.translate(WITHOUT_CONTROLS))
        if " " not in typed and typed.count("\xa0") > 1:
            typed = typed.replace("\xa0", " ")  # Copied from a web page, it would never wrap.
    text = SPACES.sub(" ", typed).strip(" \xa0\u200b\ufeff")
    return text if any(map(is_visible, text)) else ""


def cleaned(value: Any) -> Any:
    if isinstance(value, list):
        return [cleaned(entry) for entry in value]
    return clean_text(str(value)) if isinstance(value, str) else value


def changes_in(values: dict[str, Any], stored: dict[str, Any]) -> dict[str, Any]:
    """The values that differ from what is stored, both as they were sent and once cleaned."""
    return {
        name: clean
        for name, value in values.items()
        if value != stored[name] and (clean := cleaned(value)) != stored[name]
    }

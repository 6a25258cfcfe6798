"""Lists in JSON and YAML: of entries with named fields, of rows, or of texts."""

import json
import re
from typing import Any

from django.utils.translation import gettext as _

from decks.importing.grid import MAX_COLUMNS, MAX_ROWS, Grid, Line, collect, too_many_rows, too_wide
from decks.importing.keywords import ALL_OPTIONS, as_language, key_of
from decks.importing.spreadsheet_text import join_list
from decks.validation import LANGUAGE_CODE
from guards.refusals import Refusal

HALF_CHARACTER = re.compile("[\ud800-\udfff]")
SPACE = re.compile(r"\s*")
DEEPEST = 10


def read_json(text: str) -> Grid:
    """One document, or several one after another."""
    entries: list[Any] = []
    decoder = json.JSONDecoder(strict=False)
    text, at = text.rstrip(), 0
    try:
        while at < len(text) and len(entries) <= MAX_ROWS:
            gap = SPACE.match(text, at)
            document, at = decoder.raw_decode(text, gap.end() if gap else at)
            entries += unwrap(document)
    except json.JSONDecodeError as error:
        raise broken("JSON", error.lineno, error.colno, error.msg) from None
    except (RecursionError, ValueError):
        raise Refusal(
            "invalid", _("The JSON is nested too deeply, or a number is too long.")
        ) from None
    return as_grid(entries)


def read_yaml(text: str) -> Grid:
    import yaml

    try:
        depth = 0
        # Aliases can unfold without end, and deep nesting would overflow the parser's stack.
        for event in yaml.parse(text, yaml.CBaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > DEEPEST or isinstance(event, yaml.AliasEvent):
                raise Refusal("invalid", _("The YAML has aliases, or is nested too deeply."))
        documents = list(yaml.load_all(text, yaml.CBaseLoader))  # Every value stays text.
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line, column = (mark.line + 1, mark.column + 1) if mark else (1, 1)
        raise broken("YAML", line, column, getattr(error, "problem", error)) from None
    return as_grid([entry for document in documents for entry in unwrap(document)])


def broken(name: str, line: int, column: int, cause: object) -> Refusal:
    message = _("The %(format)s is broken at line %(line)d, column %(column)d: %(cause)s.")
    return Refusal("invalid", message, format=name, line=line, column=column, cause=cause)


def not_a_card(number: int) -> Refusal:
    message = _('Entry %(number)d is not a card such as {"text": "…", "answer": "no_bull"}.')
    return Refusal("invalid", message, number=number)


def unwrap(document: Any) -> list[Any]:
    """A list, the lists inside an object, or one entry by itself."""
    if isinstance(document, dict):
        lists = [value for value in document.values() if isinstance(value, list)]
        of_entries = [each for each in lists if each and isinstance(each[0], dict | list)]
        if of_entries or "results" in document or len(lists) == len(document):
            return [entry for entries in of_entries or lists for entry in entries]
    return document if isinstance(document, list) else [document]


def as_grid(entries: list[Any]) -> Grid:
    if len(entries) > MAX_ROWS:
        raise too_many_rows()
    numbered = list(enumerate(entries, 1))
    if not any(isinstance(entry, dict) for entry in entries):
        rows = ((n, entry if isinstance(entry, list) else [entry]) for n, entry in numbered)
        lines = (Line(n, [as_cell(value, n) for value in row]) for n, row in rows)
        return Grid(collect(lines), by_entry=True)
    flat = {number: flattened(entry, number) for number, entry in numbered}
    keys = list(dict.fromkeys(key for entry in flat.values() for key in entry))
    if len(keys) > MAX_COLUMNS:
        raise too_wide()
    heading = Line(0, [as_cell(key, 1) for key in keys])
    lines = (
        Line(number, [as_cell(entry[key], number) if key in entry else None for key in keys])
        for number, entry in flat.items()
    )
    booleans = {key for entry in flat.values() for key in entry if isinstance(entry[key], bool)}
    columns = [column for column, key in enumerate(keys) if key in booleans]
    return Grid(
        collect([heading, *lines]), by_entry=True, has_heading=True, boolean_columns=columns
    )


def flattened(entry: Any, number: int) -> dict[str, Any]:
    """As a spreadsheet has it: translations as `text_fr` and so on, and options as `option a`."""
    if not isinstance(entry, dict):
        raise not_a_card(number)
    translations = entry.pop("translations", None) or {}
    is_by_language = isinstance(translations, dict) and all(
        LANGUAGE_CODE.fullmatch(as_language(code)) and isinstance(words, dict)
        for code, words in translations.items()
    )
    if not is_by_language:
        message = _("In entry %(number)d, “translations” must look like %(example)s.")
        raise Refusal("invalid", message, number=number, example='{"fr": {"text": "…"}}')
    for key in list(entry):
        if isinstance(entry[key], dict) and key_of(key) in {*ALL_OPTIONS, "answers"}:
            entry |= {f"option {mark}": option for mark, option in entry.pop(key).items()}
    for code, words in translations.items():
        entry |= {f"{name}_{as_language(code)}": value for name, value in words.items()}
    return entry


def as_cell(value: Any, number: int) -> str:
    if isinstance(value, list) and not any(isinstance(v, list | dict) for v in value):
        return join_list([as_cell(entry, number) for entry in value])
    if isinstance(value, list | dict):
        return "{…}"
    cell = "" if value is None else str(value).strip()
    if HALF_CHARACTER.search(cell):
        raise Refusal("invalid", _("Entry %(number)d holds a damaged character."), number=number)
    return cell

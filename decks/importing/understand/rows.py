"""Each row's cells as a card's values, and then the rows against each other."""

import re
from dataclasses import replace
from itertools import chain, repeat
from typing import Any

from django.utils.translation import gettext as _

from decks.importing.grid import Line, Remark
from decks.importing.keywords import TRUTH_OR_DARE, column_named, key_of
from decks.importing.spreadsheet_text import split_name
from decks.importing.understand.cells import OUR_ID, SPREADSHEET_ERROR, read_cell
from decks.importing.understand.columns import BOOKKEEPING, field_label
from decks.importing.understand.heading_row import title_remark
from decks.importing.understand.reading import Reading, Row
from decks.models import card_model
from decks.text import text_key
from guards.refusals import Refusal

SECTION = re.compile(
    r"#.*|.*:|(round|section|part|manche|partie|الجولة) \w+([ :–—-].{0,40})?", re.I
)


def read_rows(reading: Reading) -> None:
    reading.lines = [line for each in reading.lines if (line := corrected(reading, each))]
    rows = []
    for line in reading.lines:
        try:
            if len(reading.columns) > len(line.filled()) == 1 and is_a_section(reading, line):
                reading.skipped.append(title_remark(line))
            elif row := read_row(reading, line):
                rows.append(row)
        except Refusal as refusal:
            reading.problems.append(Remark(line.number, refusal.detail))
    compare(reading, rows)


def corrected(reading: Reading, line: Line) -> Line | None:
    if str(line.number) not in reading.told.corrections:
        return line
    if (typed := reading.told.corrections[str(line.number)]) is None:
        reading.skipped.append(Remark(line.number, _("You left it out.")))
        return None
    line = line.changed({int(column): cell for column, cell in typed.items()})
    doubts = {column: doubt for column, doubt in line.doubts.items() if str(column) not in typed}
    return replace(line, cells=line.cells[: len(reading.columns)], doubts=doubts)


def is_a_section(reading: Reading, line: Line) -> bool:
    return bool(SECTION.fullmatch(line.filled()[0][:80])) and line is not reading.lines[-1]


def read_row(reading: Reading, line: Line) -> Row | None:
    """None for a row with nothing in the columns that are read, such as a bare row number."""
    model, is_typed_in_cells = card_model(reading.kind), not reading.grid.by_entry
    cells = {
        name: cell
        for name, cell in zip(reading.columns, chain(line.cells, repeat("")), strict=False)
        if name and cell is not None
        # An empty cell leaves a translation as it is, so that an old spreadsheet erases nothing.
        if cell or not (is_typed_in_cells and split_name(name)[1])
    }
    doubts = {reading.columns[n]: it for n, it in line.doubts.items() if n < len(reading.columns)}
    if not any(cell for name, cell in cells.items() if name not in BOOKKEEPING):
        return None
    if reading.told.kind and key_of(cells.get("kind", "")) in ("", *TRUTH_OR_DARE):
        cells |= {"kind": reading.told.kind} if model.TELLING == "kind" else {}
    if any(line.cells[len(reading.columns) :]):
        message = _(
            "It has more cells than the header. Put quotes around text that holds the separator."
        )
        raise Refusal("invalid", message)
    if is_typed_in_cells and column_named(cells.get("text", "")) == "text":
        raise Refusal(
            "invalid", _("It looks like another heading. Import the rows below it by themselves.")
        )
    values, causes = {}, []
    for name, cell in cells.items():
        try:
            if name in doubts:
                raise Refusal("invalid", doubts[name])
            if is_typed_in_cells and cell[:1] == "#" and SPREADSHEET_ERROR.fullmatch(cell):
                raise Refusal("invalid", _("“%(word)s” is a spreadsheet's error."), word=cell)
            values[name] = read_cell(split_name(name)[0], cell)
        except Refusal as refusal:
            causes.append(f"{field_label(reading.kind, name)}: {refusal.detail}")
    if causes:
        raise Refusal("invalid", " ".join(causes))
    bookkeeping = {name: values.pop(name) for name in BOOKKEEPING if name in values}
    uid = bookkeeping["id"] if OUR_ID.fullmatch(bookkeeping.get("id", "")) else None
    if language := values.pop("language", "") or reading.text_language:
        values["language"] = language
    key = text_key(values["text"]) if values.get("text") else ""
    return Row(line.number, values, bookkeeping, uid, key)


def compare(reading: Reading, rows: list[Row]) -> None:
    telling, place = card_model(reading.kind).TELLING, reading.grid.place
    # For each text, the first row that gives it each answer.
    firsts: dict[str, dict[Any, Row]] = {}
    by_uid: dict[str, Row] = {}
    for row in rows:
        firsts.setdefault(row.text_key, {}).setdefault(row.cells.get(telling), row)
    for row in rows:
        # Two exported cards that read alike are still two cards.
        twins = [t for t in firsts[row.text_key].values() if t is not row and row.text_key]
        twins = [twin for twin in twins if not (twin.uid and row.uid and twin.uid != row.uid)]
        opposites = [twin for twin in twins if twin.cells.get(telling) != row.cells.get(telling)]
        if opposites:
            cause = _("It contradicts %(place)s, which has the same text but another %(field)s.")
            names = {
                "place": place(opposites[0].line),
                "field": field_label(reading.kind, telling).lower(),
            }
            reading.problems.append(Remark(row.line, cause % names))
        elif twins:
            cause = _("It repeats %(place)s.") % {"place": place(twins[0].line)}
            reading.skipped.append(Remark(row.line, cause))
        elif row.uid and (namesake := by_uid.setdefault(row.uid, row)) is not row:
            cause = _("It has the same id as %(place)s. Empty the id of a new card.")
            reading.problems.append(Remark(row.line, cause % {"place": place(namesake.line)}))
        else:
            reading.rows.append(row)


def split_cells(cells: dict[str, Any], own_language: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """A card's own values, and its translations by language."""
    values, translations = {}, dict[str, dict[str, Any]]()
    for column, value in cells.items():
        name, language = split_name(column)
        if language:
            translations.setdefault(language, {})[name] = value
        else:
            values[name] = value
    # A file may have a column for each language, the card's own included.
    own_language = values.get("language", own_language)
    if translations.get(own_language, {}).items() <= values.items():
        translations.pop(own_language, None)
    return values, translations

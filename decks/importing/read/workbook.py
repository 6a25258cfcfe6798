"""Workbooks, in XLSX or ODS. Each sheet is a part of one grid."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import repeat
from typing import Any, NamedTuple

import openpyxl
from django.utils.translation import gettext as _
from openpyxl.utils.escape import unescape

from decks.importing.grid import (
    HEADING_SEARCH_ROWS,
    LINES_IN_A_PART,
    MAX_COLUMNS,
    MAX_ROWS,
    Grid,
    Line,
    collect,
    too_large,
    too_many_rows,
)
from decks.importing.read import opendocument
from decks.importing.read.cell_formats import as_shown
from decks.importing.spreadsheet_text import unguard
from guards.refusals import Refusal

LAST_EXCEL_ROW = 1_048_576
MAX_TABS = 60
CELL_VALUE = re.compile(rb"<v>[^<]|<is>")
# openpyxl does not tell of hidden rows in the mode that reads a large sheet in little memory.
HIDDEN_ROW = re.compile(rb'<row (?=[^<>]{0,400}\bhidden="(?:1|true)")[^<>]{0,400}?\br="(\d{1,7})"')

# It warns of styles and extensions that it drops, which a reader of cells has no use for.
warnings.filterwarnings("ignore", module="openpyxl")


class Tab(NamedTuple):
    title: str
    is_visible: bool
    lines: Iterator[Line]
    # Complete once the lines have been read.
    hidden_rows: set[int]


def read_workbook(content: bytes, most_bytes: int) -> Grid:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # zipfile never unpacks more than the size that an entry declares.
            if sum(entry.file_size for entry in archive.infolist()) > most_bytes:
                raise too_large(most_bytes)
            if "content.xml" in archive.namelist():
                tabs = (Tab(*tab) for tab in opendocument.tabs_in(archive.read("content.xml")))
                return joined(tabs, most_bytes)
            return joined(excel_tabs(content, archive), most_bytes)
    except Refusal:
        raise
    except Exception as error:  # The libraries have no error type for a damaged file.
        message = _(
            "This is not an XLSX or ODS workbook, or it is damaged. Save it again as XLSX or CSV."
        )
        raise Refusal("invalid", message) from error


def joined(tabs: Iterator[Tab], most_bytes: int) -> Grid:
    grid, hidden_tabs = Grid([]), []

    def lines() -> Iterator[Line]:
        for count, tab in enumerate(tabs, 1):
            if count > MAX_TABS:
                raise Refusal(
                    "invalid", _("The workbook has more than %(limit)d sheets."), limit=MAX_TABS
                )
            if not tab.is_visible:
                hidden_tabs.append(tab.title)
                continue
            start = len(grid.parts) * LINES_IN_A_PART
            grid.parts.append(f"“{tab.title}”")
            for line in tab.lines:
                if line.number in tab.hidden_rows and any(line.cells):
                    grid.hidden.append(start + line.number)
                yield Line(start + line.number, [unguard(c or "") for c in line.cells], line.doubts)

    grid.lines = collect(lines(), most_bytes)
    width = max((len(line.cells) for line in grid.lines), default=0)
    for line in grid.lines:
        line.cells += [""] * (width - len(line.cells))
    if hidden_tabs:
        grid.notices.append(
            _("Hidden sheets are not read: %(names)s.") % {"names": ", ".join(hidden_tabs)}
        )
    return grid


def excel_tabs(content: bytes, archive: zipfile.ZipFile) -> Iterator[Tab]:
    sheets = {n: archive.read(n) for n in archive.namelist() if n.startswith("xl/worksheets/")}
    # A rough count, since parsing a long sheet only to refuse it would take many seconds.
    filled = (CELL_VALUE.search(row) for xml in sheets.values() for row in xml.split(b"</row>"))
    if sum(map(bool, filled)) > MAX_ROWS + HEADING_SEARCH_ROWS:
        raise too_many_rows()
    books = (openpyxl.load_workbook(io.BytesIO(content), True, data_only=d) for d in (True, False))
    has_formulas = any(b"</f>" in xml for xml in sheets.values())
    with closing(next(books)) as book, closing(next(books) if has_formulas else book) as typed:
        for tab in book.worksheets:
            hidden = set(map(int, HIDDEN_ROW.findall(sheets[tab._worksheet_path])))  # type: ignore[attr-defined]
            formulas = rows_of(typed[tab.title]) if has_formulas else repeat(())
            rows = enumerate(zip(rows_of(tab), formulas, strict=False), 1)
            lines = (as_line(number, *pair) for number, pair in rows if pair[0])
            yield Tab(tab.title, tab.sheet_state == "visible", lines, hidden)


def rows_of(tab: Any) -> Iterator[Any]:
    tab.reset_dimensions()  # Some programs declare a sheet smaller than it is.
    return tab.iter_rows(max_row=LAST_EXCEL_ROW)


def as_line(number: int, results: Any, formulas: Any) -> Line:
    line = Line(number, [])
    for column, cell in enumerate(results[:MAX_COLUMNS]):
        value = cell.value
        if formulas and (value, cell.data_type) == (None, "n"):
            value = formulas[column].value  # With no result, it was text that began with `=`.
            value = getattr(value, "text", value)
        if value is None or isinstance(value, str):
            line.cells.append(unescape(value or "").strip())
        elif (shown := as_shown(value, cell.number_format)) is not None:
            line.cells.append(shown)
        else:
            line.cells.append(str(value))
            doubt = _("Its format, %(format)s, is not understood. Type it as the sheet shows it.")
            line.doubts[column] = doubt % {"format": cell.number_format[:60]}
    return line

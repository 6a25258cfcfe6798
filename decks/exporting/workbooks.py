"""Rows as an XLSX file. Every spreadsheet that Sahra makes is written here."""

import io
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from decks.importing.spreadsheet_text import FORMULA_LIKE

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
Rows = Iterable[Sequence[str | float | None]]


def workbook(title: str, rows: Rows, width_of: Callable[[str], int]) -> bytes:
    """The first row holds the headings, which stay in view. Text never becomes a formula."""
    import xlsxwriter

    out = io.BytesIO()
    # Row by row, or the search for garbage among so many cells would stall every table.
    with xlsxwriter.Workbook(out, {"constant_memory": True}) as book:
        stays_text = book.add_format({"quote_prefix": True})  # Even once the cell is edited.
        tab = book.add_worksheet(title)
        tab.freeze_panes(1, 0)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                if number == 0:
                    tab.set_column(column, column, width_of(str(cell)))
                if cell not in (None, ""):
                    write_cell(tab, number, column, cell, stays_text)
    return out.getvalue()


def write_cell(tab: Any, row: int, column: int, cell: str | float | None, stays_text: Any) -> None:
    if isinstance(cell, str):
        tab.write_string(row, column, cell, stays_text if FORMULA_LIKE.match(cell) else None)
    else:
        tab.write_number(row, column, cell)

"""Rows as an XLSX file. Every spreadsheet that Sahra makes is written here."""

import io
from collections.abc import Callable, Iterable, Sequence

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
                if cell and isinstance(cell, str):
                    style = stays_text if FORMULA_LIKE.match(cell) else None
                    tab.write_string(number, column, cell, style)
                elif cell not in (None, ""):
                    tab.write_number(number, column, cell)
    return out.getvalue()

"""Rows as an XLSX file. Every spreadsheet that Sahra makes is written here."""

import io
import time
from collections.abc import Callable, Iterable, Sequence

from decks.importing.spreadsheet_text import FORMULA_LIKE

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
Rows = Iterable[Sequence[str | float | None]]
# XlsxWriter lets go of Python's lock too briefly for another thread to take it, so tables stall.
ROWS_BETWEEN_PAUSES = 50
PAUSE_SECONDS = 0.00001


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
            if number % ROWS_BETWEEN_PAUSES == 0:
                time.sleep(PAUSE_SECONDS)
            for column, cell in enumerate(row):
                if number == 0:
                    tab.set_column(column, column, width_of(str(cell)))
                if cell and isinstance(cell, str):
                    style = stays_text if FORMULA_LIKE.match(cell) else None
                    tab.write_string(number, column, cell, style)
                elif cell not in (None, ""):
                    tab.write_number(number, column, cell)
    return out.getvalue()

import io

import openpyxl

from decks.exporting.workbooks import workbook
from decks.importing.read import read_file

TEXTS = ['<b> & "so"', "_x0041_", "a\x0bb", "two\r\nlines", "=1+1", "007", "الأرز 🌲"]


def test_any_text_comes_back_as_it_went_in():
    [_headings, line] = read_file(workbook("cards", [["text"], TEXTS], len)).lines
    assert line.cells == TEXTS


def test_a_sheet_has_its_numbers_widths_and_frozen_headings():
    rows = [["name", "score"], [" Lea ", 4.5, "", *[None] * 24, 0], ["-a"]]
    tab = openpyxl.load_workbook(io.BytesIO(workbook("R&D", rows, len)))["R&D"]
    assert [tab[cell].value for cell in ("A2", "B2", "C2", "AB2")] == [" Lea ", 4.5, None, 0]
    assert (tab.freeze_panes, int(tab.column_dimensions["B"].width)) == ("A2", 5)
    assert (tab["A3"].quotePrefix, tab["A2"].quotePrefix) == (True, False)

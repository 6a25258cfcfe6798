"""Rows as an XLSX file. Every spreadsheet that Sahra makes is written here.

The XML is written directly, since one sheet of text and numbers needs little of the format. The
libraries in plain Python make an export take over twice as long as its CSV.
"""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from xml.sax.saxutils import escape, quoteattr

from decks.importing.spreadsheet_text import FORMULA_LIKE, letters_of

Cell = str | float | None
Rows = Iterable[Sequence[Cell]]

MEDIA = "application/vnd.openxmlformats"
XLSX = f"{MEDIA}-officedocument.spreadsheetml.sheet"
SCHEMAS = "http://schemas.openxmlformats.org"
MAIN = f"{SCHEMAS}/spreadsheetml/2006/main"
RELATIONSHIPS = f"{SCHEMAS}/officeDocument/2006/relationships"
DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'

CONTENT_TYPES = f"""<Types xmlns="{SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="{MEDIA}-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="{XLSX}.main+xml"/>
<Override PartName="/xl/styles.xml"
 ContentType="{MEDIA}-officedocument.spreadsheetml.styles+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml"
 ContentType="{MEDIA}-officedocument.spreadsheetml.worksheet+xml"/>
</Types>"""
# Style 1 keeps a text that looks like a formula as text, even once its cell is edited.
STYLES = f"""<styleSheet xmlns="{MAIN}">
<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="2"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" quotePrefix="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>"""
FROZEN_HEADINGS = """<sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews>"""
# What XML cannot hold is spelled as _x000B_, and so is the start of a text that reads like that.
UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def workbook(title: str, rows: Rows, width_of: Callable[[str], int]) -> bytes:
    """The first row holds the headings, which stay in view. Text never becomes a formula."""
    parts = {
        "[Content_Types].xml": CONTENT_TYPES,
        "_rels/.rels": relationships(officeDocument="xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONSHIPS}">'
        "<bookViews><workbookView/></bookViews>"
        f'<sheets><sheet name={quoteattr(title)} sheetId="1" r:id="rId1"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": relationships(
            worksheet="worksheets/sheet1.xml", styles="styles.xml"
        ),
        "xl/styles.xml": STYLES,
        "xl/worksheets/sheet1.xml": "".join(sheet(iter(rows), width_of)),
    }
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for name, xml in parts.items():
            archive.writestr(name, DECLARATION + xml)
    return out.getvalue()


def relationships(**targets: str) -> str:
    listed = "".join(
        f'<Relationship Id="rId{number}" Type="{RELATIONSHIPS}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets.items(), 1)
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{listed}</Relationships>'


def sheet(rows: Iterator[Sequence[Cell]], width_of: Callable[[str], int]) -> Iterator[str]:
    headings = next(rows)
    yield f'<worksheet xmlns="{MAIN}">{FROZEN_HEADINGS}<cols>'
    for number, heading in enumerate(headings, 1):
        width = width_of(str(heading))
        yield f'<col min="{number}" max="{number}" width="{width}" customWidth="1"/>'
    yield f"</cols><sheetData>{row_of(1, headings)}"
    yield from (row_of(number, cells) for number, cells in enumerate(rows, 2))
    yield "</sheetData></worksheet>"


def row_of(number: int, cells: Sequence[Cell]) -> str:
    filled = (
        f'<c r="{letters_of(column)}{number}"{content_of(cell)}</c>'
        for column, cell in enumerate(cells)
        if cell not in (None, "")
    )
    return f'<row r="{number}">{"".join(filled)}</row>'


def content_of(cell: Cell) -> str:
    if not isinstance(cell, str):
        return f"><v>{cell}</v>"
    text = escape(UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", cell))
    style = ' s="1"' if FORMULA_LIKE.match(cell) else ""
    return f'{style} t="inlineStr"><is><t xml:space="preserve">{text}</t></is>'

"""A file of any format, reduced to rows of text."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from guards.refusals import Refusal

MAX_ROWS = 20_000
MAX_BYTES = 20 * 1024 * 1024
MAX_PRIVATE_BYTES = 4 * 1024 * 1024
MAX_COLUMNS = 100
# How far down the heading may be, below titles and the like.
HEADING_SEARCH_ROWS = 50
LINES_IN_A_PART = 10**7


@dataclass
class Line:
    number: int
    # None is a key that a JSON entry leaves out, which is not the same as an empty cell.
    cells: list[str | None]
    # Why a cell cannot be trusted until somebody has typed it, by column.
    doubts: dict[int, str] = field(default_factory=dict)

    def cell(self, column: int) -> str:
        return (self.cells[column] or "") if column < len(self.cells) else ""

    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def changed(self, cells: dict[int, str]) -> "Line":
        padded = [*self.cells, *[""] * (max(cells, default=0) + 1 - len(self.cells))]
        return replace(self, cells=[cells.get(column, old) for column, old in enumerate(padded)])


@dataclass
class Remark:
    """Why a row is refused or skipped."""

    line: int
    cause: str


@dataclass
class Grid:
    lines: list[Line]
    # In JSON and YAML, rows are counted by entry.
    by_entry: bool = False
    skipped: list[Remark] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    # Where the format says that the first line is one.
    has_heading: bool = False
    # Those that JSON filled with booleans, which say yes or no and not “true” or “false”.
    boolean_columns: list[int] = field(default_factory=list)
    # Where the rows come from several sheets or columns, each of which has a stretch of numbers.
    parts: list[str] = field(default_factory=list)
    # `decode` or `keep`, where the format says whether its cells hold HTML.
    html: str = ""
    # The numbers of the rows that a spreadsheet has hidden, or filtered out.
    hidden: list[int] = field(default_factory=list)
    # Where the file is not Unicode, the encoding that it was read in.
    encoding: str = ""

    def place(self, number: int) -> str:
        part, number = divmod(number, LINES_IN_A_PART)
        line = (_("entry %(number)d") if self.by_entry else _("line %(number)d")) % {
            "number": number
        }
        return f"{self.parts[part]}, {line}" if len(self.parts) > 1 else line

    def tell(self, remark: Remark) -> str:
        return f"{self.place(remark.line)}: {remark.cause}"


def collect(lines: Iterable[Line], most_bytes: int = MAX_BYTES) -> list[Line]:
    """The lines that hold something. Stops reading as soon as there are too many."""
    kept, size = [], 0
    for line in lines:
        if any(line.cells):
            if any(line.cells[MAX_COLUMNS:]):
                raise too_wide()
            del line.cells[MAX_COLUMNS:]
            kept.append(line)
            if len(kept) > MAX_ROWS + HEADING_SEARCH_ROWS:
                raise too_many_rows()
            # A spreadsheet stores a text once, however many cells hold it.
            if (size := size + sum(map(len, line.filled()))) > most_bytes:
                raise too_large(most_bytes)
    return kept


def too_wide() -> Refusal:
    message = _("The file has more than %(limit)d columns. Put each card on a row of its own.")
    return Refusal("invalid", message, limit=MAX_COLUMNS)


def too_many_rows() -> Refusal:
    message = _("The file has more than 20,000 rows. Split it into smaller files.")
    return Refusal("too_large", message)


def too_large(most_bytes: int) -> Refusal:
    message = _("The file holds more than %(size)d MB once unpacked. Split it into smaller files.")
    return Refusal("too_large", message, size=most_bytes // 1024**2)

"""What has been made of a grid so far: its heading, its columns and, in the end, its cards."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from decks.importing.grid import Grid, Line, Remark
from decks.importing.questions import Question, Told

SAMPLE_ROWS = 500


@dataclass
class Row:
    line: int
    # The card's values, and those of its translations under names such as `text_fr`.
    cells: dict[str, Any]
    # What our own exports add.
    bookkeeping: dict[str, Any]
    uid: str | None
    text_key: str


@dataclass
class Reading:
    grid: Grid
    told: Told
    heading: Line | None
    # Those below the heading, and those above it.
    lines: list[Line]
    titles: list[Line]
    # For each column, the field that it fills, or "".
    columns: list[str]
    kind: str = ""
    # The first lines as they were written, for the preview to show.
    top: list[Line] = field(default_factory=list)
    # The columns that were recognised by what they hold.
    inferred: list[int] = field(default_factory=list)
    # The columns that list a quiz question's options.
    options: list[int] = field(default_factory=list)
    # Among translations, the language that the text's own heading names.
    text_language: str = ""
    # `read` or `skip`, if the file has hidden rows.
    hidden_rows: str = ""
    question: Question | None = None
    notices: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)

    def ask(self, question: Question) -> None:
        """One at a time, since the reply to the first may settle the rest."""
        self.question = self.question or question

    def label(self, column: int) -> str:
        from openpyxl.utils import get_column_letter

        letter, name = get_column_letter(column + 1), self.name_of(column)[:40]
        return f"{letter} ({name})" if name else letter

    def name_of(self, column: int) -> str:
        return self.heading.cell(column) if self.heading else ""

    def names(self) -> list[str]:
        return [self.name_of(column) for column in range(len(self.columns))]

    def text_of(self, line: Line) -> str:
        """For quoting a row in a question."""
        cells = [line.cell(self.columns.index("text"))] if "text" in self.columns else line.filled()
        return max(cells, key=len, default="")[:120]

    def sample(self) -> list[Line]:
        return self.lines[:SAMPLE_ROWS]

    def values(self, column: int) -> list[str]:
        return [cell for line in self.sample() if (cell := line.cell(column))]

    def unused(self, test: Callable[[str], object] = bool) -> list[int]:
        """The columns that fill no field yet, most of whose cells pass the test."""
        free = (n for n, name in enumerate(self.columns) if not name and n not in self.options)
        return [column for column in free if most(self.values(column), test)]

    def counts_rows(self, column: int) -> bool:
        values = self.values(column)
        return column == 0 and values == [str(number) for number in range(1, len(values) + 1)]


def most(values: list[str], test: Callable[[str], object]) -> bool:
    return 0 < len(values) <= 2 * sum(bool(test(value)) for value in values)

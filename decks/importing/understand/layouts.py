"""Files whose rows are not simply this pack's cards."""

from dataclasses import replace

from django.utils.translation import gettext as _

from decks.importing.grid import LINES_IN_A_PART, Line, Remark, collect
from decks.importing.keywords import column_named
from decks.importing.spreadsheet_text import join_list
from decks.importing.understand.cells import is_ours
from decks.importing.understand.headings import truths_and_lies
from decks.importing.understand.reading import Reading, most
from decks.text import fold

MOST_NAMED = 20


def spread_truths_and_lies(reading: Reading) -> Reading:
    """Under “Truth 1, Truth 2, Lie”, each cell is a fact and its heading is its answer."""
    answers = truths_and_lies(reading.names())
    are_facts = all(most(reading.values(column), lambda cell: " " in cell) for column in answers)
    if not (answers and are_facts) or len(reading.grid.parts) > 1:
        return reading
    lines = [
        Line(part * LINES_IN_A_PART + line.number, [line.cell(column), answer])
        for line in reading.lines
        for part, (column, answer) in enumerate(answers.items())
        if line.cell(column)
    ]
    grid = replace(reading.grid, parts=[reading.label(column) for column in answers])
    return replace(
        reading, grid=grid, heading=None, lines=collect(lines), columns=["text", "answer"]
    )


def join_decoys(reading: Reading) -> Reading:
    """Beside a gap, “Decoy 1, Decoy 2, Decoy 3” are one list, which the first column takes."""
    names = [column_named(name.rstrip("0123456789")) for name in reading.names()]
    columns = [column for column, name in enumerate(names) if name == "decoys"]
    if not (reading.heading and "gap" in names and columns[1:]):
        return reading

    def joined(line: Line, cell: str) -> Line:
        doubts = {columns[0] if n in columns else n: doubt for n, doubt in line.doubts.items()}
        return replace(line.changed(dict.fromkeys(columns, "") | {columns[0]: cell}), doubts=doubts)

    lines = [
        joined(line, join_list([cell for n in columns if (cell := line.cell(n))]))
        for line in reading.lines
    ]
    return replace(reading, heading=joined(reading.heading, "decoys"), lines=lines)


def leave_out_other_packs(reading: Reading, pack_name: str) -> None:
    """From an export of several packs, the one with the same name is taken."""
    names = list(map(column_named, reading.names()))
    if "pack" not in names or "id" not in names:
        return
    column = names.index("pack")
    found = {line.cell(column) for line in reading.lines}
    if alike := {pack_name} & found or {name for name in found if fold(name) == fold(pack_name)}:
        ours, cause = ("", *alike), _("It belongs to another pack.")
        reading.skipped += [
            Remark(r.number, cause) for r in reading.lines if r.cell(column) not in ours
        ]
        reading.lines = [line for line in reading.lines if line.cell(column) in ours]


def leave_out_hidden_rows(reading: Reading) -> None:
    """One of our exports is read whole, since a translator's filter may hide the rows they did."""
    grid, numbers = reading.grid, set(reading.grid.hidden)
    if not (hidden := [line.number for line in reading.lines if line.number in numbers]):
        return
    reading.hidden_rows = reading.told.hidden_rows or ("read" if is_ours(reading) else "skip")
    if reading.hidden_rows == "read":
        notice = _("Rows that are hidden in the file are read too: %(count)d (%(places)s).")
    else:
        notice = _("Rows that are hidden in the file are skipped: %(count)d (%(places)s).")
        reading.skipped += [Remark(number, _("It is hidden in the file.")) for number in hidden]
        reading.lines = [line for line in reading.lines if line.number not in numbers]
    places = "; ".join(map(grid.place, hidden[:MOST_NAMED]))
    reading.notices.append(notice % {"count": len(hidden), "places": places})

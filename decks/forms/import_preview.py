"""An import plan, arranged for its preview page."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from decks import rights
from decks.forms.differences import differences_between
from decks.importing.grid import LINES_IN_A_PART, Line, Remark
from decks.importing.plan.choices import Arrival
from decks.importing.plan.planning import Plan
from decks.importing.plan.report import notices, summary
from decks.importing.read.decoding import CODE_PAGES
from decks.importing.understand.columns import field_label
from decks.importing.understand.reading import Reading
from decks.models import card_model
from decks.vocabulary import Answer, CardKind, DareKind, Status, language_name

MOST_SHOWN = 100
MOST_CHANGES_SHOWN = 2000
EXAMPLES = 3
# Each takes a form field for every cell, and Django accepts 1,000 fields.
MOST_FIXED_AT_ONCE = 30


def preview_of(plan: Plan) -> dict[str, Any]:
    reading, grid, refusals = plan.reading, plan.reading.grid, plan.refusals()
    lines, problems = {line.number: line for line in reading.lines}, reading.problems
    remarks = [
        (
            "clashes",
            _("Edited in the pack, and different in the file"),
            plan.clashes,
            MOST_CHANGES_SHOWN,
        ),
        ("unapplied", _("Not applied"), plan.unapplied, MOST_CHANGES_SHOWN),
        ("copies", _("Also in another pack"), plan.copies, MOST_SHOWN),
        ("skipped", _("Skipped"), reading.skipped, MOST_SHOWN),
    ]
    return {
        "plan": plan,
        "reading": reading,
        "summary": summary(plan),
        "notices": notices(plan),
        "refusals": refusals,
        "columns": [column_choice(plan, column) for column in range(len(reading.columns))],
        "top": [grid_row(reading, line) for line in reading.top],
        "fixable": [fixable_row(reading, p, lines[p.line]) for p in problems[:MOST_FIXED_AT_ONCE]],
        "more_problems": list(map(grid.tell, problems[MOST_FIXED_AT_ONCE:])),
        "remarks": [
            (key, title, len(all_), list(map(grid.tell, all_[:most])))
            for key, title, all_, most in remarks
        ],
        "added": [(grid.place(match.row.line), card) for match, card in plan.added[:MOST_SHOWN]],
        "changed": [
            (grid.place(match.row.line), card, differences_between(type(card), match.card, card))
            for match, card in plan.changed[:MOST_CHANGES_SHOWN]
        ],
        "partly_applied": len({remark.line for remark in plan.unapplied}),
        "most_shown": MOST_SHOWN,
        "examples": examples_of(plan),
        "other_ways": [] if refusals else list(other_ways(plan)),
        "encodings": CODE_PAGES.items() if grid.encoding else [],
        "games": [] if plan.pack.pk else CardKind.choices,
        "kinds": DareKind.choices if reading.kind == CardKind.DARE else [],
        "answers": Answer.choices,
    }


def examples_of(plan: Plan) -> list[tuple[str, list[str]]]:
    """A few rows that are read as true, and a few that are read as false."""
    facts = [fact for match, fact in plan.results if "answer" in match.values]
    titles = (
        {Answer.NO_BULL: _("Read as true"), Answer.BULLSHIT: _("Read as false")} if facts else {}
    )
    return [
        (title, [f.text for f in facts if f.answer == answer][:EXAMPLES])
        for answer, title in titles.items()
    ]


def other_ways(plan: Plan) -> Iterator[dict[str, Any]]:
    """An editor's other buttons, each with the statuses that it alone would change."""
    if (
        plan.pack.is_private
        or plan.choices.told.restoring
        or not rights.is_editor(plan.choices.user)
    ):
        return
    labels = {Arrival.PUBLISH: _("Import and publish")}
    if "status" in plan.reading.columns:
        labels[Arrival.AS_EXPORTED] = _("Import with the file's statuses")
    for arrival, label in labels.items():
        changes = []
        for match, card in plan.results:
            old = {code: t["status"] for code, t in match.card.translations.items()} | {
                "": card.status
            }
            for code, new in plan.statuses(match, arrival).items() if match.card.pk else ():
                if old.get(code, new) != new:
                    changes.append(
                        (card, language_name(code), Status(old[code]).label, Status(new).label)
                    )
        yield {
            "arrival": arrival,
            "label": label,
            "count": len(changes),
            "changes": changes[:MOST_CHANGES_SHOWN],
        }


def column_choice(plan: Plan, column: int) -> dict[str, Any]:
    reading, model = plan.reading, card_model(plan.reading.kind)
    languages = [code for code, _name in settings.LANGUAGES if code != plan.pack.language]
    translated = [f"{name}_{code}" for code in languages for name in model.WORDED]
    names = dict.fromkeys([*model.FIELDS, *translated, *filter(None, reading.columns)])
    return {
        "label": reading.label(column),
        "chosen": reading.columns[column],
        "options": [(name, field_label(reading.kind, name)) for name in names],
    }


def grid_row(reading: Reading, line: Line) -> dict[str, Any]:
    return {
        "number": line.number % LINES_IN_A_PART,
        "is_heading": line is reading.heading,
        "cells": [line.cell(column)[:80] for column in range(len(reading.columns))],
    }


def fixable_row(reading: Reading, problem: Remark, line: Line) -> dict[str, Any]:
    read = (
        (column, name)
        for column, name in enumerate(reading.columns)
        if name and name != "fingerprint"
    )
    return {
        "number": line.number,
        "told": capfirst(reading.grid.tell(problem)),
        "cells": [(n, name, field_label(reading.kind, name), line.cell(n)) for n, name in read],
        "overflow": [cell for cell in line.cells[len(reading.columns) :] if cell],
    }

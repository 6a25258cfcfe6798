"""The show around a match: how each player took the latest result, and what the moon says of it."""

import tomllib
from functools import cache
from importlib.resources import files

from games.rules.base import MOST_LISTED, Remark, Seat, Show, State
from games.rules.engine import AnyStep
from games.rules.game import Verdict
from games.storage.snapshot import Snapshot

STREAK = 3
# With fewer, being the only one or fooling them all is nothing to remark on.
A_ROOM = 3


@cache
def lines() -> dict[str, list[dict[str, str]]]:
    """For each occasion, its lines in every language."""
    return tomllib.loads(files(__package__).joinpath("moon.toml").read_text("utf-8"))


def line_for(remark: Remark, language: str) -> str:
    known = lines()[remark.occasion]
    return known[remark.number % len(known)][language]


def watch(table: Snapshot, step: AnyStep) -> None:
    """Notes a result, or the start of the last round, in the step's state."""
    rules, state = table.rules, step.state
    if verdicts := list(filter(None, map(rules.verdict, step.events))):
        state.show = after(table, step, verdicts[-1])
    elif rules.is_last_round(state) and not (state.show and state.show.is_last_round):
        show, remark = state.show or Show(), say(table, state, "last_round")
        state.show = Show(state.prompt, [], [], show.runs, show.trailed, True, remark)


def after(table: Snapshot, step: AnyStep, verdict: Verdict) -> Show:
    state, before = step.state, step.state.show or Show()
    right, wrong = list(verdict.right), list(verdict.wrong)
    remark = None
    if len(right) <= 1 and len(right) + len(wrong) >= A_ROOM:
        remark = say(table, state, "alone", right[0]) if right else say(table, state, "all_fooled")
    if len(state.seats) > MOST_LISTED:  # Nobody in a crowd stands on the stage.
        return Show(state.prompt, is_last_round=before.is_last_round, remark=remark)

    runs = {seat: run for seat, run in before.runs.items() if seat not in wrong}
    runs |= {seat: runs.get(seat, 0) + 1 for seat in right}
    first, last = first_and_last(table, step)
    trailed = set(before.trailed)
    if first in trailed and first in right:
        trailed.remove(first)
        remark = remark or say(table, state, "comeback", first)
    for seat in right:
        if remark is None and runs[seat] % STREAK == 0:
            remark = say(table, state, "streak", seat)
    if last is not None:
        trailed.add(last)
    return Show(state.prompt, right, wrong, runs, sorted(trailed), before.is_last_round, remark)


def first_and_last(table: Snapshot, step: AnyStep) -> tuple[Seat | None, Seat | None]:
    """Whoever leads alone, and whoever trails alone."""
    merits = {seat: table.rules.merit(step.state, seat) for seat in step.state.present}
    if len(order := sorted(merits, key=merits.__getitem__)) < A_ROOM:
        return None, None
    return (
        order[-1] if merits[order[-1]] != merits[order[-2]] else None,
        order[0] if merits[order[0]] != merits[order[1]] else None,
    )


def say(table: Snapshot, state: State, occasion: str, seat: Seat | None = None) -> Remark | None:
    """The moon would sooner say nothing than repeat itself. Each evening starts further on."""
    evening = table.evening
    count = state.remarks.get(occasion) or evening.remarks.get(occasion, 0)
    if count >= len(lines()[occasion]):
        return None
    state.remarks[occasion] = count + 1  # The evening takes these over when the match ends.
    return Remark(occasion, 5 * (evening.id or 0) + count, seat)

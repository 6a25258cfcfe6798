"""Runs the scenarios, and prints their figures and the targets as Markdown."""

import argparse
import re
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import astuple
from statistics import median

import uvloop

from benchmarks.live.contenders import Contender, Launcher
from benchmarks.live.load import Figures, Load
from benchmarks.live.players import SahraHttpTable, SahraPatchedTable, SahraProgramTable, Scenario
from config.server.running import allow_many_sockets

SERVERS: dict[str, Callable[[Launcher], AbstractContextManager[Contender]]] = {
    "boardgame.io": lambda launcher: launcher.boardgame("memory"),
    "boardgame.io FlatFile": lambda launcher: launcher.boardgame("files"),
    "bgio-postgres": lambda launcher: launcher.boardgame("postgresql"),
    "Daphne": lambda launcher: launcher.sahra("daphne"),
    "Uvicorn": lambda launcher: launcher.sahra("uvicorn"),
    "PostgreSQL, 1 worker": lambda launcher: launcher.sahra("daphne", workers=1),
    "PostgreSQL, 2 workers": lambda launcher: launcher.sahra("daphne", workers=2),
    "JSON socket": lambda launcher: launcher.sahra("daphne", clients=SahraProgramTable),
    "JSON patches": lambda launcher: launcher.sahra("daphne", clients=SahraPatchedTable),
    "HTTP": lambda launcher: launcher.sahra("daphne", clients=SahraHttpTable),
    "slow disk": lambda launcher: launcher.sahra("daphne", flush_ms=8),
}
SCENARIOS = {
    "saturation": (Scenario(25), [s for s in SERVERS if s != "slow disk"]),
    "250 tables": (Scenario(250, seconds=2), [s for s in SERVERS if not re.match("JSON|HTTP", s)]),
    "100 tables": (Scenario(100, seconds=0.4), ["Daphne"]),
    "1,000 tables": (Scenario(1000, seconds=4), ["Daphne"]),
}
# A figure, the run that it is taken from, any run that it is divided by, and the most allowed.
TARGETS = [
    ("cpu_ms", "saturation: Daphne", "saturation: boardgame.io FlatFile", 0.8),
    ("all_cpu_ms", "saturation: PostgreSQL, 1 worker", "saturation: bgio-postgres", 0.5),
    ("cpu_ms", "saturation: Daphne", "saturation: boardgame.io", 3.2),
    ("cpu_ms", "saturation: JSON patches", "saturation: boardgame.io", 1.5),
    ("cpu_ms", "saturation: JSON socket", "saturation: boardgame.io", 1.5),
    ("p99_ms", "250 tables: Daphne", "250 tables: boardgame.io FlatFile", 1),
    ("p99_ms", "250 tables: slow disk", None, 40),
    ("slowest_write_ms", "250 tables: slow disk", None, 100),
    ("bytes_per_move", "saturation: Daphne", "saturation: boardgame.io", 0.25),
    ("memory_mb", "250 tables: Daphne", None, 280),
    ("cpu_ms", "saturation: PostgreSQL, 2 workers", "saturation: PostgreSQL, 1 worker", 1.3),
    ("cpu_ms", "1,000 tables: Daphne", "100 tables: Daphne", 1.3),
]
ENDURANCE, GAMES, MOST_GROWTH = "endurance: Daphne", (200, 2000), 1.1
HEADINGS = "Run|CPU ms/move|Services' CPU|Moves/s|Median ms|p99 ms|Bytes/move|Memory MB|Load"
HEADINGS += "|Uncompressed"


def row(*cells: str | float) -> None:
    shown = (c if isinstance(c, str) else f"{c:,.0f}" if c >= 100 else f"{c:.2f}" for c in cells)
    print("|", " | ".join(shown), "|", flush=True)


def heading(names: str) -> None:
    print()
    row(*names.split("|"))
    row(*["---" for _ in names.split("|")])


def verdict(name: str, ratios: list[float], most: float) -> None:
    ratio = median(ratios)
    row(name, ratio, min(ratios), max(ratios), most, "met" if ratio <= most else "MISSED")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--only", default="", metavar="PATTERN", help="such as 'saturation: D'")
    parser.add_argument("--seconds", type=float, default=20, help="of each run; default: 20")
    parser.add_argument("--rounds", type=int, default=1, help="to take medians of; default: 1")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    runs = {
        name: (server, scenario)
        for title, (scenario, servers) in SCENARIOS.items()
        for server in servers
        if re.search(options.only, name := f"{title}: {server}")
    }
    endures = re.search(options.only, ENDURANCE)
    if not runs and not endures:
        parser.error(f"no run matches {options.only!r}")

    allow_many_sockets()
    results: dict[str, list[Figures]] = {name: [] for name in runs}
    with Launcher(max((scenario.tables for _, scenario in runs.values()), default=25)) as launcher:
        # In turns, so that a slow spell of the machine falls on all alike.
        for name, (server, scenario) in [*runs.items()] * options.rounds:
            print(f"Running {name}…", file=sys.stderr)
            with SERVERS[server](launcher) as contender:
                results[name].append(uvloop.run(Load(contender, scenario).measure(options.seconds)))
        if endures:
            with SERVERS["Daphne"](launcher) as contender:
                early, late = uvloop.run(
                    Load(contender, Scenario(25, preset="party")).memory_after(*GAMES)
                )

    heading(HEADINGS)
    for name, rounds in results.items():
        columns = list(map(median, zip(*map(astuple, rounds), strict=True)))
        row(name, *columns[: HEADINGS.count("|")])
    heading("Target|Ratio|Lowest|Highest|At most|Result")
    for figure, ours, theirs, most in TARGETS:
        measured = [getattr(each, figure) for each in results.get(ours, [])]
        if measured and theirs is None:
            verdict(f"{figure} of {ours}", measured, most)
        elif measured and theirs in results:
            pairs = zip(measured, results[theirs], strict=True)
            ratios = [own / getattr(other, figure) for own, other in pairs]
            verdict(f"{figure} of {ours}, against {theirs}", ratios, most)
    if endures:
        name = f"{late:.1f} MB after {GAMES[1]} games, against {early:.1f} MB after {GAMES[0]}"
        verdict(name, [late / early], MOST_GROWTH)


main()

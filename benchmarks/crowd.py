"""A quiz night of 30, 300 and 1,000 guests, who all call each fact within two seconds.

Run it as `.venv/bin/python -m benchmarks.crowd`, with any of those numbers to run only them.
`300+polling` blocks a tenth of the sockets. The server is one process, on SQLite.
"""

import asyncio
import multiprocessing
import sqlite3
import sys
import time
from contextlib import closing
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import Any

import uvloop

from benchmarks.live.load import cpu_seconds
from tests.faults.guests import Page, QuizNight
from tests.games.programs import Program
from tests.server import Server

SIZES = ("30", "300", "300+polling", "1000")
FACTS, TEAMS, SECONDS_TO_CALL, ARRIVALS_A_SECOND = 24, 30, 2, 12
SECONDS_BETWEEN_OTHER_MOVES = 0.1
MOST_WITHIN_THE_LIMITS = 300
PATIENCE = 120
STORED = """SELECT m.id, count(seat),
    sum(length(move) + length(events) + length(changes)) + length(state) + length(cards) + (
        SELECT total(length(counts) + length(position)) FROM games_bookmark WHERE match_id = m.id)
    FROM games_match AS m JOIN games_move ON games_move.match_id = m.id
    JOIN games_frozencards AS f ON f.match_id = m.id WHERE teams <> '[]' GROUP BY m.id"""


def play_at_another_table(server: Server, is_on: Any, slowest: Any) -> None:
    """In a process of its own, so that the crowd's clients do not hold it up."""
    host = Program(server, "Rami").host("bullshit", preset="rulebook")
    sockets = [host.socket(), Program(server, "Lea").join(host.code).socket()]
    table, chance = host.do("start"), Random(0)

    def ask(seat: int, **command: Any) -> Any:
        sockets[seat].send(**command)
        shown = [each.table_when(lambda t: t["version"] > table["version"]) for each in sockets]
        return max(shown, key=lambda each: len(each["moves"]))

    table = ask(0, type="settings", hide_code=True)
    while is_on.wait():
        time.sleep(SECONDS_BETWEEN_OTHER_MOVES)
        if not table["moves"]:
            table = ask(0, type="start" if table["status"] == "lobby" else "next")
            continue
        move, sent_at = chance.choice(table["moves"]), time.perf_counter()
        table = ask(table["seat"], type="move", prompt=table["prompt"], move=move)
        slowest.value = max(slowest.value, time.perf_counter() - sent_at)


async def one_fact(night: QuizNight, chance: Random) -> tuple[list[float], list[float]]:
    async def call(guest: Page, wait: float) -> float:
        await asyncio.sleep(wait)
        return await guest.call(chance.choice(["no_bull", "bullshit"]))

    calls = (call(guest, chance.uniform(0, SECONDS_TO_CALL)) for guest in night.guests)
    answered = await asyncio.gather(*calls)
    revealed = await night.go_on()
    await night.go_on()
    return answered, [s for s, guest in zip(revealed, night.guests, strict=True) if not guest.polls]


async def measure(server: Server, players: int, polling_every: int, other: Any) -> dict[str, float]:
    is_on, slowest = other
    night = QuizNight(f"http://127.0.0.1:{server.port}", FACTS, TEAMS)
    async with asyncio.timeout(PATIENCE + players / 4), night:
        await night.welcome(players, players / ARRIVALS_A_SECOND, polling_every)
        await night.go_on("start")
        on_sockets, chance = [guest for guest in night.guests if not guest.polls], Random(0)

        def counters() -> tuple[float, float]:
            received = sum(guest.socket.received for guest in on_sockets) / len(on_sockets)
            return cpu_seconds(server.process.pid) / players, received

        # The other table rests while CPU and bytes are counted.
        facts = [await one_fact(night, chance)]
        is_on.clear()
        before, counted = counters(), FACTS * 2 // 3
        facts += [await one_fact(night, chance) for _ in range(counted)]
        cpu, received = ((b - a) / counted for a, b in zip(before, counters(), strict=True))
        is_on.set()
        facts += [await one_fact(night, chance) for _ in range(FACTS - len(facts))]
        await asyncio.sleep(2)  # The match is counted after its end.
        is_on.clear()
        with closing(sqlite3.connect(server.data / "sahra.sqlite3")) as database:
            match, calls, stored = database.execute(STORED).fetchone()
        pages = {}
        for name, path in (
            ("Match's page", ""),
            ("Replay", f"replay/?step={calls}"),
            ("XLSX", "results/xlsx/"),
        ):
            asked_at = time.perf_counter()
            (await night.host.http.get(f"/matches/{match}/{path}")).raise_for_status()
            pages[f"{name}, ms"] = 1000 * (time.perf_counter() - asked_at)
    answered = [seconds for each, _revealed in facts for seconds in each]
    return {
        "Calls refused or lost": len(night.refusals) + players * FACTS - calls,
        "A call acknowledged, 99th percentile, ms": 1000 * quantiles(answered, n=100)[-1],
        "The reveal on every socket, slowest, ms": 1000 * max(max(each) for _, each in facts),
        "CPU for each player and fact, µs": 1e6 * cpu,
        "Bytes sent for each player and fact": received,
        "Bytes stored for each player and fact": stored / players / FACTS,
        "The slowest move at another table, ms": 1000 * slowest.value,
        **pages,
    }


def run(size: str) -> dict[str, float]:
    players, _plus, polling = size.partition("+")
    beyond = {"DJANGO_SETTINGS_MODULE": "benchmarks.crowd_settings", "SAHRA_THROTTLE": "off"}
    environment = beyond if int(players) > MOST_WITHIN_THE_LIMITS else {}
    with TemporaryDirectory(prefix="sahra-bench-") as data, Server(data, **environment) as server:
        forked = multiprocessing.get_context("fork")
        other = (forked.Event(), forked.Value("d", 0))
        other[0].set()
        neighbour = forked.Process(target=play_at_another_table, args=(server, *other), daemon=True)
        neighbour.start()
        try:
            figures = uvloop.run(measure(server, int(players), 10 * bool(polling), other))
            assert neighbour.is_alive(), "The other table stopped playing."
            return figures
        finally:
            neighbour.kill()


def main() -> None:
    results = {size: run(size) for size in sys.argv[1:] or SIZES}
    print("| Players |", " | ".join(results), "|\n" + "| --- " * (len(results) + 1) + "|")
    for name in next(iter(results.values())):
        print(f"| {name} |", " | ".join(f"{each[name]:,.0f}" for each in results.values()), "|")


if __name__ == "__main__":
    main()

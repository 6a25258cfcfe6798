"""Times all that is not a move, at its usual size and larger, and how long it holds up a move.

Run `.venv/bin/python -m benchmarks.stalls`. It starts the real server on a throwaway data folder,
or on the empty database that DATABASE_URL names.
"""

import argparse
import asyncio
import multiprocessing
import os
import random
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from typing import Any

import httpx
from websockets.asyncio.client import connect

from benchmarks.live.contenders import seated_tables
from benchmarks.live.load import cpu_seconds
from tests.games.programs import Program, at_a_table
from tests.server import Server

FACTS, ROWS, SOCKETS, POLLERS = (2000, 20_000, 100_000), (2000, 20_000), (30, 300), 29
MOST_ROWS_IN_A_FILE = 20_000
TABLES = 3
SECONDS_BETWEEN_MOVES = 0.03
EDITOR = """
from django.test import Client
from accounts.models import Player
(client := Client()).force_login(Player.objects.create_superuser("benchmark"))
print(client.session.session_key)
"""
chance = random.Random(0)
WORDS = ["".join(chance.choices("abcdefghijklmnop", k=chance.randint(3, 8))) for _ in range(5000)]


def made_up_file(rows: int) -> bytes:
    lines = (
        f"{' '.join(chance.sample(WORDS, 14))}.,{row % 2 == 0},A note.,topic {row // 2 % 18},guess"
        for row in range(rows)
    )
    return "\n".join(["text,answer,note,topic,difficulty", *lines]).encode()


def move_times(server: Server) -> Iterator[float]:
    """Plays game after game over sockets, timing each move from sending it to seeing it made."""
    while True:
        with ExitStack() as stack:
            sockets = [stack.enter_context(p.socket()) for p in at_a_table(server, "ohshit")]
            views = [socket.receive()["table"] for socket in sockets]
            while views[0]["status"] == "playing":
                seat, prompt = views[0]["view"]["turn"], views[0]["prompt"]
                began = time.perf_counter()
                sockets[seat].send(type="move", prompt=prompt, move=views[seat]["moves"][0])
                views = [
                    socket.table_when(
                        lambda t, old=prompt: t["prompt"] > old or t["status"] != "playing"
                    )
                    for socket in sockets
                ]
                yield time.perf_counter() - began


def keep_moving(server: Server, timings: Any) -> None:
    for seconds in move_times(server):
        timings.put(seconds)
        time.sleep(SECONDS_BETWEEN_MOVES)


class Bystanders:
    """Tables that play on. Each has a process, so that the benchmark's own work cannot delay it."""

    def __init__(self, server: Server) -> None:
        forking = multiprocessing.get_context("fork")
        self.timings = forking.SimpleQueue()
        self.tables = [
            forking.Process(target=keep_moving, args=(server, self.timings)) for _ in range(TABLES)
        ]
        for table in self.tables:
            table.start()
        self.slowest_ms(moves=30)

    def slowest_ms(self, moves: int) -> float:
        """Of all the moves since it was last asked, and so many more."""
        waits = [0.0]
        while not self.timings.empty():
            waits.append(self.timings.get())
        return 1000 * max(waits + [self.timings.get() for _ in range(moves)])

    def time(self, what: str, size: int, work: Callable[[], object]) -> None:
        self.slowest_ms(moves=0)
        with ThreadPoolExecutor(1) as thread:
            working, stall = thread.submit(milliseconds, work), 0.0
            while not working.done():
                stall = max(stall, self.slowest_ms(moves=1))
        row(what, size, working.result(), max(stall, self.slowest_ms(moves=TABLES)))

    def close(self) -> None:
        for table in self.tables:
            table.kill()


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def row(what: str, size: int, *times: float) -> None:
    shown = [f"{ms:,.1f}" if ms < 10 else f"{ms:,.0f}" for ms in times]
    print("|", " | ".join([what, f"{size:,}", *shown, ""][:4]), "|", flush=True)


class Editor:
    def __init__(self, server: Server) -> None:
        session = server.manage("shell", "--no-imports", "-c", EDITOR).strip()
        self.http = httpx.Client(
            base_url=server.url, cookies={"sessionid": session}, trust_env=False, timeout=300
        )

    def send(self, page: str, fields: dict[str, str], file: bytes = b"") -> str:
        hidden = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', self.http.get(page).text)
        files = {"file": ("cards", file)} if file else None
        return self.http.post(page, data=dict(hidden) | fields, files=files).headers["Location"]

    def import_file(self, file: bytes, pack: str) -> None:
        preview = self.send("/admin/decks/pack/import/", {"pack": pack}, file)
        result = self.send(preview, {"arrival": "publish"})
        self.pack_page = self.http.get(result).headers["Location"]
        assert self.pack_page.endswith("/change/")

    def visit(self, page: str) -> bytes:
        reply = self.http.get(self.pack_page.replace("change/", page))
        return reply.raise_for_status().content

    @property
    def pack(self) -> int:
        return int(self.pack_page.split("/")[-3])


def ask(program: Program, address: str, times: int = 1, at_once: int = 1) -> None:
    with ThreadPoolExecutor(at_once) as clients:
        for reply in clients.map(program.http.get, [address] * times):
            reply.raise_for_status()


def time_requests(server: Server) -> None:
    """With nothing else running. The first visitor is the first since the start."""
    host = Program(server, "Rami").host("ohshit")
    page = f"{server.url}/t/{host.code}/"
    row("The first visitor's home page", 1, milliseconds(partial(ask, host, server.url)))
    row("The first table's big screen", 1, milliseconds(partial(ask, host, f"{page}screen/")))
    poll = f"{page}poll/?version={host.http.get(f'{page}poll/').headers['Table-Version']}"
    for what, address in (("/healthz", f"{server.url}/healthz"), ("a poll", poll)):
        for at_once in (1, 10):
            before = cpu_seconds(server.process.pid)
            ask(host, address, 1000, at_once)
            row(f"CPU for {what}, by clients", at_once, cpu_seconds(server.process.pid) - before)


def time_files(editor: Editor, others: Bystanders) -> None:
    for rows in ROWS:
        importing = partial(editor.import_file, made_up_file(rows), f"{rows} rows")
        others.time("Uploading, previewing and confirming a CSV", rows, importing)
        for kind in ("csv", "xlsx"):
            others.time(
                f"Exporting as {kind.upper()}", rows, partial(editor.visit, f"export/{kind}/")
            )


def start(socket: Any) -> None:
    socket.send(type="start")
    socket.table_when(lambda table: table["view"])


def time_lobbies(server: Server, editor: Editor, others: Bystanders) -> None:
    stocked = 0
    for facts in FACTS:
        while stocked < facts:
            rows = min(facts - stocked, MOST_ROWS_IN_A_FILE)
            editor.import_file(made_up_file(rows), "Large")
            stocked += rows
        others.time("The pack's page in the studio", facts, partial(editor.visit, "change/"))
        host = Program(server, "Rami").host("ohshit")
        Program(server, "Lea").join(host.code)
        choose = partial(host.do, "configure", packs=[editor.pack])
        others.time(
            "The first lobby since the pack changed", facts, partial(choose, game="bullshit")
        )
        with host.socket() as socket:
            others.time("Changing game", facts, partial(choose, game="blitz"))
            poll = partial(ask, host, f"{server.url}/t/{host.code}/poll/", POLLERS, POLLERS)
            others.time(f"{POLLERS} polling phones", facts, poll)
            socket.table_when(lambda table: table["game"] == "blitz")
            others.time("Starting a game", facts, partial(start, socket))


def time_sockets(server: Server, others: Bystanders) -> None:
    """Four players' pages at each table, as after a restart."""

    async def open_page(code: str, session: str) -> Any:
        address = f"ws://localhost:{server.port}/ws/tables/{code}/"
        headers = {"Cookie": f"sessionid={session}", "Origin": server.url}
        page = await connect(address, additional_headers=headers, proxy=None, open_timeout=60)
        assert 'id="sync"' in await page.recv()
        return page

    async def rush(seats: list[tuple[str, str]]) -> None:
        for page in await asyncio.gather(*(open_page(*seat) for seat in seats)):
            page.transport.abort()

    for count in SOCKETS:
        tables = seated_tables(server, count // 4 + 1)
        seats = [(code, keys["session"]) for code, seated in tables for keys in seated][:count]
        others.time("Sockets opening at once", count, lambda: asyncio.run(rush(seats)))  # noqa: B023


def main() -> None:
    parts = ("requests", "sockets", "files", "lobbies")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, nargs="+", default=parts)
    wanted, url = parser.parse_args().only, os.environ.get("DATABASE_URL", "")
    print("| What | Size | ms | Slowest move elsewhere, ms |\n|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory(prefix="sahra-benchmark-") as data,
        Server(data, SAHRA_THROTTLE="off", DATABASE_URL=url) as server,
    ):
        if "requests" in wanted:
            time_requests(server)
        with closing(Bystanders(server)) as others:
            editor = Editor(server)
            others.time("Nothing", 0, partial(time.sleep, 3))
            if "sockets" in wanted:
                time_sockets(server, others)
            if "files" in wanted:
                time_files(editor, others)
            if "lobbies" in wanted:
                time_lobbies(server, editor, others)


if __name__ == "__main__":
    main()

"""Playing many tables at once, and measuring the server meanwhile."""

import asyncio
import contextlib
import gc
import os
import statistics
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass

import psutil

from benchmarks.live.contenders import Contender, family
from benchmarks.live.players import Http, Scenario, Table

SITTING_DOWN_AT_ONCE = 20
SECONDS_TO_SIT_DOWN = 300
MOVES_IN_A_MATCH = 50
SECONDS_BETWEEN_GUESTS = 0.5


@dataclass
class Figures:
    cpu_ms: float
    services_cpu_ms: float
    moves_per_second: float
    median_ms: float
    p99_ms: float
    bytes_per_move: float
    memory_mb: float
    load_average: float
    uncompressed_per_move: float
    slowest_write_ms: float

    @property
    def all_cpu_ms(self) -> float:
        return self.cpu_ms + self.services_cpu_ms


def cpu_seconds(*pids: int) -> float:
    total = 0.0
    for process in (member for pid in pids for member in family(pid)):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])  # With the children that have ended.
    return total


def memory_mb(pid: int) -> float:
    return sum(process.memory_info().rss for process in family(pid)) / 1e6


class Load:
    def __init__(self, server: Contender, scenario: Scenario) -> None:
        self.server, self.pace = server, scenario.seconds
        self.tables = [
            server.table_type(server.port, *seats, scenario)
            for seats in server.seating[: scenario.tables]
        ]
        self.latencies: list[float] = []
        self.writes: list[float] = []
        self.games_finished = 0

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        door = asyncio.Semaphore(SITTING_DOWN_AT_ONCE)

        async def sit_down(table: Table) -> None:
            async with door:
                await table.sit_down()
                await table.deal()
                # Or no match would end during a slow run.
                for _ in range(table.chance.randrange(MOVES_IN_A_MATCH)):
                    await self.move(table)

        await asyncio.wait_for(asyncio.gather(*map(sit_down, self.tables)), SECONDS_TO_SIT_DOWN)
        gc.disable()  # The clients' own pauses would count as the server's.
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(self.play(table)) for table in self.tables]
            if self.server.takes_guests:
                playing.append(group.create_task(self.bring_guests()))
            yield
            for task in playing:
                task.cancel()
        for table in self.tables:
            table.close()
        gc.enable()

    async def play(self, table: Table) -> None:
        due = time.perf_counter() + table.chance.uniform(0, self.pace)
        while True:
            if self.pace:
                await asyncio.sleep(due - time.perf_counter())
                due += self.pace
            await self.move(table)

    async def bring_guests(self) -> None:
        with contextlib.closing(await Http.to(self.server.port)) as http:
            while True:
                await asyncio.sleep(SECONDS_BETWEEN_GUESTS)
                sent_at = time.perf_counter()
                await http.ask("POST", "guests/", {"name": "Nour"})
                self.writes.append(time.perf_counter() - sent_at)

    async def move(self, table: Table) -> None:
        while (move := table.next_move()) is None:
            self.games_finished += 1
            await table.deal()
        sent_at = time.perf_counter()
        await table.send_and_see(*move)
        self.latencies.append(time.perf_counter() - sent_at)

    def counters(self) -> list[float]:
        return [
            time.perf_counter(),
            cpu_seconds(self.server.pid),
            cpu_seconds(*self.server.service_pids),
            sum(socket.bytes_on_the_wire for table in self.tables for socket in table.sockets),
            sum(table.bytes_received for table in self.tables),
        ]

    async def measure(self, seconds: float) -> Figures:
        async with self.running():
            await asyncio.sleep(seconds / 4)  # For caches to fill, and for Node to compile.
            before = self.counters()
            self.latencies, self.writes = [], []
            await asyncio.sleep(seconds)
            latencies, after = list(self.latencies), self.counters()
            memory = memory_mb(self.server.pid)
        elapsed, cpu, services, wire, received = (b - a for a, b in zip(before, after, strict=True))
        moves, percentiles = len(latencies), statistics.quantiles(latencies, n=100)
        return Figures(
            cpu_ms=1000 * cpu / moves,
            services_cpu_ms=1000 * services / moves,
            moves_per_second=moves / elapsed,
            median_ms=1000 * percentiles[49],
            p99_ms=1000 * percentiles[98],
            bytes_per_move=wire / moves,
            memory_mb=memory,
            load_average=os.getloadavg()[0],
            uncompressed_per_move=received / moves,
            slowest_write_ms=1000 * max(self.writes, default=0),
        )

    async def memory_after(self, *games: int) -> list[float]:
        readings = []
        async with self.running(), asyncio.timeout(max(games)):
            for count in games:
                while self.games_finished < count:
                    await asyncio.sleep(0.05)
                readings.append(memory_mb(self.server.pid))
        return readings

"""The live layer's own database thread, whose connection stays open between moves.

Two threads that run Python at once hand its lock back and forth at every query and every send.
So they take turns: the event loop passes on all the jobs it has, and waits for them briefly.
"""

import asyncio
import contextlib
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import cache
from queue import SimpleQueue
from typing import Any, TypeVar

from django.db import Error, OperationalError, connection

from games.refusals import unavailable

logger = logging.getLogger(__name__)
Result = TypeVar("Result")

# After this, the event loop gets on with its sockets and hears of the jobs when they are done.
SECONDS_TO_WAIT = 0.025


@dataclass(slots=True)
class Job:
    work: Callable[..., Any]
    arguments: tuple[Any, ...]
    reply: "asyncio.Future[Any]"
    asked_at: float = field(default_factory=time.monotonic)
    result: Any = None
    error: Exception | None = None

    def settle(self) -> None:
        if self.reply.cancelled():
            return
        if self.error:
            self.reply.set_exception(self.error)
        else:
            self.reply.set_result(self.result)


class DatabaseThread(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="tables", daemon=True)
        self.waiting: list[Job] = []
        self.batches: SimpleQueue[tuple[list[Job], Future[None]]] = SimpleQueue()
        self.latest: Future[None] | None = None
        self.failed_at = 0.0

    def add(self, job: Job) -> None:
        if not self.waiting:
            job.reply.get_loop().call_soon(self.take_turn)
        self.waiting.append(job)

    def take_turn(self) -> None:
        is_idle = self.latest is None or self.latest.done()
        batch, self.waiting = self.waiting, []
        done: Future[None] = Future()
        self.latest = done
        self.batches.put((batch, done))

        def settle(*finished: object) -> None:
            for job in batch:
                job.settle()

        with contextlib.suppress(TimeoutError):
            done.result(SECONDS_TO_WAIT if is_idle else 0)
        if done.done():
            settle()
        else:
            asyncio.wrap_future(done).add_done_callback(settle)

    def run(self) -> None:
        while True:
            self.work_through(*self.batches.get())

    def work_through(self, batch: list[Job], done: Future[None]) -> None:
        for job in batch:
            try:
                job.result = self.attempt(job)
            except Exception as error:
                job.error = error
        done.set_result(None)

    def attempt(self, job: Job) -> Any:
        # Those who queued behind a time-out are told now, not after one more each.
        if job.asked_at < self.failed_at:
            raise unavailable()
        try:
            return job.work(*job.arguments)
        except Error as error:
            logger.warning("The database failed: %s", str(error).partition("\n")[0])
            connection.close()  # The next job connects afresh.
            if isinstance(error, OperationalError):
                self.failed_at = time.monotonic()
            raise unavailable() from error


@cache
def thread() -> DatabaseThread:
    started = DatabaseThread()
    started.start()
    return started


async def run(work: Callable[..., Result], *arguments: Any) -> Result:
    job = Job(work, arguments, asyncio.get_running_loop().create_future())
    thread().add(job)
    return await job.reply

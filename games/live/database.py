"""The live layer's own database thread, whose connection stays open between moves."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from functools import cache
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from django.db import Error, OperationalError, connection

from games.refusals import unavailable

logger = logging.getLogger(__name__)
Result = TypeVar("Result")


class Job(NamedTuple):
    work: Callable[..., Any]
    arguments: tuple[Any, ...]
    reply: "asyncio.Future[Any]"
    asked_at: float


class DatabaseThread(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="tables", daemon=True)
        self.jobs: SimpleQueue[Job] = SimpleQueue()
        self.failed_at = 0.0

    def run(self) -> None:
        while True:
            self.answer(self.jobs.get())

    def answer(self, job: Job) -> None:
        result, error = None, None
        try:
            result = self.attempt(job)
        except Exception as raised:
            error = raised
        if not (loop := job.reply.get_loop()).is_closed():
            loop.call_soon_threadsafe(settle, job.reply, result, error)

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


def settle(reply: "asyncio.Future[Any]", result: Any, error: Exception | None) -> None:
    if reply.cancelled():
        return
    if error:
        reply.set_exception(error)
    else:
        reply.set_result(result)


@cache
def thread() -> DatabaseThread:
    started = DatabaseThread()
    started.start()
    return started


async def run(work: Callable[..., Result], *arguments: Any) -> Result:
    reply = asyncio.get_running_loop().create_future()
    thread().jobs.put(Job(work, arguments, reply, time.monotonic()))
    return await reply

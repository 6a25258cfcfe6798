"""A running server's way to the database. Whatever is waiting shares one commit, and one flush."""

import asyncio
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, TypeVar

from django.db import Error, IntegrityError, InterfaceError, OperationalError, connection

from games.storage import store
from guards.refusals import Refusal, server_error, unavailable

logger = logging.getLogger(__name__)
Result = TypeVar("Result")
Work = Callable[[], Any]

# The longest that the event loop stands still for SQLite.
SECONDS_FOR_THE_LOCK, SECONDS_FOR_THE_WORK = 0.001, 0.05
# A group takes in no more slow jobs after this long, so that its moves are soon told.
GROUP_SECONDS = 0.005
OUTAGES = (OperationalError, InterfaceError)

moves_thread, slow_threads = ThreadPoolExecutor(1, "tables"), ThreadPoolExecutor(2, "slow")
following: set[asyncio.Task[None]] = set()


@dataclass
class Job:
    work: Work
    table: str = ""  # The code of the table that it changes, if any.
    asked_at: float = field(default_factory=time.monotonic)
    # What its commit leaves to be done once the players are told, such as counting a match.
    follow_ups: list[Work] = field(default_factory=list)
    reply: "asyncio.Future[None] | None" = None
    result: Any = None
    error: BaseException | None = None

    def attempt(self) -> None:
        store.this_thread.postpone = self.follow_ups.append
        try:
            self.result, self.error = self.work(), None
        except Exception as error:
            self.error = error

    def outcome(self) -> Any:
        if isinstance(self.error, Error):
            raise refusal_for(self.error)
        if self.error:
            raise self.error
        return self.result


class Queue:
    """Jobs gather on the event loop while one group is flushed, and then make up the next."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self.urgent: list[Job] = []
        self.slow: deque[Job] = deque()
        self.is_busy = False
        self.failed_at = 0.0
        # Noted once, since each task that asks Django is given a connection object of its own.
        self.is_sqlite = connection.vendor == "sqlite"
        self.has_the_lock, self.has_worked = False, threading.Event()
        self.news: list[Work] = []

    async def carry(self, job: Job, is_slow: bool) -> None:
        if is_slow and not self.is_sqlite:
            await self.loop.run_in_executor(slow_threads, on_a_slow_thread, job)
            return
        job.reply = self.loop.create_future()
        (self.slow if is_slow else self.urgent).append(job)
        if not self.is_busy:
            self.is_busy = True
            self.loop.call_soon(self.hand_over)
        await job.reply

    def hand_over(self) -> None:
        """The loop waits for the work, since two threads that share the GIL waste it. It does not
        wait for the flush, or for another writer."""
        # Every worker locks its tables first, and in one order, so that two cannot deadlock.
        group = sorted(self.urgent, key=lambda job: (not job.table, job.table))
        self.urgent = []
        self.has_the_lock = False
        self.has_worked.clear()
        if self.slow:
            group.append(self.slow.popleft())
        done = moves_thread.submit(self.carry_out, group)
        done.add_done_callback(partial(self.report, group))
        # PostgreSQL is waited for over a network, and the loop can use that time.
        if self.is_sqlite and not self.has_worked.wait(SECONDS_FOR_THE_LOCK) and self.has_the_lock:
            self.has_worked.wait(SECONDS_FOR_THE_WORK)

    def report(self, group: list[Job], done: "Future[None]") -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self.loop.call_soon_threadsafe(self.answer, group, done.exception())

    def answer(self, group: list[Job], fault: BaseException | None) -> None:
        news, self.news = self.news, []
        for pass_on in news:
            try:
                pass_on()
            except Exception:
                logger.exception("Could not pass on a change")
        for job in group:
            job.error = fault or job.error
            if job.reply and not job.reply.cancelled():
                job.reply.set_result(None)
        self.is_busy = bool(self.urgent or self.slow)
        if self.is_busy:
            self.hand_over()  # At once, so that it is flushed while the last group is drawn.

    def carry_out(self, group: list[Job]) -> None:
        store.this_thread.news = self.news
        try:
            # To PostgreSQL, a lone move is one round trip, and a transaction would be four.
            is_lone = len(group) == 1 and not self.is_sqlite
            if is_lone or any(job.asked_at <= self.failed_at for job in group):
                self.commit_each(group)
            else:
                self.commit_together(group)
        finally:
            self.has_worked.set()

    def commit_together(self, group: list[Job]) -> None:
        try:
            try:
                self.attempt_all(group, store.writing_moves_together)
            except store.LostRaceError:
                # Another process changed a table first. Now each move finds that out for itself.
                self.attempt_all(group, nullcontext)
        except Error as error:
            connection.close()  # The next job connects afresh.
            # Nothing is stored, so each job is tried again alone. One that timed out is not.
            others = [j for j in group if not (j.error is error and isinstance(error, OUTAGES))]
            if isinstance(error, OUTAGES) and len(others) == len(group):
                # The commit itself failed, and may have gone through all the same.
                logger.warning("The database failed: %s", str(error).partition("\n")[0])
                self.failed_at = time.monotonic()
            self.commit_each(others)

    def attempt_all(
        self, group: list[Job], manner: Callable[[], AbstractContextManager[None]]
    ) -> None:
        with store.one_commit():
            self.has_the_lock = True
            with manner():
                for job in self.topped_up(group):
                    job.attempt()
                    if isinstance(job.error, Error):
                        raise job.error
            self.has_worked.set()

    def topped_up(self, group: list[Job]) -> Iterator[Job]:
        ends_at = time.monotonic() + GROUP_SECONDS
        yield from group
        while self.slow and time.monotonic() < ends_at:
            group.append(self.slow.popleft())
            yield group[-1]

    def commit_each(self, jobs: list[Job]) -> None:
        """So that a job that fails takes no other with it."""
        for job in jobs:
            if job.asked_at <= self.failed_at:
                # Those who queued behind a time-out are told now, not after one more each.
                job.error = unavailable()
                continue
            job.attempt()
            if isinstance(job.error, Error):
                connection.close()
            if isinstance(job.error, OUTAGES):
                self.failed_at = time.monotonic()


def refusal_for(error: Exception) -> Refusal:
    if isinstance(error, IntegrityError):
        logger.error("A constraint failed", exc_info=error)
        return server_error()
    logger.warning("The database failed: %s", str(error).partition("\n")[0])
    return unavailable()


def on_a_slow_thread(job: Job) -> None:
    job.attempt()
    if job.error or connection.vendor == "postgresql":
        connection.close()  # Back to the pool.


queue_of = lru_cache(maxsize=1)(Queue)
# The event loop of the server, if this process is one.
server_loop: asyncio.AbstractEventLoop | None = None


async def run(
    work: Callable[..., Result], *arguments: Any, table: str = "", is_slow: bool = False
) -> Result:
    """Returns once all that `work` wrote is on the disk. After a fault, it may be run again."""
    job, loop = Job(partial(work, *arguments), table), asyncio.get_running_loop()
    await queue_of(loop).carry(job, is_slow)
    for follow_up in job.follow_ups:
        following.add(task := loop.create_task(run_unattended(follow_up)))
        task.add_done_callback(following.discard)
    return job.outcome()


async def run_slow(work: Callable[..., Result], *arguments: Any) -> Result:
    """For a deal, a new socket, and all else that a move should not queue behind."""
    return await run(work, *arguments, is_slow=True)


async def read(work: Callable[..., Result], *arguments: Any) -> Result:
    """For what writes nothing, and so need not take its turn with the moves."""
    job = Job(partial(work, *arguments))
    await asyncio.get_running_loop().run_in_executor(slow_threads, on_a_slow_thread, job)
    return job.outcome()


async def run_unattended(work: Work) -> None:
    try:
        await run_slow(work)
    except Refusal:
        pass  # Its cause has been logged.
    except Exception:
        logger.exception("Could not follow up a move")


def tell(loop: asyncio.AbstractEventLoop, news: Work) -> None:
    """Runs `news` on the event loop. A group's news waits for its end, and wakes the loop once."""
    if store.this_thread.news is None:
        loop.call_soon_threadsafe(news)
    else:
        store.this_thread.news.append(news)


def is_a_request() -> bool:
    """Whether this is a server, on a thread that does not carry out jobs."""
    return server_loop is not None and store.this_thread.postpone is None


def sharing_a_commit(work: Callable[..., Result], *arguments: Any, is_slow: bool = False) -> Result:
    """As `run`, for a request's thread. PostgreSQL shares flushes between connections by itself."""
    loop = server_loop
    if not (loop and is_a_request()) or connection.vendor != "sqlite" or connection.in_atomic_block:
        return work(*arguments)
    job = Job(partial(work, *arguments))
    wait_for(queue_of(loop).carry(job, is_slow), loop)
    for follow_up in job.follow_ups:  # Waited for, since a program may ask for its stats next.
        wait_for(run_unattended(follow_up), loop)
    return job.outcome()


def wait_for(work: Coroutine[Any, Any, None], loop: asyncio.AbstractEventLoop) -> None:
    running = asyncio.run_coroutine_threadsafe(work, loop)
    while not wait([running], timeout=1).done:
        if not loop.is_running():  # Or this thread would keep a stopped server from exiting.
            raise unavailable()
    running.result()

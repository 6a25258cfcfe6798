"""Django's ASGI handler, with one hop between threads for a whole request.

Its own hops twice for each middleware, and starts a thread and a connection for every request.
No view here is asynchronous, so that buys nothing.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from functools import partial
from typing import IO, Any

from asgiref.sync import ThreadSensitiveContext
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.db import connection
from django.http import HttpResponseBase
from django.urls import set_script_prefix

# Each keeps its connection to SQLite. Any request beyond these gets a thread for itself.
KEPT_THREADS = 32
# Many threads at work would leave the moves little of the GIL, so reads take turns. One that is
# slow carries on out of turn, and none waits for long.
READS_AT_ONCE, TURN_SECONDS, SECONDS_TO_WAIT = 2, 0.05, 1


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads, self.busy = ThreadPoolExecutor(KEPT_THREADS, "requests"), 0
        self.turns = asyncio.Semaphore(READS_AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """A request that has arrived is carried out, even if a second tap hangs up on it."""
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            has_turn = scope["method"] == "GET" and await self.take_a_turn()
            replying = asyncio.create_task(self.on_a_thread(scope, body))
            try:
                await asyncio.wait([replying], timeout=TURN_SECONDS)
            finally:
                if has_turn:
                    self.turns.release()
            response = await replying
        if response.streaming:
            await self.stream(response, receive, send)
        else:
            await self.send_response(response, send)

    async def take_a_turn(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_TO_WAIT):
                return await self.turns.acquire()
        return False

    async def on_a_thread(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        is_kept = self.busy < KEPT_THREADS
        threads = self.threads if is_kept else ThreadPoolExecutor(1)
        # In an empty context, so that no request inherits another's language or time zone.
        work = partial(Context().run, self.respond, scope, body, is_kept)
        self.busy += is_kept
        try:
            return await asyncio.get_running_loop().run_in_executor(threads, work)
        finally:
            self.busy -= is_kept
            if not is_kept:
                threads.shutdown(wait=False)

    def respond(self, scope: Any, body: IO[bytes], is_kept: bool) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        response.close()  # An asynchronous stream can still be read after this.
        if not is_kept:
            connection.close()
        return response

    async def stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        """Until the end, or until the client hangs up."""
        async with ThreadSensitiveContext():
            sending = asyncio.create_task(self.send_response(response, send))
            hanging_up = asyncio.create_task(receive())
            try:
                await asyncio.wait([sending, hanging_up], return_when=asyncio.FIRST_COMPLETED)
            finally:
                sending.cancel()
                hanging_up.cancel()
            with suppress(asyncio.CancelledError):
                await sending

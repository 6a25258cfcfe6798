"""Uvicorn, set up to behave as Daphne does."""

import asyncio
import contextlib
import logging
import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request
from websockets.protocol import State

from config.server.running import BACKLOG, MAX_FRAME_BYTES, PING_SECONDS, PONG_SECONDS, Listener
from config.server.sockets import Link, may_compress

logger = logging.getLogger(__name__)

# Or running out of open files would keep the process busy.
SECONDS_AFTER_A_FAILURE = 0.02


class CompressedSocket(WebSocketsSansIOProtocol):
    def handle_connect(self, event: Request) -> None:
        path, _mark, query = event.path.partition("?")
        if not may_compress(path, query):
            self.conn.available_extensions = []
        super().handle_connect(event)


class TimedSocket(CompressedSocket):
    def handle_connect(self, event: Request) -> None:
        self.link = Link()
        super().handle_connect(event)

    async def run_asgi(self) -> None:
        self.scope["link"] = self.link.facts  # type: ignore[typeddict-unknown-key]
        await super().run_asgi()

    def start_keepalive(self) -> None:
        self.send_keepalive_ping()  # At once. Its answer starts the usual round.

    def send_keepalive_ping(self) -> None:
        self.link.note_ping()
        super().send_keepalive_ping()

    def handle_pong(self, event: Frame) -> None:
        self.link.note_pong()
        super().handle_pong(event)


class EagerSocket(TimedSocket):
    def start_keepalive(self) -> None:
        super().start_keepalive()
        self.link.offer(self.write_at_once)

    def pause_writing(self) -> None:
        super().pause_writing()
        self.link.offer(None)

    def resume_writing(self) -> None:
        super().resume_writing()
        self.link.offer(self.write_at_once)

    def write_at_once(self, text: bytes) -> None:
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.conn.send_text(text)
            self.transport.write(b"".join(self.conn.data_to_send()))


class Server(uvicorn.Server):
    """Accepts by itself. On Windows, asyncio closes the listener if a client resets meanwhile."""

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        self.accepting = [asyncio.create_task(self.accept(each)) for each in sockets or []]

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self.accepting:
            task.cancel()
        await asyncio.wait(self.accepting)
        await super().shutdown(sockets)

    async def accept(self, listening: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        listening.setblocking(False)
        while True:
            try:
                client, _address = await loop.sock_accept(listening)
                # asyncio sets this only on a socket that was made with TCP's number.
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                await loop.connect_accepted_socket(self.new_protocol, client)
            except OSError as error:
                logger.info("A connection was not accepted: %s", error)
                await asyncio.sleep(SECONDS_AFTER_A_FAILURE)

    def new_protocol(self) -> Any:
        protocol: Any = self.config.http_protocol_class
        return protocol(config=self.config, server_state=self.server_state, app_state={})


def run(application: Any, listener: Listener, ready: Callable[[], None]) -> None:
    config = uvicorn.Config(
        application,
        backlog=BACKLOG,
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,  # The application sees to them.
        timeout_graceful_shutdown=5,
        ws=EagerSocket,
        ws_max_size=MAX_FRAME_BYTES,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PONG_SECONDS,
    )
    if isinstance(listener, int):
        listening = socket.socket(fileno=listener)
    else:
        listening = socket.create_server(listener, backlog=BACKLOG)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Uvicorn closes a socket only once it has been read to the end, which may be never.
        patience = (PING_SECONDS + PONG_SECONDS) * 1000
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, patience)
    ready()
    with contextlib.suppress(KeyboardInterrupt):
        Server(config).run([listening])

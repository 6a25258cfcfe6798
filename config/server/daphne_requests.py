"""Daphne holds a whole body before it calls us, and a whole reply after. This bounds both."""

import asyncio
from tempfile import SpooledTemporaryFile
from typing import Any
from urllib.parse import unquote

from daphne.http_protocol import WebRequest

from config.http import bodies
from config.http.cookies import read_own_cookies
from guards.uploads import MAX_ADMIN_FORM_BYTES


class BoundedRequest(WebRequest):
    def __init__(self, *arguments: Any) -> None:
        # Twisted would parse a form on the event loop, for nobody to read.
        super().__init__(*arguments, parsePOSTFormSubmission=False)
        self.route, self.size = "", 0
        self.has_room = asyncio.Event()
        self.has_room.set()

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        """The headers are in."""
        self.route = unquote(self.channel._path.partition(b"?")[0].decode("latin-1"))
        self.length, self.limit = length, bodies.anyones_limit(self.route)
        self.content = SpooledTemporaryFile(MAX_ADMIN_FORM_BYTES)  # noqa: SIM115
        self.asking: asyncio.Future[None] | None = None
        if bodies.depends_on_sender(self.route, length):
            self.transport.pauseProducing()
            self.asking = asyncio.ensure_future(self.find_limit(self.transport))

    async def find_limit(self, transport: Any) -> None:
        try:
            self.limit = await bodies.senders_limit(self.scope())
        finally:
            self.asking = None
            transport.resumeProducing()

    def scope(self) -> bodies.Scope:
        raw = self.requestHeaders.getAllRawHeaders()
        headers = [(name.lower(), value) for name, values in raw for value in values]
        scope = {"method": "POST", "path": self.route, "headers": headers}
        read_own_cookies(scope)
        return scope

    def is_too_large(self) -> bool:
        # While the limit is being found, nothing arrives but what came with the headers.
        return max(self.size, 0 if self.asking else self.length or 0) > self.limit

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        """The excess is read and dropped, since a browser hears no reply until it has sent all."""
        self.size += len(data)
        if self.is_too_large():
            self.content.truncate(0)
        else:
            self.content.write(data)

    def process(self) -> Any:
        if not self.is_too_large():
            done = super().process()
            if self.transport is None and self.channel:
                self.channel.requests.clear()  # It has become a socket, which would keep all this.
            return done
        for message in bodies.too_large(self.scope(), self.limit):
            self.handle_reply(message)
        return None

    def basic_error(self, status: int, status_text: bytes, body: str) -> None:
        if self._response_started:  # Daphne would raise, and stop clearing up after requests.
            self.transport.abortConnection()
        else:
            super().basic_error(status, status_text, body)

    async def wait_for_the_reader(self) -> None:
        """Daphne would keep in memory all of a streamed reply that has not been read yet."""
        channel = self.channel
        if channel is None or not channel._waitingForTransport:
            return
        self.has_room.clear()
        channel.registerProducer(self, streaming=True)
        try:
            await asyncio.wait_for(self.has_room.wait(), bodies.PATIENCE_SECONDS)
        except TimeoutError:
            self.transport.abortConnection()
        finally:
            channel.unregisterProducer()

    def pauseProducing(self) -> None:  # noqa: N802
        self.has_room.clear()

    def resumeProducing(self) -> None:  # noqa: N802
        self.has_room.set()

    stopProducing = resumeProducing  # noqa: N815

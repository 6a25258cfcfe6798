"""Daphne, with bounds on what one client can make it hold."""

import zlib
from collections.abc import Callable
from typing import Any

from daphne.server import Server  # isort: skip
from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne import http_protocol

from config.server.daphne_frames import QuickFrames
from config.server.daphne_requests import BoundedRequest
from config.server.running import BACKLOG, MAX_FRAME_BYTES, PING_SECONDS, PONG_SECONDS, Listener
from config.server.sockets import DEFLATE_LEVEL, MEMORY_LEVEL, WINDOW_BITS, Link, may_compress

# What a client sends is short, so it needs only a small window.
CLIENT_WINDOW_BITS = 10
# Deflate packs at most 1,032 to 1, so a piece of this size unpacks to about the limit.
PIECE_BYTES = 256
LAST_DATA_OPCODE = 7


def accept_deflate(offers: list[Any]) -> PerMessageDeflateOfferAccept | None:
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            return PerMessageDeflateOfferAccept(
                offer,
                request_no_context_takeover=True,  # So nothing is kept to unpack the next message.
                request_max_window_bits=CLIENT_WINDOW_BITS if offer.accept_max_window_bits else 0,
                window_bits=min(offer.request_max_window_bits or WINDOW_BITS, WINDOW_BITS),
                mem_level=MEMORY_LEVEL,
            )
    return None


class CompressedSocket(QuickFrames):
    def onConnect(self, request: Any) -> Any:  # noqa: N802
        if may_compress(request.path, self.http_request_uri.partition("?")[2]):
            self.perMessageCompressionAccept = accept_deflate
        return super().onConnect(request)

    def onOpen(self) -> None:  # noqa: N802
        if deflate := self._perMessageCompress:  # Autobahn has no option for the level.
            window = -deflate.server_max_window_bits
            deflate._compressor = zlib.compressobj(
                DEFLATE_LEVEL, wbits=window, memLevel=MEMORY_LEVEL
            )
        super().onOpen()

    def onMessageBegin(self, is_binary: bool) -> None:  # noqa: N802
        super().onMessageBegin(is_binary)
        self.unpacked = 0

    def onFrameData(self, payload: bytes) -> Any:  # noqa: N802
        """The Autobahn that Macs get holds a message to the limit only while it is packed."""
        if self.current_frame.opcode > LAST_DATA_OPCODE or not self._isMessageCompressed:
            return super().onFrameData(payload)
        for start in range(0, len(payload), PIECE_BYTES):
            if (
                super().onFrameData(payload[start : start + PIECE_BYTES]) is False
                or self.failedByMe
            ):
                return False
        return None

    def onMessageEnd(self) -> None:  # noqa: N802
        if self._perMessageCompress:
            self._perMessageCompress._decompressor = None  # The next message gets a new one anyway.
        super().onMessageEnd()

    def onMessageFrameData(self, payload: bytes) -> None:  # noqa: N802
        self.unpacked += len(payload)
        if self.unpacked > MAX_FRAME_BYTES:
            self._fail_connection(self.CLOSE_STATUS_CODE_MESSAGE_TOO_BIG, "message too big")
        super().onMessageFrameData(payload)


class TimedSocket(CompressedSocket):
    def onConnect(self, request: Any) -> Any:  # noqa: N802
        self.link = Link()
        return super().onConnect(request)

    def onOpen(self) -> None:  # noqa: N802
        super().onOpen()
        self.link.offer(self.write_at_once)
        self.sendPing()

    def sendPing(self, payload: bytes | None = None) -> None:  # noqa: N802
        self.link.note_ping()
        super().sendPing(payload)

    def onPong(self, payload: bytes) -> None:  # noqa: N802
        self.link.note_pong()


class PatientServer(Server):
    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, TimedSocket):
            scope["link"] = protocol.link.facts
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.wait_for_the_reader()


def run(application: Any, listener: Listener, ready: Callable[[], None]) -> None:
    def finish_setting_up() -> None:
        server.ws_factory.protocol = TimedSocket
        # Daphne pings only quiet clients, so one that talks and never reads would stay for ever.
        server.ws_factory.setProtocolOptions(
            autoPingInterval=PING_SECONDS, autoPingRestartOnAnyTraffic=False, allowNullOrigin=True
        )
        ready()

    http_protocol.WebRequest = BoundedRequest
    if isinstance(listener, int):
        endpoint = f"fd:fileno={listener}"
    else:
        endpoint = f"tcp:port={listener[1]}:interface={listener[0]}:backlog={BACKLOG}"
    server = PatientServer(
        application,
        endpoints=[endpoint],
        ready_callable=finish_setting_up,
        ping_interval=float("inf"),
        ping_timeout=PONG_SECONDS,
        # A form is finished even if its browser has gone, and an import takes a while.
        application_close_timeout=120,
        websocket_timeout=-1,
        websocket_handshake_timeout=20,
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
    )
    server.run()

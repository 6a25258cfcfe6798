"""However a client frames a message, Daphne's short cut and Autobahn read it alike."""

import socket
from contextlib import suppress

import pytest
from websockets.client import ClientProtocol
from websockets.extensions.permessage_deflate import enable_client_permessage_deflate
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tests.games.programs import Program
from tests.server import Server

UNKNOWN = b'{"type": "caf\xc3\xa9"}'


class Page:
    """A page's socket, whose bytes the test sends as it likes."""

    def __init__(self, server, code, is_compressed):
        self.protocol = ClientProtocol(
            parse_uri(f"ws://localhost:{server.port}/ws/tables/{code}/"),
            origin=server.url,
            extensions=enable_client_permessage_deflate(None) if is_compressed else None,
        )
        self.line, self.unread = socket.create_connection(("localhost", server.port), 20), []
        self.line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.protocol.send_request(self.protocol.connect())
        self.line.sendall(b"".join(self.protocol.data_to_send()))
        assert b"Rami" in self.next_frame().data
        assert bool(self.protocol.extensions) == is_compressed

    def framed(self, data, opcode=Opcode.TEXT, fin=True, mask=True):
        return Frame(opcode, data, fin).serialize(mask=mask, extensions=self.protocol.extensions)

    def next_frame(self):
        """None once the server has hung up."""
        while not self.unread:
            data = b""
            with suppress(ConnectionResetError):
                data = self.line.recv(65536)
            if not data:
                return None
            self.protocol.receive_data(data)
            frames = (event for event in self.protocol.events_received() if type(event) is Frame)
            self.unread += [frame for frame in frames if frame.opcode == Opcode.TEXT]
            if self.protocol.close_rcvd:
                return None
        return self.unread.pop(0)

    def is_refused(self):
        return "café" in bytes(self.next_frame().data).decode()


@pytest.fixture
def table(new_data):
    with Server(new_data, "--server", "daphne") as server:
        yield server, Program(server, "Rami").host("ohshit").code
        assert "Traceback" not in server.log.read_text()


def test_every_way_of_framing_is_read_and_an_unsound_frame_ends_the_socket(table):
    for is_compressed in (True, False):
        page = Page(*table, is_compressed)
        with page.line:
            for padding in (0, 125 - len(UNKNOWN), 126 - len(UNKNOWN), 0):
                page.line.sendall(page.framed(UNKNOWN + b" " * padding))
                assert page.is_refused()

            page.line.sendall(page.framed(UNKNOWN) + page.framed(UNKNOWN))
            assert [page.is_refused(), page.is_refused()] == [True, True]

            # The answer shows that the server has read the start of the second frame alone.
            first, second = page.framed(UNKNOWN), page.framed(UNKNOWN)
            for piece in (first + second[:9], second[9:]):
                page.line.sendall(piece)
                assert page.is_refused()

            page.line.sendall(page.framed(UNKNOWN[:14], fin=False))
            page.line.sendall(page.framed(UNKNOWN[14:], Opcode.CONT))
            assert page.is_refused()

        for data, mask in ((b"\xff", True), (UNKNOWN, False)):
            page = Page(*table, is_compressed)
            with page.line:
                page.line.sendall(page.framed(data, mask=mask))
                assert page.next_frame() is None

"""A short cut through Autobahn, which makes some forty calls for each message of a socket.

Nearly every message is one small frame of text. Anything else goes the usual way.
"""

import struct
import zlib

from daphne import ws_protocol
from websockets.frames import apply_mask

# A frame's first byte, for a whole message of text (RFC 6455, 5.2), and for one that is compressed.
TEXT, COMPRESSED_TEXT = 0x81, 0xC1
# Its second byte holds a short length, and says that a client has masked it.
LONGEST_SHORT, TWO_BYTES_OF_LENGTH, MASKED = 125, 126, 0x80
MASK_AT, PAYLOAD_AT = 2, 6
# Even if a message this long grows in packing, two bytes can hold its length.
LONGEST_AT_ONCE = 60_000
# What deflate leaves off the end of each message (RFC 7692, 7.2.1).
TAIL = b"\x00\x00\xff\xff"


class QuickFrames(ws_protocol.WebSocketProtocol):
    def write_at_once(self, text: bytes) -> None:
        if self.state != self.STATE_OPEN:
            return
        if len(text) > LONGEST_AT_ONCE:
            self.sendMessage(text)
            return
        first = TEXT
        if deflate := self._perMessageCompress:
            deflate.start_compress_message()
            text = deflate.compress_message_data(text) + deflate.end_compress_message()
            first = COMPRESSED_TEXT
        if len(text) > LONGEST_SHORT:
            self.sendData(struct.pack("!BBH", first, TWO_BYTES_OF_LENGTH, len(text)) + text)
        else:
            self.sendData(struct.pack("!BB", first, len(text)) + text)

    def sendData(self, data: bytes, *arguments: object) -> None:  # noqa: N802
        """Twisted waits to be told that it may write, at two more system calls a message."""
        transport = self.transport
        if transport.connected and not (transport.dataBuffer or transport._tempDataLen):
            sent = transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            super().sendData(data, *arguments)

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        if (text := self.whole_message(data)) is None:
            self._dataReceived(data)
        elif not self.muted:
            self.application_queue.put_nowait({"type": "websocket.receive", "text": text})

    def whole_message(self, data: bytes) -> str | None:
        """None unless the data is one short frame of sound text. It changes nothing either way."""
        length = len(data) - PAYLOAD_AT
        if not 0 <= length <= LONGEST_SHORT or data[1] != MASKED | length:
            return None
        if self.state != self.STATE_OPEN or self.data or self.current_frame or self.inside_message:
            return None
        payload = apply_mask(data[PAYLOAD_AT:], data[MASK_AT:PAYLOAD_AT])
        try:
            if data[0] == COMPRESSED_TEXT and self._perMessageCompress:
                # Each message is packed alone, and one this short cannot unpack to the limit.
                return zlib.decompressobj(-zlib.MAX_WBITS).decompress(payload + TAIL).decode()
            return payload.decode() if data[0] == TEXT else None
        except (zlib.error, UnicodeError):
            return None

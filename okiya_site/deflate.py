"""Compression on Daphne's sockets (permessage-deflate, RFC 7692), which Daphne itself leaves off.

Each message is compressed alone. A compressor that remembered earlier ones would cost every socket
up to 260 kB, and a frame already leaves out what its page has.
"""

import zlib
from functools import lru_cache
from typing import Any

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.ws_protocol import WebSocketProtocol

SHORTEST = 200  # bytes that are worth compressing
COMPRESSED = 0b100  # in a frame's reserved bits


@lru_cache(maxsize=4)  # a match's spectators are sent the same message, one after another
def deflated(payload: bytes, window_bits: int) -> bytes:
    compressor = zlib.compressobj(zlib.Z_BEST_SPEED, wbits=-window_bits)
    flushed = compressor.compress(payload) + compressor.flush(zlib.Z_SYNC_FLUSH)
    return flushed[:-4]  # the receiver puts these four bytes back


class DeflatingProtocol(WebSocketProtocol):  # type: ignore[misc]
    most_inflated: int  # the connection is dropped when a message inflates past this many bytes

    @classmethod  # autobahn logs this setting before the protocol can describe itself
    def perMessageCompressionAccept(cls, offers: list[Any]) -> Any:  # noqa: N802
        for offer in offers:
            if isinstance(offer, PerMessageDeflateOffer):
                return PerMessageDeflateOfferAccept(  # type: ignore[no-untyped-call]
                    offer, request_no_context_takeover=True, max_message_size=cls.most_inflated
                )
        return None

    def sendMessage(self, payload: bytes, isBinary: bool = False) -> None:  # noqa: N802, N803
        """autobahn would keep its compressor between messages, and cannot use the fastest level."""
        extension = self._perMessageCompress
        if extension and len(payload) >= SHORTEST and self.state == self.STATE_OPEN:
            opcode = self.MESSAGE_TYPE_BINARY if isBinary else self.MESSAGE_TYPE_TEXT
            payload = deflated(payload, extension.server_max_window_bits)
            self.sendFrame(opcode=opcode, payload=payload, rsv=COMPRESSED)
        else:
            super().sendMessage(payload, isBinary, doNotCompress=True)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:  # noqa: N802, N803
        if self._perMessageCompress:
            # autobahn would keep these 40 kB until the next message, and then make new ones.
            self._perMessageCompress._decompressor = None
        super().onMessage(payload, isBinary)

"""permessage-deflate on the site's sockets."""

import zlib

import pytest
from autobahn.websocket.compress import PerMessageDeflate
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.extensions.permessage_deflate import PerMessageDeflate as Deflate

from okiya_site.limits.sockets import LimitedProtocol
from tests import factories
from tests.live.visitor import Socket


def test_frames_are_compressed_for_those_who_ask_and_read_the_same(site, monkeypatch):
    page = factories.match(factories.person(), factories.person(), "c4").get_absolute_url()
    with Socket(site.url, page, compression=None) as plain:
        html = plain.frame().html
        assert not plain.raw.protocol.extensions

    received, decode = [], Deflate.decode
    monkeypatch.setattr(
        Deflate,
        "decode",
        lambda self, frame, **limit: received.append(frame) or decode(self, frame, **limit),
    )
    for window_bits in None, 9:
        offer = ClientPerMessageDeflateFactory(server_max_window_bits=window_bits)
        with Socket(site.url, page, extensions=[offer]) as socket:
            assert len(socket.frame().html) == len(html)
            assert len(received[-1].data) < len(html) / 2
            for _ in range(2):  # the second is read by a new decompressor
                socket.send("ping")
                socket.next("pong")


@pytest.mark.parametrize(("length", "code"), [(2000, 4413), (500_000, 1006)])
def test_the_limit_is_on_what_a_message_inflates_to(site, length, code):
    with Socket(site.url, "/") as socket:
        socket.send("ping", padding=" " * length)  # under 1,024 bytes on the wire
        with pytest.raises(ConnectionClosed):
            socket.next("pong")
    assert socket.raw.close_code == code


def test_an_idle_socket_holds_no_decompressor():
    protocol = LimitedProtocol()
    protocol.muted, protocol.client_addr = True, None
    protocol._perMessageCompress = extension = PerMessageDeflate(True, True, True, 0, 0, None)

    def holds_one():
        return type(zlib.decompressobj()) in map(type, vars(extension).values())

    extension.start_decompress_message()
    assert holds_one()
    protocol.onMessage(b"{}", False)
    assert not holds_one()

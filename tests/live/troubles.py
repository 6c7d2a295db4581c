"""Real troubles for a server that a test has started.

Run as a module, this is `okiya` with two signals more: one freezes its event loop, and the other
sets its clock, and nobody else's.
"""

import resource
import runpy
import signal
import socket
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
import time_machine

from tests import servers


class Troubled(servers.Web):
    def __init__(self, folder, **options):
        self._order = folder / "order"
        super().__init__("-m", __name__, str(self._order), "serve", "--port", "{port}", **options)

    def _tell(self, signal_number, text=""):
        self._order.write_text(text)
        self.process.send_signal(signal_number)
        servers.eventually(lambda: not self._order.exists())

    @contextmanager
    def frozen(self):
        """Its threads run on, as they do while the loop is busy with one large request."""
        self._tell(signal.SIGUSR1)
        try:
            yield
        finally:
            self._order.touch()
            servers.eventually(lambda: not self._order.exists())

    def step_clock(self, by):
        self._tell(signal.SIGUSR2, str(by.total_seconds()))


@contextmanager
def full_disk(server):
    """No file can be written. The operating system refuses, as it does when there is no room."""
    with _limit(server, resource.RLIMIT_FSIZE, 0):
        yield


@contextmanager
def too_many_sockets(server):
    allowed = len([*Path(f"/proc/{server.process.pid}/fd").glob("*")]) + 20
    with _limit(server, resource.RLIMIT_NOFILE, allowed), ExitStack() as sockets:
        for _ in range(40):
            sockets.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        yield


@contextmanager
def _limit(server, kind, soft):
    if not hasattr(resource, "prlimit"):
        pytest.skip("only Linux sets the limits of a running process")
    before = resource.prlimit(server.process.pid, kind)
    resource.prlimit(server.process.pid, kind, (soft, before[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, kind, before)


def _serve(order):
    traveller = time_machine.travel(0).start()
    traveller.shift(-time.time() + time_machine.escape_hatch.time.time())  # to the true time

    def freeze(*_):  # a signal's handler runs on the main thread, which is the loop's
        order.unlink()
        while not order.exists():
            time.sleep(0.05)
        order.unlink()

    def step_clock(*_):
        traveller.shift(float(order.read_text()))
        order.unlink()

    signal.signal(signal.SIGUSR1, freeze)
    signal.signal(signal.SIGUSR2, step_clock)
    runpy.run_module("okiya_site", run_name="__main__")


if __name__ == "__main__":
    _serve(Path(sys.argv.pop(1)))

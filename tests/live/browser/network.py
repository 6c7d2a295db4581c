"""A bad network between one browser and the site: a TCP proxy on loopback."""

import socket
import threading
import time
from contextlib import contextmanager, suppress


class Network:
    def __init__(self, site_port):
        self.delay = 0  # in seconds, each way
        self.carries_websockets = True
        self._site_port = site_port
        self._refusal = None
        self._websockets = {}  # the path of each that is open, by the browser's end of it
        self._flowing = threading.Event()
        self._flowing.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exception):
        _hang_up(self._listener)
        self._listener.close()

    @property
    def websockets(self):
        return list(self._websockets.values())

    @contextmanager
    def stalled(self):
        """Nothing is closed and nothing is lost, but nothing arrives until this is left."""
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    @contextmanager
    def cut(self, answer=b""):
        """Each request is hung up on, after this answer if there is one."""
        self._refusal = answer
        try:
            yield
        finally:
            self._refusal = None

    def close_websockets(self, code):
        """As the server would, with a closing frame."""
        for browser in list(self._websockets):
            browser.sendall(b"\x88\x02" + code.to_bytes(2))

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                threading.Thread(target=self._connect, args=[browser], daemon=True).start()

    def _connect(self, browser):
        with suppress(OSError), browser, socket.socket() as site:
            request = browser.recv(1024, socket.MSG_PEEK)
            if request.startswith(b"GET /ws/") and not self.carries_websockets:
                return
            site.connect(("127.0.0.1", self._site_port))
            if request.startswith(b"GET /ws/"):
                self._websockets[browser] = request.split()[1].decode()
            answers = threading.Thread(target=self._carry, args=[site, browser], daemon=True)
            answers.start()
            self._carry(browser, site)
            answers.join()
            self._websockets.pop(browser, None)

    def _carry(self, source, target):
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(1 << 20):
                if data.startswith(b"GET ") and (refusal := self._refusal) is not None:
                    source.sendall(refusal)
                    _hang_up(source)
                    break
                time.sleep(self.delay)
                self._flowing.wait()
                target.sendall(data)
        self._flowing.wait()
        _hang_up(target)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

from tests import servers
from tests.live.visitor import Visitor


def status_when_stopped_while_busy(web):
    def browse():
        with suppress(OSError, HTTPException):
            while True:
                pages.append(Visitor(web.url).get("/ladder/"))

    pages = []
    with ThreadPoolExecutor(8) as threads:
        try:
            for _ in range(8):
                threads.submit(browse)
            servers.eventually(lambda: len(pages) > 20)
            return web.stop()
        finally:
            web.kill()  # or a failure would leave the threads browsing


def test_a_busy_server_ends_when_asked(transactional_db):
    with servers.embedded() as web:
        assert status_when_stopped_while_busy(web) == 0

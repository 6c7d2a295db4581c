from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import pytest

from tests import servers
from tests.live.visitor import Visitor


def daphne():
    return servers.Web("-m", "daphne", "--port", "{port}", "okiya_site.asgi:application")


@pytest.mark.parametrize("server", [daphne, servers.embedded])
def test_a_busy_web_process_ends_when_asked(transactional_db, server):
    def browse():
        with suppress(OSError, HTTPException):
            while True:
                pages.append(Visitor(web.url).get("/ladder/"))

    pages = []
    with ThreadPoolExecutor(8) as threads, server() as web:
        for _ in range(8):
            threads.submit(browse)
        servers.eventually(lambda: len(pages) > 20)
        assert web.stop() == 0

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from django.db import connections

from okiya_site.common import threads


@contextmanager
def sockets_borrow_the_connection(monkeypatch):
    """So that sockets see what the test has not committed."""
    shared = connections["default"]
    shared.inc_thread_sharing()
    with ThreadPoolExecutor(1, "", connections.__setitem__, ("default", shared)) as executor:
        monkeypatch.setattr(threads, "_brief", executor)
        monkeypatch.setattr(threads, "_long", executor)
        monkeypatch.setattr(threads, "_IS_POOLED", False)
        monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
        yield
    shared.dec_thread_sharing()

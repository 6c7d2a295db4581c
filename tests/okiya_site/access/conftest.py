from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
import time_machine
from django.db import connections, transaction

from games.matches import outages
from okiya_site.common import threads
from tests.okiya_site.access.scene import Scene


@pytest.fixture(scope="module")
def _built_scene(django_db_setup, django_db_blocker):
    noon = datetime(2030, 1, 15, 12, tzinfo=UTC)
    with django_db_blocker.unblock(), time_machine.travel(noon, tick=False), transaction.atomic():
        outages.beat()
        yield Scene()
        transaction.set_rollback(True)


@pytest.fixture
def scene(_built_scene, db, monkeypatch, settings):
    """It is never committed, so the sockets' thread borrows the test's connection."""
    settings.SENDS_MAIL = True
    shared = connections["default"]
    shared.inc_thread_sharing()
    with ThreadPoolExecutor(1, "", connections.__setitem__, ("default", shared)) as executor:
        monkeypatch.setattr(threads, "_brief", executor)
        monkeypatch.setattr(threads, "_long", executor)
        monkeypatch.setattr(threads, "_IS_POOLED", False)
        monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
        yield _built_scene
    shared.dec_thread_sharing()

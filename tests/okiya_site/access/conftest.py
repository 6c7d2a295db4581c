from datetime import UTC, datetime

import pytest
import time_machine
from django.db import transaction

from games.matches import outages
from tests.borrowing import sockets_borrow_the_connection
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
    with sockets_borrow_the_connection(monkeypatch):
        yield _built_scene

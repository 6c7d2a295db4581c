import os
import signal
from contextlib import suppress
from datetime import UTC, datetime
from importlib import import_module

import pytest
import time_machine
from django.core.cache import cache
from django.test import Client

from games.matches import outages
from games.matches.models import Heartbeat
from tests import factories
from tests.push_service import PushService

# The long files go first, so that no process is left to finish one alone.
FIRST = "tests/upgrades/", "tests/live/hosting/", "tests/live/test_", "tests/live/browser/"


def pytest_configure():
    # A shell's background job ignores Ctrl+C, and the servers that tests start would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The solver imports it on a thread, and Hypothesis and `approx` trip over half of a module.
    with suppress(ImportError):
        import_module("numpy")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="treat a skipped test as a failure")
    parser.addoption("--slow", action="store_true", help="also run the tests marked as slow")
    parser.addoption(
        "--database-only", action="store_true", help="run only the tests that use the test database"
    )


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Two for each core, because tests of real servers spend half of their time waiting."""
    return 2 * (os.cpu_count() or 1)


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not _is_wanted(item)])
    items[:] = sorted(filter(_is_wanted, items), key=_place_in_queue)


def _is_wanted(item):
    if item.get_closest_marker("slow") and not item.config.getoption("--slow"):
        return False
    uses_database = "django_db_setup" in item.fixturenames or item.get_closest_marker("django_db")
    return bool(uses_database) or not item.config.getoption("--database-only")


def _place_in_queue(item):
    return next((n for n, start in enumerate(FIRST) if item.nodeid.startswith(start)), len(FIRST))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Would be skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def django_db_modify_db_settings_xdist_suffix():
    """Each test process has a database of its own already, whose name its servers know."""


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture
def maple(db):
    return factories.person("maple")


@pytest.fixture
def iris(db):
    return factories.person("iris")


@pytest.fixture
def pine(db):
    return factories.person("pine")


@pytest.fixture
def as_():
    """`as_(player)` is a client that is logged in as them."""

    def log_in(player):
        client = Client()
        client.force_login(player)
        return client

    return log_in


@pytest.fixture
def push_service():
    with PushService() as service:
        yield service


class Time:
    def __init__(self, traveller):
        self._traveller = traveller

    def passes(self, duration):
        """With the site up all along."""
        self._traveller.shift(duration)
        Heartbeat.objects.update(at=datetime.now(UTC))

    def passes_unserved(self, duration):
        self._traveller.shift(duration)


@pytest.fixture
def time(db):
    """A clock that stands still until the test moves it."""
    with time_machine.travel(datetime(2030, 1, 15, 12, tzinfo=UTC), tick=False) as traveller:
        outages.beat()
        yield Time(traveller)

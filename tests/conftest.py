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


def pytest_configure():
    # The solver imports it on a thread, and Hypothesis and `approx` trip over half of a module.
    with suppress(ImportError):
        import_module("numpy")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="treat a skipped test as a failure")
    parser.addoption("--slow", action="store_true", help="also run the tests marked as slow")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        slow = [item for item in items if item.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]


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

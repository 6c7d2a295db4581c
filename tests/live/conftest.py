"""Tests of real server processes."""

import pytest
from django.core.management import call_command

from tests import servers
from tests.live.time_travel import Travelling


@pytest.fixture(scope="module")
def transactional_db(django_db_setup, django_db_blocker):
    """Replaces pytest-django's: a module's server keeps its data until the module ends."""
    with django_db_blocker.unblock():
        yield
        call_command("flush", interactive=False, verbosity=0)


@pytest.fixture(scope="module")
def mailbox():
    """A mail server, which a module gives to its `site` by overriding `site_env`."""
    with servers.Mailbox() as mailbox:
        yield mailbox


@pytest.fixture(scope="module")
def site_env():
    return {}


@pytest.fixture(scope="module")
def site(transactional_db, site_env):
    """`okiya serve` on the test database, so that tests can set a scene through the ORM.

    Broadcasts and tasks from the test's own process do not reach it, just as if they were lost.
    """
    with servers.embedded(env=site_env) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(scope="module")
def travelling_site(transactional_db, site_env, tmp_path_factory):
    """The same, on which time `passes`. A module uses it by returning it from its own `site`."""
    with Travelling(tmp_path_factory.mktemp("site"), env=site_env) as server:
        yield server
        assert "Traceback" not in server.log

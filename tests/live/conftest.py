"""Tests of real server processes."""

import pytest
from django.core.management import call_command

from tests import servers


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

from datetime import timedelta

import pytest
from django.conf import settings

from accounts.notifications.push import sending


@pytest.fixture
def service(push_service):
    return push_service


@pytest.fixture
def maples_client(time, maple, as_):
    return as_(maple)


@pytest.fixture
def phone(service, maples_client):
    """Maple's subscription."""
    agent = "Mozilla/5.0 (Linux; Android 14) Chrome/140.0 Mobile Safari/537.36"
    return service.subscribe_client(maples_client, user_agent=agent)


@pytest.fixture
def wait(time):
    """`wait(seconds=10)` lets time pass, and then does the sweep's work on this thread."""

    def wait(**duration):
        time.passes(timedelta(**duration))
        for each in settings.PUSH_SERVICES:
            sending.send_due(each)

    return wait


@pytest.fixture(autouse=True)
def _no_swallowed_errors(caplog):
    """A sweep logs an exception and goes on, which would pass for having nothing to send."""
    yield
    assert not [each for each in caplog.get_records("call") if each.exc_info]

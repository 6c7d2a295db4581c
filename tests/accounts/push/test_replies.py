"""Each reply that a push service may give, and what the admin is told."""

from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.http import http_date

from accounts.models import Push, PushDevice
from accounts.notifications import notices
from accounts.notifications.push import protocol, sending
from tests import factories
from tests.push_service import PushService

FAILING = "Push notifications are failing"


@pytest.fixture(autouse=True)
def _a_turn(phone, maple):
    notices.tell(maple, notices.Kind.YOUR_TURN, "Your turn")


@pytest.fixture
def admins_page(as_):
    admin = as_(factories.person(is_staff=True, is_superuser=True))
    return lambda: " ".join(admin.get("/admin/").text.split())


@pytest.mark.parametrize("status", [200, 201, 202])
def test_a_push_that_is_taken_is_not_sent_again(service, wait, admins_page, status):
    service.replies = [(status, {})]
    wait(seconds=10)
    wait(hours=1)
    assert len(service.requests) == 1
    assert FAILING not in admins_page()


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_gone_is_deleted(service, wait, maples_client, status):
    service.replies = [(status, {})]
    wait(seconds=10)
    assert not PushDevice.objects.exists()
    assert not Push.objects.exists()
    state = maples_client.get("/accounts/push/state/").json()
    assert (state["wanted"], state["endpoint"]) == (True, None)  # so its page subscribes again


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_obeyed(phone, service, maple, wait, status, as_date):
    then = http_date(timezone.now().timestamp() + 10 + 300)
    service.replies = [(status, {"Retry-After": then if as_date else "300"})]
    wait(seconds=10)
    notices.tell(maple, notices.Kind.CHALLENGED, "A challenge")
    wait(seconds=299)
    assert len(service.requests) == 1
    wait(seconds=1)
    assert phone.titles == ["Your turn", "A challenge"]


@pytest.mark.parametrize(
    ("header", "seconds"), [("", 15), ("soon", 15), ("-5", 15), ("9" * 30, 6 * 3600)]
)
def test_an_odd_retry_after_gives_a_sensible_wait(service, wait, header, seconds):
    service.replies = [(429, {"Retry-After": header})]
    wait(seconds=10)
    assert PushDevice.objects.get().waits_until == timezone.now() + timedelta(seconds=seconds)


@pytest.mark.parametrize("status", [500, 502, None])
def test_a_failing_service_is_tried_again(phone, service, wait, admins_page, maples_client, status):
    service.replies = [(status, {})] * 2
    for seconds in 10, 15, 59:
        wait(seconds=seconds)
    assert len(service.requests) == 2
    assert "It cannot be reached, or is failing." in admins_page()
    assert "did not get through" in maples_client.get("/accounts/").text
    wait(seconds=1)
    assert phone.titles == ["Your turn"]
    assert FAILING not in admins_page()
    assert "did not get through" not in maples_client.get("/accounts/").text


def test_it_is_tried_only_a_few_times(service, wait):
    service.replies = [(500, {})] * 10
    for _ in range(10):
        wait(minutes=30)
    assert len(service.requests) == 5
    assert PushDevice.objects.exists()


def test_a_retry_is_dropped_once_the_turn_is_seen(service, maple, wait):
    service.replies = [(500, {})]
    wait(seconds=10)
    notices.mark_seen(maple.notices.all())
    wait(minutes=1)
    assert len(service.requests) == 1


def test_a_service_that_hangs_is_given_up_on(service, wait, monkeypatch):
    monkeypatch.setattr(protocol, "TIMEOUT", 0.1)
    service.answering.clear()
    service.replies = [(None, {})]
    wait(seconds=10)
    device = PushDevice.objects.get()
    assert device.failure == "unavailable"
    assert "timed out" in device.error


@pytest.mark.parametrize(
    ("status", "advice"),
    [
        (400, "a bug in the site"),
        (413, "a bug in the site"),
        (401, "The devices have been kept."),
        (403, "The devices have been kept."),
    ],
)
def test_a_refusal_is_logged_and_shown_and_the_device_is_kept(
    phone, service, maple, wait, admins_page, caplog, status, advice
):
    service.replies = [(status, {})]
    wait(seconds=10)
    wait(hours=1)
    assert len(service.requests) == 1
    [record] = caplog.records
    assert record.levelname == "ERROR"
    assert f": {status} " in record.message
    page = admins_page()
    assert advice in page
    assert f"{status} {{&quot;reason&quot;:&quot;&lt;StandIn&gt;" in page
    assert phone.endpoint.rpartition("/")[2] not in page + caplog.text

    notices.tell(maple, notices.Kind.CHALLENGED, "A challenge")
    wait(seconds=10)
    assert phone.titles == ["A challenge"]


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_no_redirect_is_followed(service, wait, status):
    with PushService() as elsewhere:
        service.replies = [(status, {"Location": f"{elsewhere.url}/"})]
        wait(seconds=10)
    assert elsewhere.requests == []
    assert PushDevice.objects.get().failure == "refused"


def test_each_service_gets_a_token_of_its_own_which_is_renewed(phone, as_, maple, wait):
    with PushService("localhost") as other:
        laptop = other.subscribe_client(as_(maple))
        for minutes in 1, 5, 61:
            notices.tell(maple, notices.Kind.YOUR_TURN, "Your turn")
            wait(minutes=minutes)
    assert {each.claims["aud"] for each in laptop.received} == {"http://localhost"}
    first, second, third = (each.headers["Authorization"] for each in phone.received)
    assert first == second != third


def test_a_push_is_taken_over_from_a_worker_that_died(phone, time, wait, monkeypatch):
    time.passes(timedelta(seconds=10))
    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(protocol, "post", lambda *_: exit())
        sending.send_due(PushDevice.objects.get().service)
    wait(seconds=100)  # meanwhile it is that worker's
    assert phone.titles == []
    wait(seconds=20)
    assert phone.titles == ["Your turn"]

"""Adding, listing and removing devices, and each way in which one ends."""

from datetime import timedelta

import pytest
from allauth.usersessions.models import UserSession

from accounts import personal
from accounts.models import PushDevice
from accounts.notifications import notices
from accounts.notifications.push import sending
from accounts.tasks import clear_out
from games.moderation.services import players
from tests import factories
from tests.factories import PASSWORD
from tests.push_service import encode

ADD, STATE, TEST = "/accounts/push/devices/add/", "/accounts/push/state/", "/accounts/push/test/"
NEW_PASSWORD = {"oldpassword": PASSWORD, "password1": "a-new-path-7", "password2": "a-new-path-7"}


def tell(player):
    notices.tell(player, notices.Kind.YOUR_TURN, "Your turn")


def test_a_player_sees_their_devices_and_removes_one(
    phone, service, maples_client, maple, as_, wait
):
    at_home = as_(maple)
    laptop = service.subscribe_client(at_home, user_agent="(Windows) Firefox/140")
    page = at_home.get("/accounts/").text
    assert page.index("Chrome on Android") < page.index("Firefox on") < page.index("This device")
    assert phone.endpoint not in page

    tell(maple)
    at_home.post(f"/accounts/push/devices/{maple.push_devices.earliest('pk').pk}/remove/")
    wait(seconds=10)
    assert (phone.titles, laptop.titles) == ([], ["Your turn"])
    assert not maples_client.get(STATE).json()["wanted"]  # or its page would subscribe again


def test_a_replaced_subscription_keeps_what_was_waiting(phone, service, maples_client, maple, wait):
    tell(maple)
    replacement = service.subscribe_client(maples_client)
    wait(seconds=10)
    assert (phone.titles, replacement.titles) == ([], ["Your turn"])
    assert PushDevice.objects.count() == 1


def test_a_browser_has_one_players_notices_at_a_time(phone, maple, iris, as_, wait):
    tell(maple)
    assert as_(iris).post(ADD, phone.fields).status_code == 204
    wait(seconds=10)
    assert phone.titles == []
    assert PushDevice.objects.get().player == iris


@pytest.mark.parametrize(
    "change",
    [
        {"endpoint": ""},
        {"endpoint": "https://push.example.org/a"},
        {"endpoint": "http://127.0.0.1:1/" + "a" * 2000},
        {"endpoint": "http://127.0.0.1:1/\x00"},
        {"endpoint": "http://127.0.0.1:99999/a"},
        {"p256dh": "short"},
        {"p256dh": encode(b"\x04" + bytes(64))},  # not on the curve
        {"auth": "é" * 22},
        {"auth": encode(bytes(15))},
    ],
)
def test_a_bad_subscription_is_refused_and_the_old_one_kept(phone, maples_client, change):
    response = maples_client.post(ADD, phone.fields | change)
    assert response.status_code == 400
    assert "this browser" in response.json()["reason"]
    assert PushDevice.objects.values(*phone.fields).get() == phone.fields


def test_a_player_has_at_most_ten_devices_that_are_logged_in(service, maple, as_):
    clients = [as_(maple) for _ in range(11)]
    for client in clients[:10]:
        service.subscribe_client(client)
    refusal = clients[10].post(ADD, service.subscribe("").fields).json()["reason"]
    assert refusal == "You have notifications on 10 devices. Remove one on your Account page."
    service.subscribe_client(clients[0])  # which replaces its own
    clients[1].session.delete()
    service.subscribe_client(clients[10])
    assert PushDevice.objects.count() == 10


def test_subscribing_again_and_again_is_limited(phone, maples_client):
    statuses = [maples_client.post(ADD, phone.fields).status_code for _ in range(30)]
    assert statuses == [204] * 29 + [429]


def test_a_test_is_sent_at_any_hour_and_only_so_often(phone, maples_client, wait):
    wait(hours=12)
    for _ in range(6):
        page = maples_client.post(TEST, follow=True).text
        wait(seconds=2)
    assert phone.titles == ["This is a test"] * 5
    assert "You can send 5 tests in 10 minutes." in page


def test_logging_out_ends_that_devices_notices(phone, service, maples_client, maple, as_, wait):
    laptop = service.subscribe_client(as_(maple))
    tell(maple)
    maples_client.post("/accounts/logout/")
    assert PushDevice.objects.count() == 1
    wait(seconds=10)
    assert (phone.titles, laptop.titles) == ([], ["Your turn"])
    assert maples_client.get(STATE).json() == {"isMember": False, "wanted": False, "notices": []}


def test_a_new_password_ends_them_on_every_other_device(phone, service, maple, as_, wait):
    at_home = as_(maple)
    laptop = service.subscribe_client(at_home)
    at_home.post("/accounts/password/change/", NEW_PASSWORD)
    tell(maple)
    wait(seconds=10)
    assert (phone.titles, laptop.titles) == ([], ["Your turn"])


def test_giving_the_password_again_keeps_the_device(phone, maples_client, maple, wait):
    tell(maple)
    answer = maples_client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert answer.status_code == 302
    maples_client.post("/accounts/login/", {"login": "maple", "password": PASSWORD})
    wait(seconds=10)
    assert phone.titles == ["Your turn"]


@pytest.mark.parametrize(
    "how", ["ended elsewhere", "expired", "suspended", "deleted", "new secret"]
)
def test_whatever_ends_a_session_ends_its_notices(service, phone, maple, time, wait, settings, how):
    tell(maple)
    match how:
        case "ended elsewhere":
            UserSession(pk=0, session_key=PushDevice.objects.get().session_key).end()
        case "expired":
            time.passes(timedelta(days=366))
        case "suspended":
            admin = factories.person(is_staff=True, is_superuser=True)
            players.suspend(by=admin, player=maple, reason="Rude")
        case "deleted":
            personal.erase(maple)
        case "new secret":
            settings.SECRET_KEY = "another"
    wait(seconds=10)
    assert service.requests == []
    assert not PushDevice.objects.exists()


def test_a_service_that_is_no_longer_allowed_gets_nothing(service, phone, maple, wait, settings):
    tell(maple)
    allowed, settings.PUSH_SERVICES = PushDevice.objects.get().service, []
    wait(seconds=10)
    sending.send_due(allowed)
    assert service.requests == []
    assert not PushDevice.objects.exists()


def test_devices_of_ended_sessions_are_cleared_out(phone, service, maples_client, maple, as_):
    kept = service.subscribe_client(as_(maple))
    maples_client.session.delete()
    clear_out()
    assert PushDevice.objects.get().endpoint == kept.endpoint


def test_the_download_names_the_devices_without_their_secrets(phone, maple):
    [device] = personal.export(maple)["push_devices"]
    assert "Android" in device["user_agent"]
    assert not {phone.endpoint, *phone.keys.values()} & set(map(str, device.values()))

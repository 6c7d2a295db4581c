import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal import auth
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts import guests
from accounts.models import Club
from tests import factories
from tests.factories import PASSWORD

pytestmark = pytest.mark.usefixtures("time")
SECRET = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"
SECOND_STEP = "/accounts/two-factor/authenticate/"


def code(secret=SECRET):
    return auth.format_hotp_value(auth.hotp_value(secret, int(timezone.now().timestamp()) // 30))


def log_in(client, name="maple", password=PASSWORD, **fields):
    return client.post("/accounts/login/", {"login": name, "password": password, **fields})


def set_up_page(client):
    asked = client.get("/accounts/two-factor/totp/activate/").url
    return client.post(asked, {"password": PASSWORD}, follow=True)


def turn_on(client):
    page = set_up_page(client).text
    secret = re.search(r'class="key">(\w+)<', page)[1]
    return client.post("/accounts/two-factor/totp/activate/", {"code": code(secret)}, follow=True)


@pytest.fixture
def boss():
    boss = factories.person("boss", is_staff=True, is_superuser=True)
    auth.TOTP.activate(boss, SECRET)
    return boss


@pytest.mark.parametrize("email", ["", "maple@example.org"])
def test_it_needs_no_verified_address_and_a_recovery_code_works_once(client, email):
    maple = factories.person("maple", email=email)
    if email:
        EmailAddress.objects.create(user=maple, email=email, primary=True)
    log_in(client)
    codes = re.findall(r"<code>(\d+)</code>", turn_on(client).text)
    assert len(codes) == 10
    for logged_in in True, False:
        other = Client()
        assert log_in(other).url == SECOND_STEP
        other.post(SECOND_STEP, {"code": codes[0]})
        assert get_user(other).is_authenticated == logged_in


def test_the_app_shows_the_clubs_name_and_the_players(client, maple):
    Club.objects.create(name="Tea & Tiles")
    log_in(client)
    url = set_up_page(client).context["totp_url"]
    assert re.fullmatch(r"otpauth://totp/maple\?secret=\w+&issuer=Tea%20%26%20Tiles", url)


def test_turning_it_off_later_asks_for_the_password_again(client, maple, time):
    log_in(client)
    turn_on(client)
    time.passes(timedelta(hours=1))
    asked = client.get("/accounts/two-factor/totp/deactivate/").url
    assert "Confirm that it is you" in client.get(asked).text
    client.post(client.post(asked, {"password": PASSWORD}).url)
    assert log_in(Client()).url == "/"


@pytest.mark.parametrize("wrong", [{"code": "000000"}, {"code": "é"}, {"code": ""}, {}])
def test_a_wrong_code_logs_nobody_in(client, boss, wrong):
    log_in(client, "boss")
    assert client.post(SECOND_STEP, wrong).status_code == 200
    assert get_user(client).is_anonymous


def test_wrong_codes_are_limited(client, boss):
    log_in(client, "boss")
    for _ in range(5):
        client.post(SECOND_STEP, {"code": "000000"})
    assert "Too many wrong tries" in client.post(SECOND_STEP, {"code": code()}).text


def test_the_admin_asks_for_the_second_factor(client, boss):
    own_form = client.post("/admin/login/", {"username": "boss", "password": PASSWORD}, follow=True)
    assert own_form.request["PATH_INFO"] == "/accounts/login/"
    assert log_in(client, "boss", next="/admin/").url == SECOND_STEP
    assert client.get("/admin/").status_code == 302
    assert client.post(SECOND_STEP, {"code": f"{code()[:3]} {code()[3:]}"}).url == "/admin/"
    assert client.get("/admin/").status_code == 200


def test_the_admin_has_the_same_limit_on_wrong_passwords(client, boss):
    for _ in range(5):
        log_in(client, "boss", "wrong", next="/admin/")
    assert "Too many wrong tries" in log_in(client, "boss", next="/admin/").text
    client.post("/admin/login/", {"username": "boss", "password": PASSWORD})
    assert get_user(client).is_anonymous


def test_staff_cannot_become_another_admin_through_the_admins_own_form(as_, boss):
    client = as_(moderator := factories.person(is_staff=True))
    client.post("/admin/login/", {"username": "boss", "password": PASSWORD})
    assert get_user(client) == moderator


def test_a_guest_stays_a_guest_until_the_second_step_is_done(as_, boss):
    client = as_(guest := guests.create())
    assert "One more step" in client.get(log_in(client, "boss").url).text
    client.post("/accounts/login/cancel/")
    assert (get_user(client), client.get("/accounts/login/").status_code) == (guest, 200)
    log_in(client, "boss")
    client.post(SECOND_STEP, {"code": code()})
    assert get_user(client) == boss

"""Every way to gain or keep control of an account, and what ends it: the table in SECURITY.md."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal import auth
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts.models import Mail, User
from games.api import tokens
from games.moderation.services import access, deletion, players
from tests import factories
from tests.accounts.owning import NEW_PASSWORD, change_password, link_to, log_in, reset_by
from tests.factories import PASSWORD

pytestmark = pytest.mark.usefixtures("time", "with_mail")
OWN, OTHER = "maple@example.org", "other@example.org"
KEY = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"


class Account:
    def __init__(self, time):
        self.time, self.owner = time, Client()
        self.boss = factories.person("boss", is_staff=True, is_superuser=True)
        self.pk = factories.person("maple", email=OWN).pk
        EmailAddress.objects.create(user_id=self.pk, email=OWN, verified=True, primary=True)
        log_in(self.owner)

    @property
    def player(self):
        return User.objects.get(pk=self.pk)


# Each of these gets hold of something, and returns a test of whether it still works.


def password(account):
    return lambda: account.player.check_password(PASSWORD)


def session(account):
    log_in(thief := Client())
    return lambda: get_user(thief).is_authenticated


def token(account):
    secret = tokens.create(player=account.player, label="Kept")
    return lambda: bool(tokens.find(secret))


def opens(link):
    return lambda: "Set password" in Client().get(link, follow=True).text


def address(account):
    def resets():
        Mail.objects.all().delete()
        Client().post("/accounts/password/reset/", {"email": OWN})
        return Mail.objects.filter(to=OWN).exists()

    return resets


def reset_link(account):
    Client().post("/accounts/password/reset/", {"email": OWN})
    return opens(link_to(OWN))


def admins_link(account):
    return opens(access.make_reset_path(by=account.boss, player=account.player, reason="Lost"))


def change_of_address(account):
    account.owner.post("/accounts/email/", {"action_add": "", "email": OTHER})
    link = link_to(OTHER)
    return lambda: "no longer works" not in Client().get(link).text


def second_factor(account):
    auth.TOTP.activate(account.player, KEY)
    return lambda: access.has_second_factor(account.player)


# Each of these is something that happens to the account.


def new_password(account):
    change_password(account.owner)


def reset(account):
    reset_by(account.owner, OWN)


def new_address(account):
    account.owner.post("/accounts/email/", {"action_add": "", "email": "new@example.org"})
    account.owner.post(link_to("new@example.org"))
    assert account.player.email == "new@example.org"


def suspension(account):
    players.suspend(by=account.boss, player=account.player, reason="Rude", until=None)
    players.restore(by=account.boss, player=account.player, reason="Sorry")


def deleting(account):
    deletion.delete_account(by=account.boss, player=account.player, reason="Asked")


def three_days(account):
    account.time.passes(timedelta(days=3, minutes=1))


WAYS = {
    "Password": password,
    "Session": session,
    "API token": token,
    "Verified address": address,
    "Reset link": reset_link,
    "Admin's link": admins_link,
    "Change of address": change_of_address,
    "Second factor": second_factor,
}
EVENTS = {
    "New password": new_password,
    "Reset": reset,
    "New address": new_address,
    "Suspension": suspension,
    "Deletion": deleting,
    "Three days": three_days,
}


def documented():
    text = (Path(__file__).parents[2] / "SECURITY.md").read_text()
    table = re.search(r"^\| \| New password.*?\n\n", text, re.M | re.S)[0]
    head, _, *rows = [[c.strip() for c in line.split("|")[1:-1]] for line in table.split("\n")[:-2]]
    return {row[0]: dict(zip(head[1:], row[1:], strict=True)) for row in rows}


def test_the_documented_table_is_the_one_that_is_tested():
    assert list(documented()) == list(WAYS)
    assert all(list(row) == list(EVENTS) for row in documented().values())


@pytest.mark.parametrize("event", EVENTS)
@pytest.mark.parametrize("way", WAYS)
def test_what_ends_each_way_into_an_account(time, way, event):
    account = Account(time)
    works = WAYS[way](account)
    assert works()
    EVENTS[event](account)
    assert works() == (documented()[way][event] != "ends")


def test_a_new_password_can_end_tokens_too(time):
    account = Account(time)
    works = token(account)
    assert "Also revoke my API tokens" in account.owner.get("/accounts/password/change/").text
    change_password(account.owner, end_tokens="on")
    assert not works()


@pytest.mark.parametrize("way", [reset_link, admins_link])
def test_a_login_ends_a_link(time, way):
    works = way(Account(time))
    time.passes(timedelta(seconds=1))
    log_in(Client())
    assert not works()


def test_an_admins_link_works_once_and_ends_sessions_and_tokens(time):
    account = Account(time)
    held = session(account), token(account)
    link = access.make_reset_path(by=account.boss, player=account.player, reason="Lost")
    form = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    (client := Client()).post(client.get(link).url, form)
    assert get_user(client) == account.player
    assert [works() for works in (*held, opens(link))] == [False] * 3


def test_a_reset_does_not_get_round_the_second_factor(time):
    second_factor(Account(time))
    assert reset_by(client := Client(), OWN).url == "/accounts/two-factor/authenticate/"
    assert get_user(client).is_anonymous


@pytest.mark.parametrize("event", [new_password, suspension])
def test_a_login_that_waits_for_its_code_ends_with_the_sessions(time, event):
    second_factor(account := Account(time))
    log_in(thief := Client())
    event(account)
    code = auth.hotp_value(KEY, int(timezone.now().timestamp()) // 30)
    thief.post("/accounts/two-factor/authenticate/", {"code": auth.format_hotp_value(code)})
    assert get_user(thief).is_anonymous


def test_signing_up_ends_every_other_copy_of_a_guests_session(client):
    client.post("/play/", {"against": "bot", "stakes": "casual"})
    guest, copy = get_user(client), Client()
    copy.cookies["sessionid"] = client.cookies["sessionid"].value
    assert get_user(copy) == guest
    fields = {"username": "maple", "email": OWN, "password1": PASSWORD, "password2": PASSWORD}
    client.post("/accounts/signup/", fields)
    assert (get_user(client), get_user(copy).is_anonymous) == (guest, True)


@pytest.mark.parametrize("page", ["password/set", "email", "tokens", "two-factor/totp/activate"])
def test_a_guest_can_leave_no_way_back_in_behind(client, page):
    client.post("/play/", {"against": "bot", "stakes": "casual"})
    assert client.post(f"/accounts/{page}/").url.startswith("/accounts/signup/")

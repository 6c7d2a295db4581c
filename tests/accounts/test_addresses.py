"""Giving, correcting and changing an e-mail address, and what its owner is told."""

import re
from datetime import timedelta
from unittest import mock

import pytest
from allauth.account.models import EmailAddress
from django.core.management import call_command
from django.test import Client

from accounts.models import Mail, User
from tests.accounts.owning import change_password, link_to, reset_by, sign_up
from tests.accounts.test_two_factor import turn_on
from tests.factories import PASSWORD

pytestmark = pytest.mark.usefixtures("time", "with_mail")
PAGE, OWN, NEW = "/accounts/email/", "maple@example.org", "new@example.org"


@pytest.fixture
def owner(client):
    sign_up(client)
    client.post(link_to(OWN))
    Mail.objects.all().delete()
    return client


def change_to(client, address, **options):
    return client.post(PAGE, {"action_add": "", "email": address}, **options)


def told(address):
    return [mail.subject for mail in Mail.objects.filter(to=address).order_by("pk")]


def addresses():
    return list(EmailAddress.objects.order_by("pk").values_list("email", "verified", "primary"))


def test_an_old_session_needs_the_password_to_change_the_address(owner, time):
    time.passes(timedelta(minutes=25))
    asked = change_to(owner, NEW).url
    assert (asked.startswith("/accounts/reauthenticate/"), told(NEW)) == (True, [])
    page = owner.post(asked, {"password": PASSWORD}, follow=True)
    assert f"We have sent a link to {NEW}" in page.text


def test_the_old_address_is_told_when_a_change_begins_and_when_it_is_made(owner):
    change_to(owner, NEW)
    assert f"{NEW} is waiting to be verified" in owner.get("/accounts/").text
    owner.post(link_to(NEW))
    assert addresses() == [(NEW, True, True)]
    assert told(OWN) == [
        "Okiya: Your e-mail address is being changed",
        "Okiya: Your e-mail address was changed",
    ]
    assert all(NEW in mail.text for mail in Mail.objects.filter(to=OWN))


def test_a_stranger_at_a_mistyped_address_cannot_verify_it(owner, as_, iris):
    change_to(owner, NEW)
    assert "log in first" in Client().post(link_to(NEW)).text
    assert "for another account" in as_(iris).post(link_to(NEW)).text
    assert addresses() == [(OWN, True, True), (NEW, False, False)]


def test_a_mistyped_address_is_corrected_at_once(client):
    sign_up(client, "mapel@example.org")
    first_link = link_to("mapel@example.org")
    change_to(client, OWN)
    assert addresses() == [(OWN, False, True)]
    account = client.get("/accounts/").text
    assert (OWN in account, "Not verified" in account, "None yet" in account) == (True, True, False)
    assert "no longer works" in Client().post(first_link).text
    assert OWN not in Mail.objects.filter(to="mapel@example.org").latest("pk").text
    Client().post(link_to(OWN))
    assert addresses() == [(OWN, True, True)]


def test_an_address_that_was_corrected_before_the_upgrade_is_shown(client):
    sign_up(client)
    User.objects.update(email="")
    EmailAddress.objects.update(primary=False)
    account = client.get("/accounts/").text
    assert (f"{OWN} is waiting" in account, "None yet" in account) == (True, False)


def test_each_request_for_the_link_gets_a_true_reply(client, time):
    sign_up(client)
    client.get("/")
    for minutes in 1, 3, 1, 3:
        time.passes(timedelta(minutes=minutes))
        before = Mail.objects.count()
        page = client.post(PAGE, {"action_send": "", "email": OWN}, follow=True).text
        was_sent = Mail.objects.count() > before
        assert ("We have sent" in page, "No link was sent" in page) == (was_sent, not was_sent)
    assert Mail.objects.count() == 3


@pytest.mark.parametrize("button", ["action_send", "action_remove"])
def test_a_stale_page_leaves_an_address_alone_that_is_verified_by_now(owner, button):
    page = owner.post(PAGE, {button: "", "email": OWN}, follow=True)
    assert "no longer waiting" in page.text
    assert (addresses(), told(OWN)) == ([(OWN, True, True)], [])


def test_a_change_can_be_called_off(owner):
    change_to(owner, NEW)
    owner.post(PAGE, {"action_remove": "", "email": NEW})
    assert addresses() == [(OWN, True, True)]


def by_command(owner):
    with mock.patch("getpass.getpass", return_value="another-path-7"):
        call_command("changepassword", "maple")


@pytest.mark.parametrize("way", [change_password, lambda owner: reset_by(owner, OWN), by_command])
def test_the_owner_is_told_once_of_a_new_password(owner, way):
    way(owner)
    assert told(OWN).count("Okiya: Your password was changed") == 1


def test_the_owner_is_told_of_each_change_to_the_second_factor(
    owner, django_capture_on_commit_callbacks, monkeypatch
):
    monkeypatch.setattr("accounts.adapters.enqueue", lambda task: None)
    with django_capture_on_commit_callbacks(execute=True):
        turn_on(owner)
    with django_capture_on_commit_callbacks(execute=True):
        owner.post("/accounts/two-factor/recovery-codes/generate/")
    owner.post("/accounts/two-factor/totp/deactivate/")
    assert told(OWN) == [
        "Okiya: Two-factor login is on",
        "Okiya: You have new recovery codes",
        "Okiya: Two-factor login is off",
    ]


def test_reloading_a_new_token_makes_no_second_one(owner, time):
    owner.post("/accounts/reauthenticate/", {"password": PASSWORD})
    form_id = re.search(r'"form_id" value="(.+?)"', owner.get("/accounts/tokens/").text)[1]
    form = {"form_id": form_id, "label": "Laptop"}
    assert "Copy your new token" in owner.post("/accounts/tokens/", form).text
    made = User.objects.get(username="maple").tokens.get()
    for wait in 1, 120:
        time.passes(timedelta(seconds=wait))
        assert "already sent" in owner.post("/accounts/tokens/", form, follow=True).text
    assert made.player.tokens.get() == made
    assert told(OWN) == ["Okiya: You have a new API token"]


def test_logging_in_after_verifying_does_not_lead_back_to_the_spent_link(client):
    sign_up(client)
    link = link_to(OWN)
    assert link not in Client().post(link, headers={"Referer": f"http://testserver{link}"}).url

import re
import smtplib
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.core.mail import EmailMessage
from django.test import Client

from accounts.models import Mail, User
from accounts.notifications import outbox
from accounts.tasks import deliver_mail
from games.api import tokens
from tests import factories
from tests.factories import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _with_mail(settings):
    settings.SENDS_MAIL = True
    settings.SITE_URL = "https://okiya.test"
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"


@pytest.fixture
def link(mailoutbox):
    """Delivers the outbox, and returns the path in the last mail that is not an alert."""

    def last_link():
        deliver_mail()
        mail = [each for each in mailoutbox if "ignore this message" in each.body][-1]
        path = re.search(r"https://okiya.test(/\S+)", mail.body)[1]
        assert path in mail.alternatives[0].content
        return path

    return last_link


def sign_up(client):
    fields = {"email": "maple@example.org", "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", {"username": "maple", **fields})


def refuse_with(monkeypatch, error):
    def send(message):
        raise error

    monkeypatch.setattr(EmailMessage, "send", send)


def test_a_newcomer_plays_at_once_and_verifies_later(client, link):
    assert sign_up(client).url == "/"
    assert "is not verified yet" in client.get("/accounts/email/").text
    client.post(link())
    assert EmailAddress.objects.get().verified


def test_a_new_address_takes_over_once_verified(client, link):
    sign_up(client)
    client.post(link())
    client.post("/accounts/email/", {"action_add": "", "email": "new@example.org"})
    assert User.objects.get(username="maple").email == "maple@example.org"
    client.post(link())
    assert User.objects.get(username="maple").email == "new@example.org"


def test_nobody_can_change_to_anothers_address(as_, iris):
    factories.person(email="maple@example.org")
    response = as_(iris).post("/accounts/email/", {"action_add": "", "email": "Maple@example.org"})
    assert "Another account has that" in response.text


def test_a_reset_link_ignores_the_host_header_and_sets_a_password(client, link):
    maple = factories.person("maple", email="maple@example.org")
    client.post("/accounts/password/reset/", {"email": maple.email}, headers={"Host": "other.test"})
    form = client.get(link()).url
    client.post(form, {"password1": "another-path-7", "password2": "another-path-7"})
    assert "Welcome, maple" in client.get("/").text
    assert User.objects.get(pk=maple.pk).check_password("another-path-7")


def test_a_reset_says_the_same_of_an_unknown_address_and_mails_nobody(client):
    response = client.post("/accounts/password/reset/", {"email": "nobody@example.org"})
    assert (response.url, Mail.objects.count()) == ("/accounts/password/reset/done/", 0)


def test_a_mail_server_that_is_down_only_delays_mail(client, time, monkeypatch, mailoutbox):
    with monkeypatch.context() as down:
        refuse_with(down, ConnectionRefusedError())
        assert sign_up(client).url == "/"
        for _ in range(30):
            deliver_mail()
            time.passes(timedelta(hours=1))
    deliver_mail()
    deliver_mail()
    assert ([mail.to for mail in mailoutbox], Mail.objects.count()) == ([["maple@example.org"]], 0)


@pytest.mark.parametrize(("code", "kept"), [(450, 1), (550, 0)])
def test_an_address_that_is_refused_for_good_is_dropped(client, monkeypatch, code, kept):
    sign_up(client)
    refuse_with(monkeypatch, smtplib.SMTPRecipientsRefused({"maple@example.org": (code, b"no")}))
    deliver_mail()
    assert Mail.objects.count() == kept


def test_a_mail_being_sent_is_left_alone_by_another_worker(client, monkeypatch):
    sign_up(client)
    sent = []

    def send(message):
        sent.append(message)
        outbox.deliver(Mail.objects.get().pk)

    monkeypatch.setattr(EmailMessage, "send", send)
    deliver_mail()
    assert len(sent) == 1


def test_only_the_verified_address_can_reset_while_there_is_one(client, link):
    sign_up(client)
    client.post(link())
    client.post("/accounts/email/", {"action_add": "", "email": "mapel@example.org"})
    Mail.objects.all().delete()
    for address in "mapel@example.org", "maple@example.org":
        Client().post("/accounts/password/reset/", {"email": address})
    assert [mail.to for mail in Mail.objects.all()] == ["maple@example.org"]


def test_a_reset_ends_api_tokens(client, link):
    maple = factories.person("maple", email="maple@example.org")
    secret = tokens.create(player=maple, label="mine")
    client.post("/accounts/password/reset/", {"email": maple.email})
    form = client.get(link()).url
    client.post(form, {"password1": "another-path-7", "password2": "another-path-7"})
    assert not tokens.find(secret)

"""What the account pages and mails say, and to whom."""

import re
from datetime import UTC, datetime

import pytest
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.contrib.auth import get_user

from accounts import services
from accounts.models import Club, Mail
from tests import factories
from tests.factories import PASSWORD

pytestmark = pytest.mark.django_db


def log_in(client, password=PASSWORD):
    return client.post("/accounts/login/", {"login": "maple", "password": password}).text


def test_only_the_right_password_shows_why_an_account_is_suspended(client):
    factories.person(
        "maple",
        is_active=False,
        time_zone="Asia/Tokyo",
        suspension_reason="<b>Engine</b> help",
        suspended_until=datetime(2040, 3, 1, 20, tzinfo=UTC),
    )
    page = log_in(client)
    assert "&lt;b&gt;Engine&lt;/b&gt; help" in page
    assert "2 March 2040, 05:00 JST" in page
    assert get_user(client).is_anonymous
    assert "suspended" not in log_in(client, "wrong")
    assert "Engine" not in client.get("/accounts/inactive/").text


def test_a_suspension_may_have_no_end(client):
    factories.person("maple", is_active=False)
    assert "no end date" in log_in(client)


@pytest.mark.parametrize(("sends_mail", "advice"), [(True, "Get a new"), (False, "Ask an admin")])
def test_a_used_reset_link_says_how_to_get_another(client, maple, settings, sends_mail, advice):
    settings.SENDS_MAIL = sends_mail
    link = services.password_reset_path(user=maple)
    form = client.get(link).url
    assert "At least 8 characters. Avoid common passwords." in client.get(form).text
    client.post(form, {"password1": "another-path-7", "password2": "another-path-7"})
    assert advice in client.get(link).text


def test_mail_bears_the_clubs_name_as_text_on_one_line(client, settings):
    settings.SENDS_MAIL = True
    Club.objects.create(name="Tea & <i>\r\nBcc: x")
    factories.person("maple", email="m@a.org")
    client.post("/accounts/password/reset/", {"email": "m@a.org"})
    mail = Mail.objects.get()
    assert mail.subject == "Set a new password for Tea & <i> Bcc: x"
    assert "Tea & <i>" in mail.text
    assert "Tea &amp; &lt;i&gt;" in mail.html
    assert "Okiya" not in mail.text + mail.html


def test_no_page_has_allauths_stock_words(client, maple, settings):
    settings.SENDS_MAIL = True
    log_in(client)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    TOTP.activate(maple, generate_totp_secret())
    RecoveryCodes.activate(maple)
    pages = (
        "./ logout/ email/ confirm-email/ confirm-email/bad/ reauthenticate/ devices/ "
        "password/change/ password/reset/ password/reset/done/ password/reset/key/1-bad/ "
        "password/reset/key/done/ two-factor/ two-factor/reauthenticate/ "
        "two-factor/totp/deactivate/ two-factor/recovery-codes/ two-factor/recovery-codes/generate/"
    )
    for page in pages.split():
        response = client.get(f"/accounts/{page.removeprefix('./')}")
        assert (page, response.status_code, response.text.count("<h1")) == (page, 200, 1)
        stock = r"Sign In|Sign Out|>Email|Token|Change Password|Please|\sstyle=|<script>"
        assert not re.search(stock, response.text), page


def test_djangos_and_allauths_french_gives_way_to_the_sites_words(client, settings):
    settings.SENDS_MAIL = True
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    assert "utilisateur" not in client.get("/accounts/login/").text
    page = client.post("/accounts/password/reset/", {"email": "nowhere"}).text
    assert "Saisissez une adresse e-mail valide." in page
    typed = {"username": "cerisier1", "password1": "cerisier12", "password2": "cerisier12"}
    assert "«\xa0pseudo\xa0»" in client.post("/accounts/signup/", typed).text

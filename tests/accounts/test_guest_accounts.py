import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.test import Client

from accounts import guests, services
from accounts.models import Mail, User
from tests import factories
from tests.factories import PASSWORD

pytestmark = pytest.mark.django_db
PASSWORDS = {"password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def guest(client):
    client.force_login(guest := guests.create())
    return guest


def test_signing_up_keeps_the_row_and_follows_next(client, guest, settings):
    settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
    match = factories.match(guest, factories.bot(), rated=False)
    User.objects.filter(pk=guest.pk).update(theme="dark")
    old_cookie = Client()
    old_cookie.cookies["sessionid"] = client.session.session_key
    assert "You keep the matches" in client.get("/accounts/signup/").text
    fields = {"username": "maple", "email": "M@a.org", "next": match.get_absolute_url()}
    assert client.post("/accounts/signup/", fields | PASSWORDS).url == match.get_absolute_url()
    member = get_user(client)
    assert (member, str(member), member.is_guest, member.theme) == (guest, "maple", False, "dark")
    assert member.check_password(PASSWORD)
    assert member.seats.get().match == match
    assert EmailAddress.objects.get(user=member).email == Mail.objects.get().to == "m@a.org"
    assert get_user(old_cookie).is_anonymous


def test_a_failed_sign_up_leaves_the_same_guest(client, guest, maple):
    page = client.post("/accounts/signup/", {"username": "maple"} | PASSWORDS).text
    assert "That name is taken." in page
    assert guest.username in page
    assert (get_user(client).username, get_user(client).is_guest) == (guest.username, True)


def test_a_member_is_still_turned_away_from_sign_up(as_, maple):
    assert as_(maple).post("/accounts/signup/", {"username": "iris"} | PASSWORDS).url == "/"
    assert list(User.objects.members()) == [maple]


def test_a_guest_can_log_in_to_an_account(client, guest, maple):
    client.post("/accounts/login/", {"login": "maple", "password": "wrong"})
    assert get_user(client) == guest
    client.post("/accounts/login/", {"login": "maple", "password": PASSWORD})
    assert get_user(client) == maple


def test_a_guest_can_reset_an_accounts_password(client, guest, settings):
    settings.SENDS_MAIL = True
    maple = factories.person("maple", email="m@a.org")
    sent = client.post("/accounts/password/reset/", {"email": maple.email}, follow=True)
    assert "Check your e-mail" in sent.text
    form = client.get(services.password_reset_path(user=maple)).url
    assert (client.get(form).status_code, get_user(client)) == (200, guest)
    client.post(form, PASSWORDS)
    assert get_user(client) == maple


def test_a_guest_is_warned_and_can_log_out(client, guest):
    assert "cannot log in again" in client.get("/accounts/logout/").text
    client.post("/accounts/logout/")
    assert get_user(client).is_anonymous


@pytest.mark.parametrize(
    "page",
    ["", "email/", "password/set/", "two-factor/totp/activate/", "devices/", "inactive/"],
)
def test_other_account_pages_lead_to_sign_up(client, guest, page):
    assert client.get(f"/accounts/{page}").url == f"/accounts/signup/?next=/accounts/{page}"
    assert client.post(f"/accounts/{page}", PASSWORDS).url == "/accounts/signup/?next=/"

import pytest
from django.core.management import call_command
from django.db import IntegrityError, transaction

from accounts.models import Mail, User
from tests import factories
from tests.factories import PASSWORD

pytestmark = pytest.mark.django_db


def sign_up(client, name, email=""):
    fields = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", fields, follow=True)


def test_without_mail_an_address_is_optional_and_nothing_is_sent(client):
    assert "Welcome, Maple" in sign_up(client, "Maple").text
    client.logout()
    assert "Welcome, iris" in sign_up(client, "iris", "iris@example.org").text
    assert not Mail.objects.exists()


def test_without_mail_nothing_dead_ends(client, as_, maple):
    assert "Ask an admin" in client.get("/accounts/password/reset/").text
    assert "Ask an admin" in as_(maple).post("/accounts/email/", {"action_add": ""}).text
    assert "/accounts/email/" not in as_(maple).get("/accounts/").text


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Maple", "That name is taken."),
        ("TENGU", "one of the site’s bots"),
        ("Admin", "That name is reserved."),
        ("\u200b\u200b", "with no accents or spaces"),
        ("ma\u200dple", "with no accents or spaces"),
        ("m\u0430ple", "with no accents or spaces"),
        ("a/b", "with no accents or spaces"),
        ("x", "at least two characters"),
        ("-x", "begins with a letter or digit"),
        ("x" * 21, "at most 20 characters"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(client, maple, name, reason):
    assert reason in sign_up(client, name).text
    assert list(User.objects.filter(is_bot=False)) == [maple]


def test_an_address_is_taken_in_any_case(client):
    factories.person(email="maple@example.org")
    assert "Another account has that" in sign_up(client, "iris", "Maple@EXAMPLE.org").text


@pytest.mark.parametrize("twin", [{"username": "MAPLE"}, {"username": "ok", "email": "M@a.org"}])
def test_the_database_refuses_twins_too(twin):
    factories.person("maple", email="m@a.org")
    with pytest.raises(IntegrityError), transaction.atomic():
        User.objects.create(**twin)


@pytest.mark.parametrize("login", ["Maple", "mAPLE", "MAPLE@example.org"])
def test_log_in_by_name_or_address_in_any_case(client, login):
    sign_up(client, "Maple", "Maple@Example.org")
    client.logout()
    response = client.post("/accounts/login/", {"login": login, "password": PASSWORD}, follow=True)
    assert "Welcome, Maple" in response.text


def test_the_first_admin_logs_in_by_the_address_as_typed(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", username="admin", email="Boss@Example.org", interactive=False)
    client.post("/accounts/login/", {"login": "Boss@Example.org", "password": PASSWORD})
    assert client.get("/admin/").status_code == 200


def test_changing_the_password_logs_out_other_devices(as_, maple):
    here, elsewhere = as_(maple), as_(maple)
    new = {"oldpassword": PASSWORD, "password1": "another-path-7", "password2": "another-path-7"}
    here.post("/accounts/password/change/", new)
    assert [each.get("/accounts/").status_code for each in (here, elsewhere)] == [200, 302]

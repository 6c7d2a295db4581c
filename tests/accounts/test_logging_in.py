"""Who gets in, who is held up, and where they land."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client

from accounts import guests, names, sessions
from accounts.adapters import WRONG_PASSWORDS
from accounts.models import User
from games.moderation.services import players
from tests import factories
from tests.accounts.owning import NEW_PASSWORD, log_in, reset_by, sign_up
from tests.accounts.test_two_factor import code, set_up_page
from tests.factories import PASSWORD

pytestmark = pytest.mark.django_db
OWN = "maple@example.org"


@pytest.mark.django_db(transaction=True)
def test_a_club_on_one_network_logs_in_together(monkeypatch):
    club, together = [factories.person() for _ in range(15)], Barrier(15, timeout=30)
    check = User.check_password

    def check_when_all_are_here(player, password):
        together.wait()
        return check(player, password)

    def enter(player):
        try:
            return log_in(Client(), player.username).status_code
        finally:
            connection.close()

    monkeypatch.setattr(User, "check_password", check_when_all_are_here)
    with ThreadPoolExecutor(15) as pool:
        assert list(pool.map(enter, club)) == [302] * 15


def test_wrong_passwords_are_limited_for_a_whole_ipv6_network(client, maple):
    for n in range(WRONG_PASSWORDS.times):
        tried = log_in(client, f"nobody{n}", REMOTE_ADDR=f"2001:db8::{n + 1}")
        assert "do not match" in tried.text
    assert "Too many wrong tries" in log_in(client, REMOTE_ADDR="2001:db8::ffff").text
    assert log_in(client, REMOTE_ADDR="2001:db8:0:1::1").url == "/"


def test_guests_are_counted_by_ipv6_network(rf):
    def may(address):
        return guests.may_create(rf.get("/", REMOTE_ADDR=address))

    assert all(may(f"2001:db8::{n + 1}") for n in range(guests.NEW_GUESTS.times))
    assert (may("2001:db8::ffff"), may("2001:db8:0:1::1")) == (False, True)


@pytest.mark.parametrize("login", ["maple", OWN])
def test_a_reset_ends_the_lock_out(client, with_mail, login):
    factories.person("maple", email=OWN)
    for _ in range(5):
        log_in(client, login, "wrong")
    assert "Too many wrong tries" in log_in(client, login).text
    reset_by(Client(), OWN)
    assert log_in(client, login, NEW_PASSWORD).url == "/"


def test_another_spelling_of_a_name_gets_no_more_tries(client, maple):
    for spelling in "maple", "@maple", " MAPLE", "@ Maple", "maple\u200b":
        log_in(client, spelling, "wrong")
    assert "Too many wrong tries" in log_in(client).text


@pytest.mark.parametrize(
    "typed", ["@maple", " @Maple ", "\u202amaple\u202c", f"Maple <{OWN.upper()}>", f"mailto:{OWN}"]
)
def test_a_name_or_address_logs_in_however_it_was_pasted(client, typed):
    factories.person("maple", email=OWN)
    assert log_in(client, typed).url == "/"


def test_signing_up_and_resetting_read_them_alike(client, with_mail):
    sign_up(client, f" Maple <{OWN.upper()}> ", name=" @Maple ")
    assert User.objects.members().values_list("username", "email").get() == ("Maple", OWN)
    assert reset_by(Client(), OWN, email=f"mailto:{OWN} ").url == "/"


def test_a_list_of_names_may_have_commas_spaces_and_at_signs():
    assert names.split(" @maple,iris  @ pine, ") == ["maple", "iris", "pine"]


def test_a_profile_is_found_with_an_at_sign(client, maple):
    assert client.get("/players/@Maple/").context["player"] == maple


@pytest.fixture
def suspend(maple):
    boss = factories.person("boss", is_staff=True, is_superuser=True)
    return lambda: players.suspend(by=boss, player=maple, reason="<b>Rude", until=None)


def test_a_suspended_players_next_page_says_why(as_, maple, suspend):
    client = as_(maple)
    suspend()
    assert "messages" not in client.get("/inbox/", headers={"HX-Request": "true"}).cookies
    for background in client.get, client.post:
        assert not background("/healthz", headers={"Accept": "application/json"}).cookies
    page = client.get("/accounts/", follow=True).text
    assert "a moderator has suspended your account. Reason: &lt;b&gt;Rude" in page
    assert "suspended" not in client.get("/").text


def test_a_session_that_had_ended_already_is_not_told_why(as_, maple, suspend):
    client = as_(maple)
    sessions.end_all(maple)
    suspend()
    assert "suspended" not in client.get("/").text


def links(page, to):
    return {
        html.unescape(link) for link in re.findall(rf'href="(/accounts/{to}/[^"]*)"', page.text)
    }


@pytest.mark.parametrize("as_guest", [False, True])
def test_every_way_to_sign_up_or_log_in_leads_back(client, as_, iris, as_guest):
    invitation = as_(iris).post("/play/", {"against": "link", "stakes": "casual"}).url
    if as_guest:
        client.force_login(guests.create())
    pages = [client.get(invitation)]
    pages += [client.get(link) for link in links(pages[0], "(?:login|signup)")]
    assert len(pages) == 3
    for page in pages:
        found = links(page, "(?:login|signup|password/reset)")
        assert {link.replace("%2F", "/").partition("?")[2] for link in found} == {
            f"next={invitation}"
        }
    assert sign_up(client, next=invitation).url == invitation


def test_a_lost_password_leads_back_too(client, with_mail):
    factories.person("maple", email=OWN)
    assert reset_by(client, OWN, next="/lobby/").url == "/lobby/"


@pytest.mark.parametrize("form", ["/pairing/okiya-fast/", "/accounts/vacation/end/"])
@pytest.mark.parametrize(("origin", "back"), [("testserver", True), ("other.test", False)])
def test_a_button_that_needs_a_login_leads_back_to_its_page(client, form, origin, back):
    asked = client.post(form, headers={"Referer": f"http://{origin}/lobby/"}).url
    assert asked.endswith("?next=/lobby/") == back


def test_the_second_factors_key_survives_a_reload_but_is_used_only_once(as_, maple, time):
    def key(page):
        return re.search(r'class="key">(\w+)<', page.text)[1]

    client, address = as_(maple), "/accounts/two-factor/totp/activate/"
    first = key(set_up_page(client))
    assert key(client.get(address)) == first
    assert client.post(address, {"code": code(first)}).status_code == 302
    client.post("/accounts/two-factor/totp/deactivate/")
    assert key(client.get(address)) != first


def test_a_new_password_does_not_undo_a_suspension_made_meanwhile(as_, maple, suspend, monkeypatch):
    client, set_password = as_(maple), User.set_password

    def slowly(player, password):
        suspend()
        set_password(player, password)

    monkeypatch.setattr(User, "set_password", slowly)
    form = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    client.post("/accounts/password/change/", form)
    assert not User.objects.get(pk=maple.pk).is_active
    assert get_user(client).is_anonymous

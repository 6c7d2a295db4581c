"""A private club, tried on every route and socket, so that a new one cannot be open by accident."""

import asyncio
import re
from unittest import mock

import pytest
from django.http import SimpleCookie
from django.test import Client
from django.urls import resolve

from accounts import consumers
from accounts.models import Club, User
from okiya_site import routing
from okiya_site.common.consumers import SIGNED_OUT
from okiya_site.common.threads import in_thread
from tests.factories import PASSWORD
from tests.games.previews.test_previews import tags
from tests.okiya_site.access.rows import LOG_IN
from tests.okiya_site.access.test_routes import TABLE
from tests.okiya_site.access.test_sockets import UNDERSTOOD
from tests.okiya_site.access.trying import converse, request

OUTSIDERS = "visitor", "guest", "suspended"
OPEN = {
    *["healthz", "readyz", "manifest", "service_worker", "offline", "push_state", "set_language"],
    *["account_login", "mfa_authenticate", "account_confirm_login_code", "cancel_login"],
    *["account_logout", "account_inactive", "account_signup", "admin:login", "unsubscribe"],
    "logo",
    *["account_confirm_email", "account_email_verification_sent"],
    *["account_reset_password", "account_reset_password_done"],
    *["account_reset_password_from_key", "account_reset_password_from_key_done"],
}
MARKED_AS_PUBLIC = "/pages/contact/"
OPEN_TO_GUESTS = {"download_data", "delete_account", "set_preference"}
INSIDE = "waiter", "culprit", "Cup", "a-banner", "a-welcome"  # what any member may read
SOCKETS = sorted({row.address for row in UNDERSTOOD})


@pytest.fixture
def club(scene):
    Club.objects.update(
        name="Cercle d’Orléans", private=True, banner="a-banner", welcome="a-welcome"
    )
    return scene


def browser_of(scene, role):
    client = Client()
    client.cookies = SimpleCookie(scene.sessions.get(role, {}))
    return client


def test_every_route_is_closed_to_outsiders_but_for_a_few_that_tell_nothing(club, client):
    """test_routes.py holds the table to having every route of the URLconf."""
    for row in TABLE:
        path = row.filled(club)[0].partition("?")[0]
        name = resolve(path).view_name
        for role in OUTSIDERS:
            outcome, text = request(client, club, row, role)
            if (
                name in OPEN
                or path == MARKED_AS_PUBLIC
                or (role == "guest" and name in OPEN_TO_GUESTS)
            ):
                assert outcome == row.expected[role], (str(row), role)
            elif path.startswith("/api/") and "openapi" not in name:
                assert outcome in (401, 404), (str(row), role)
            else:
                assert outcome == LOG_IN, (str(row), role)
            words = set(re.findall(r"[\w-]+", text))  # whole, or a random token might hold one
            told = [word for word in INSIDE if word in words and word not in row.address]
            assert told == [], (str(row), role)


def test_a_member_may_do_what_they_could_before(club, client):
    for row in TABLE:
        outcome, text = request(client, club, row, "stranger")
        assert outcome == row.expected["stranger"], str(row)
        if resolve(row.filled(club)[0].partition("?")[0]).view_name not in OPEN:
            assert "public" not in text.partition("'Cache-Control': '")[2].partition("'")[0]


def test_a_picture_is_kept_only_by_the_members_own_browser(scene):
    address = tags(f"/matches/{scene.ids['match']}/")["image"]
    member = browser_of(scene, "stranger")
    assert "public" in member.get(address)["Cache-Control"]
    Club.objects.update(private=True)
    assert set(member.get(address)["Cache-Control"].split(", ")) == {
        *["private", "max-age=86400", "immutable"]
    }


@pytest.mark.parametrize("role", ["visitor", "guest"])
def test_an_outsider_is_told_whose_club_it_is_and_returns_to_their_link(club, role):
    client, link = browser_of(club, role), f"/matches/{club.ids['match']}/?step=1"
    page = client.get(link, follow=True)
    assert "Cercle d’Orléans is for members only" in page.text
    assert "data-socket" not in page.text  # which would be closed, and reload the page for ever
    assert ("You can still download or delete your data." in page.text) == (role == "guest")
    fields = {"login": "stranger", "password": PASSWORD}
    back = {"next": page.context["redirect_field_value"]}
    assert client.post("/accounts/login/", fields | back)["Location"] == link


@pytest.mark.parametrize(
    ("sign_up", "words"),
    [
        ("open", "Anyone can become a member."),
        ("invitation", "ask one of the club’s admins for an invitation"),
        ("closed", "not accepting new members"),
    ],
)
def test_an_outsider_is_told_how_to_join(club, client, sign_up, words):
    Club.objects.update(sign_up=sign_up)
    assert words in client.get("/", follow=True).text


def test_an_invited_person_signs_up_and_is_let_in(club, client):
    Club.objects.update(sign_up="invitation")
    link = f"/accounts/signup/?invitation={club.invitation.code}"
    assert tags(link)["title"] == "You are invited to join Cercle d’Orléans"
    client.get(link)
    fields = {"username": "newcomer", "email": "new@example.test"}
    client.post("/accounts/signup/", fields | {"password1": PASSWORD, "password2": PASSWORD})
    assert client.get("/ladder/").status_code == 200


def test_a_form_on_a_stale_page_leads_back_to_that_page_and_makes_no_guest(club, client):
    guests = User.objects.filter(is_guest=True).count()
    sent = client.post(
        "/play/", {"against": "bot"}, headers={"Referer": "http://testserver/lobby/"}
    )
    assert sent["Location"] == "/accounts/login/?next=/lobby/"
    assert User.objects.filter(is_guest=True).count() == guests
    assert not Club.get().admits_guests


def test_a_request_in_the_background_ends_at_the_login_page(club, client):
    """That is how js/requests.js knows that nobody is logged in."""
    answer = client.get("/inbox/", headers={"HX-Request": "true"}, follow=True)
    assert answer.request["PATH_INFO"] == "/accounts/login/"


@pytest.mark.parametrize("role", ["visitor", "stranger"])
def test_a_links_preview_says_only_whose_club_it_is(club, role):
    client, link = browser_of(club, role), f"/challenges/{club.ids['challenge']}/"
    assert tags(link, client) == {
        "type": "website",
        "site_name": "Cercle d’Orléans",
        "locale": "en_GB",
        "title": "Cercle d’Orléans is for members only",
        "description": "Board games · Log in to open this link.",
    }


def test_only_a_private_club_keeps_out_of_search_engines(scene, client):
    assert "noindex" not in client.get("/", follow=True).text
    Club.objects.update(private=True)
    assert '<meta name="robots" content="noindex">' in client.get("/", follow=True).text


def test_a_missing_page_tells_an_outsider_nothing(club, client):
    page = client.get("/nowhere/")
    assert (page.status_code, "a-banner" in page.text) == (404, False)


def test_every_socket_route_knows_who_is_on_it():
    answering = {each for each in routing.CONSUMERS.values() if each is not routing.WebsocketDenier}
    assert all(issubclass(each, consumers.PageConsumer) for each in answering)


@pytest.mark.parametrize("address", SOCKETS)
def test_no_socket_tells_an_outsider_anything(club, address):
    """test_sockets.py holds the table to having every socket route."""
    address, ping = address.format(**club.ids), {"type": "ping"}
    for role in OUTSIDERS:
        assert converse(club, role, address, ping) == (SIGNED_OUT, []), role
    code, replies = converse(club, "stranger", address, ping)
    assert (code, "pong" in [reply["type"] for reply in replies]) == (None, True)


@pytest.mark.parametrize("address", SOCKETS)
@pytest.mark.parametrize(
    ("role", "private", "code"),
    [
        ("visitor", True, SIGNED_OUT),
        ("guest", True, SIGNED_OUT),
        ("stranger", True, None),
        ("visitor", False, None),
    ],
)
def test_an_open_socket_is_closed_when_the_club_becomes_private(
    scene, monkeypatch, address, role, private, code
):
    async def switch():
        await in_thread(Club.objects.update, private=private)
        checks = check.await_count
        while role != "stranger" and check.await_count < checks + 3:
            await asyncio.sleep(0.01)

    check = mock.AsyncMock(wraps=consumers.shut_out, __name__="shut_out")
    monkeypatch.setattr(consumers, "outsiders", consumers.Batch(check, seconds=0.02))
    address = address.format(**scene.ids)
    assert (
        converse(scene, role, address, meanwhile=lambda: asyncio.wait_for(switch(), 30))[0] == code
    )

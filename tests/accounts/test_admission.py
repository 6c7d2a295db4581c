"""Who may sign up, and how often anyone may try."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client

from accounts import guests, views
from accounts.models import Club, Invitation, RetiredName, SignUp, User
from tests.factories import PASSWORD

pytestmark = pytest.mark.django_db
PAGE = "/accounts/signup/"


def sign_up(client, name="maple", email=""):
    fields = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return client.post(PAGE, fields)


@pytest.fixture
def invitation():
    Club.objects.create(sign_up=SignUp.INVITATION)
    return Invitation.objects.create()


def test_a_closed_site_admits_nobody_even_if_invited(client, as_, invitation):
    Club.objects.update(sign_up=SignUp.CLOSED)
    assert "Sign-up is closed" in client.get(PAGE, {"invitation": invitation.code}).text
    for each in client, as_(guests.create()):
        assert "Sign-up is closed" in sign_up(each).text
    assert not User.objects.members().exists()


def test_an_invitation_is_remembered_and_works_once(client, invitation):
    assert "By invitation only" in sign_up(client).text
    late = Client()
    for each in client, late:
        each.get(PAGE, {"invitation": invitation.code})
    client.get("/rules/")
    assert "reserved" in sign_up(client, "admin").text
    assert sign_up(client).url == "/"
    assert Invitation.objects.get().used_by.username == "maple"
    assert "no longer works" in sign_up(late, "iris").text


@pytest.mark.parametrize("code", ["wrong", "\0", "x" * 5000])
def test_a_wrong_invitation_is_explained(client, invitation, code):
    assert "no longer works" in client.get(PAGE, {"invitation": code}).text


def test_an_invitation_expires(client, time, invitation):
    client.get(PAGE, {"invitation": invitation.code})
    time.passes(timedelta(days=14))
    assert "no longer works" in sign_up(client).text


def test_a_retired_name_is_not_given_out_again(client):
    RetiredName.of("maple").save()
    assert "had that name before" in sign_up(client, "MAPLE").text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("as_guests", [False, True])
@pytest.mark.parametrize(
    ("people", "invited", "error"),
    [
        ([("maple", ""), ("Maple", "")], False, "That name is taken."),
        ([("maple", "m@a.org"), ("iris", "M@a.org")], False, "Another account has that"),
        ([("maple", ""), ("iris", "")], True, "This invitation has been used"),
    ],
)
def test_of_two_at_once_one_gets_a_form_error(as_, monkeypatch, as_guests, people, invited, error):
    clients = [as_(guests.create()) if as_guests else Client() for _ in people]
    if invited:
        Club.objects.create(sign_up=SignUp.INVITATION)
        code = Invitation.objects.create().code
        for client in clients:
            client.get(PAGE, {"invitation": code})
    both_valid, make_password = threading.Barrier(2, timeout=10), views.make_password

    def once_both_are_valid(password):
        both_valid.wait()
        return make_password(password)

    def run(client, person):
        try:
            return sign_up(client, *person)
        finally:
            connection.close()

    monkeypatch.setattr(views, "make_password", once_both_are_valid)
    with ThreadPoolExecutor(2) as threads:
        lost, won = sorted(threads.map(run, clients, people), key=lambda r: r.status_code)
    assert (lost.status_code, won.status_code, User.objects.members().count()) == (200, 302, 1)
    assert error in lost.text
    assert getattr(get_user(lost.client), "is_guest", False) == as_guests


@pytest.mark.parametrize(("page", "tries"), [(PAGE, 60), ("/accounts/login/", 300)])
def test_too_many_tries_meet_the_sites_own_page(client, time, page, tries):
    assert {client.post(page).status_code for _ in range(tries)} == {200}
    refused = client.post(page)
    assert (refused.status_code, "Back to the home page" in refused.text) == (429, True)
    time.passes(timedelta(minutes=2))
    assert client.post(page).status_code == 200


def test_wrong_passwords_are_counted_under_all_of_the_sites_names(client, maple):
    for _ in range(5):
        client.post("/accounts/login/", {"login": "Maple", "password": "wrong"})
    right = {"login": "maple", "password": PASSWORD}
    page = client.post("/accounts/login/", right, headers={"Host": "okiya.test"}).text
    assert "Too many wrong tries" in page

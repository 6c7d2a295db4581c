from datetime import timedelta

import pytest
from django.test import Client

from accounts import guests, social
from accounts.models import Club, User
from games.lobby import eligibility
from games.lobby.models import Challenge
from games.lobby.tasks import clear_out
from games.matches import services
from games.matches.models import Match
from tests import factories
from tests.factories import OPENER_LINE, PASSWORD

pytestmark = pytest.mark.django_db


def guest_count():
    return User.objects.filter(is_guest=True).count()


def test_a_visitor_plays_a_bot_and_keeps_the_match_on_signing_up(client):
    board = client.post("/play/", {"bot": "Koi"}).url
    assert not Match.objects.get().rated
    client.post("/play/", {"bot": "Koi"})
    assert guest_count() == 1
    client.post(
        "/accounts/signup/", {"username": "maple", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert f'href="{board}"' in client.get("/players/maple/").text
    assert guest_count() == 0


@pytest.mark.parametrize(
    ("fields", "joins"),
    [
        ({"against": "link", "stakes": "casual"}, True),
        ({"against": "link", "stakes": "rated"}, False),
        ({"against": "anyone", "stakes": "casual"}, False),
    ],
)
def test_a_visitor_or_guest_can_accept_only_a_casual_link(as_, client, maple, fields, joins):
    for taker in client, as_(guests.create()):
        link, before = as_(maple).post("/play/", fields).url, Match.objects.count()
        assert ("Play as a guest" in taker.get(link).text) == joins
        taker.post(f"{link}accept/")
        assert Match.objects.count() - before == joins
    assert guest_count() == 1 + joins


def test_a_guest_is_asked_to_sign_up_for_the_rest(as_, maple):
    guest = as_(guests.create())
    for path, fields in (
        ("/play/", {"against": "link"}),
        ("/pairing/okiya-fast/", {}),
        ("/players/maple/follow/", {}),
    ):
        assert guest.post(path, fields).url.startswith("/accounts/signup/")
    assert not Challenge.objects.exists()


def test_looking_makes_no_guest_and_making_them_is_limited(client):
    client.get("/")
    client.get("/play/")
    pages = [Client().post("/play/").text for _ in range(guests.NEW_GUESTS.times + 1)]
    assert "Too many guests" in pages[-1]
    assert guest_count() == guests.NEW_GUESTS.times


def test_running_matches_are_limited(client):
    pages = [client.post("/play/").text for _ in range(eligibility.MAX_RUNNING_AS_GUEST + 1)]
    assert "10 matches running, which is the limit" in pages[-1]
    assert eligibility.MAX_RUNNING >= 200


def test_a_private_club_has_no_guests(as_, client, maple):
    Club.objects.create(sign_up="invitation")
    client.post("/play/")
    client.post(as_(maple).post("/play/", {"against": "link", "stakes": "casual"}).url + "accept/")
    assert guest_count() == 0


def test_unused_guests_are_swept_but_nobodys_history_is(maple, time):
    idle, played, met_someone, playing = made = [guests.create() for _ in range(4)]
    services.abort(
        match_id=factories.match(idle, factories.bot(), rated=False).pk, player_id=idle.pk
    )
    factories.match(played, factories.bot(), OPENER_LINE, rated=False)
    factories.match(met_someone, maple, OPENER_LINE, rated=False)
    factories.match(playing, factories.bot(), rated=False)
    for days, kept in (0.9, made), (0.2, made[1:]), (30, made[2:]):
        time.passes(timedelta(days=days))
        clear_out()
        assert list(User.objects.filter(is_guest=True).order_by("pk")) == kept
    assert Match.objects.count() == 2


def test_a_guest_who_is_here_without_playing_is_kept(time):
    guest = guests.create()
    time.passes(timedelta(days=2))
    social.mark_present(guest.pk)
    clear_out()
    assert guest_count() == 1


def test_a_guest_can_download_and_delete_their_data(as_):
    client = as_(guest := guests.create())
    assert guest.username in client.post("/accounts/data/").getvalue().decode()
    client.post("/accounts/delete/")
    assert User.objects.get(pk=guest.pk).deleted_at


def test_a_guest_who_stays_for_good_is_not_looked_at_again(as_, maple, time, caplog):
    met_someone, deleted = guests.create(), guests.create()
    factories.match(met_someone, maple, OPENER_LINE, rated=False)
    as_(deleted).post("/accounts/delete/")
    time.passes(timedelta(days=2))
    clear_out()
    assert "failed" not in caplog.text
    assert User.objects.filter(is_guest=True, is_kept=True).count() == 2

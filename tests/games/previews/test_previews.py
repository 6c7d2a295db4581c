import re
import struct
from html import unescape
from threading import Semaphore
from unittest import mock

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import translation

from accounts.models import Club, Invitation
from games.boards import thumbnails
from games.competitions.models import Competition
from games.lobby import services as lobby
from games.matches import services as matches
from games.matches.models import Match
from games.matches.terms import Terms
from games.moderation.services.deletion import delete_account
from games.previews import pictures
from games.previews.subjects import preview_of
from games.rules.game import GAMES
from games.study.puzzles.models import Puzzle
from okiya_site.common import process_pool
from okiya_site.common.rate_limits import Limit
from tests import factories
from tests.factories import SLOW
from tests.games.competitions import hosting
from tests.games.matches.test_conditional_moves import save
from tests.okiya_site.access.trying import undone

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def drawings(monkeypatch):
    """It counts the pictures that are really drawn."""
    pictures._drawn.clear()
    monkeypatch.setattr(pictures, "_draw", draw := mock.Mock(wraps=pictures._draw))
    return draw


def tags(page, client=None):
    """By default as a crawler gets them, which keeps no cookies."""
    address = page if isinstance(page, str) else page.get_absolute_url()
    html = (client or Client()).get(address, follow=True).text
    found = re.findall(r'<meta (?:property="og:|name="twitter:)([\w:]+)" content="([^"<]*)">', html)
    return {name: unescape(content) for name, content in found}


def invite(player, terms=None, seats=2):
    terms = terms or factories.terms(SLOW, deal="level")
    return lobby.challenge(challenger=player, terms=terms, opponents=[None] * (seats - 1))


def test_an_invitation_names_who_invites_you_to_what(client, maple):
    Club.objects.create(name="Cercle d’Orléans")
    challenge = invite(maple, Terms("iki", {}, SLOW, rated=False), seats=4)
    found = tags(challenge)
    assert found["title"] == "maple invites you to play IKI"
    assert (
        found["description"]
        == "An invitation · 3 days a turn · Casual · For 2 to 4 players · Seats taken: 1 of 4"
    )
    assert found["url"] == f"http://testserver{challenge.get_absolute_url()}"
    assert (found["site_name"], found["card"]) == ("Cercle d’Orléans", "summary_large_image")

    png = client.get(found["image"])
    assert (png["Content-Type"], png.content[:4]) == ("image/png", b"\x89PNG")
    assert struct.unpack(">II", png.content[16:24]) == (1200, 630)
    assert len(png.content) < 300_000

    lobby.cancel(challenge_id=challenge.pk, player=maple)
    assert tags(challenge)["description"].endswith("The invitation has closed.")


def test_addresses_are_the_sites_own_whatever_the_request_says(settings, maple):
    settings.SITE_URL = "https://club.example"
    found = tags(invite(maple))
    assert found["url"].startswith("https://club.example/challenges/")
    assert found["image"].startswith("https://club.example/previews/")


def test_other_pages_get_the_sites_preview():
    found = tags("/ladder/")
    assert (found["title"], found["url"]) == ("Play Okiya and IKI", "http://testserver/ladder/")
    assert found["image"] == tags("/rules/")["image"]


def test_a_crawler_changes_nothing_and_gets_no_session(maple, iris):
    Client().get("/learn/puzzles/daily/")  # the day's puzzle is chosen for whoever asks first
    pages = [
        invite(maple, factories.terms(rated=False)),
        factories.match(maple, iris),
        hosting.started("arena", hosting.people(2)),
        "/learn/puzzles/daily/",
        f"/accounts/signup/?invitation={Invitation.objects.create().code}",
    ]
    Match.objects.update(awaits_players=True)
    with undone() as changed:
        titles = [tags(page)["title"] for page in pages]
        assert Client().get(tags(pages[1])["image"]).status_code == 200
        assert not Session.objects.exists()
    assert changed == set()
    assert titles[:2] == ["maple invites you to play Okiya", "maple against iris"]
    assert titles[-1] == "You are invited to join Okiya"


def test_a_match_looks_the_same_to_everyone_and_a_move_changes_its_address(as_, maple, iris):
    match = factories.match(maple, iris, "c4", SLOW)
    before = tags(match)
    assert before["description"] == "A match of Okiya · iris to move · 3 days a turn · Rated"
    assert tags(match, as_(iris)) == before
    first = Client().get(before["image"])
    assert "max-age=86400" in first["Cache-Control"]

    after = tags(factories.play(match, "b3 c3"))
    assert after["image"] != before["image"]
    late = Client().get(before["image"])
    assert late.content == Client().get(after["image"]).content != first.content
    assert "no-store" in late["Cache-Control"]


def test_conditional_moves_change_nothing_in_a_preview(as_, maple, iris):
    match = factories.match(maple, iris, "c4", SLOW)
    before = tags(match)
    save(match, maple, "b3 c3")
    assert tags(match, as_(maple)) == before


def test_a_deleted_name_is_gone_even_from_an_old_address(client, maple, iris):
    match = factories.match(maple, iris, factories.OPENER_LINE)
    old = tags(match)["image"]
    named = client.get(old).content
    delete_account(by=maple, player=maple, reason="Asked")
    assert "maple" not in str(tags(match))
    assert client.get(old).content != named


def test_a_puzzles_preview_does_not_depend_on_its_solution_or_on_an_attempt(as_, maple):
    puzzle = next(each for each in Puzzle.objects.filter(goal="win") if each.steps == 2)
    found = tags(puzzle)
    assert found["title"] == "Win in 2 moves"
    (client := as_(maple)).post(puzzle.get_absolute_url(), {"give_up": 1})
    assert tags(f"{puzzle.get_absolute_url()}?ply=3", client) == found
    Puzzle.objects.filter(pk=puzzle.pk).update(solution="a1 a2 a3")
    assert tags(puzzle) == found


def test_a_competition_by_link_is_shown_only_with_its_key(client):
    arena = hosting.organise("arena", name="Secret cup")
    Competition.objects.update(key="sesame")
    site, page = tags("/"), arena.get_absolute_url()
    for query in "", "?key=wrong", "?key=é":
        assert tags(page + query)["title"] == site["title"]
        shown = client.get(f"/previews/competitions/{arena.pk}.png{query}")
        assert shown.content == client.get(site["image"]).content

    found = tags(f"{page}?key=sesame")
    assert (found["title"], found["url"]) == ("Secret cup", f"http://testserver{page}?key=sesame")
    assert f"{arena.organiser} invites you to take part." in found["description"]
    assert client.get(found["image"]).content != shown.content


def test_a_finished_competition_names_its_winner(time):
    players = hosting.people(3)
    league = hosting.play_season(hosting.started("league", players), players)
    assert f"Won by {players[0]}" in tags(league)["description"]


def test_a_start_is_not_given_in_the_time_zone_of_whoever_asks(as_, time):
    arena = hosting.organise("arena", starts_at=hosting.soon(days=1))
    found = tags(arena, as_(factories.person(time_zone="Asia/Tokyo")))
    assert "Starts Wed 16 Jan, 12:00 UTC" in found["description"]


@pytest.mark.parametrize("name", ['"><image href="a.png"/>&amp;', "置屋" * 15, "كأس", "🌸"])
def test_any_name_stays_text_and_can_be_drawn(client, name):
    Club.objects.create(name=name)
    found = tags(hosting.organise("arena", name=name))
    assert found["title"] == found["site_name"] == name
    assert client.get(found["image"]).content.startswith(b"\x89PNG")


def test_a_picture_is_drawn_once_whatever_its_address_and_can_be_revalidated(client, drawings):
    first = client.get("/previews/site.png")
    assert client.get("/previews/site.png?v=other").content == first.content
    pictures._drawn.clear()
    again = client.get("/previews/site.png", headers={"If-None-Match": first["ETag"]})
    assert (again.status_code, drawings.call_count) == (304, 1)


def test_each_language_has_its_own_picture():
    english = preview_of(None, "Okiya").fingerprint
    with translation.override("fr"):
        assert preview_of(None, "Okiya").fingerprint != english


def test_a_pictures_address_decides_its_language_whoever_fetches_it(maple, iris):
    match, french = factories.match(maple, iris, "c4"), Client(headers={"Accept-Language": "fr"})
    in_french, in_english = tags(match, french), tags(match)
    assert (in_french["title"], in_french["locale"]) == ("maple contre iris", "fr")
    drawn = {}
    for language, found in ("fr", in_french), ("en-gb", in_english):
        for picture in french.get(found["image"]), Client().get(found["image"]):
            assert picture["Content-Language"] == language
            assert "max-age=86400" in picture["Cache-Control"]
            assert drawn.setdefault(language, picture.content) == picture.content
    assert drawn["fr"] != drawn["en-gb"]


@pytest.mark.parametrize("game", ["okiya", "iki"])
def test_a_thumbnail_is_the_same_in_every_language(client, maple, iris, game):
    """Its address names no language, so it may hold no word and no decimal comma."""
    terms = Terms(game, GAMES[game].clean_options({}), SLOW, rated=False)
    match = matches.start(terms=terms, players=[maple, iris])
    for _ in range(30 if game == "iki" else 3):
        match = factories.play_each(match, GAMES[game].legal_moves(match.load())[:1])
    address = f"/matches/{match.pk}/board.svg"
    assert client.get(address, headers={"Accept-Language": "fr"}).text == client.get(address).text
    with translation.override("fr"):
        in_french = thumbnails.of_game(game).svg()
    assert in_french == thumbnails.of_game(game).svg()


def test_only_so_many_pictures_are_kept(drawings):
    drawings.return_value, site = b"png", preview_of(None, "Okiya")
    for number in range(2 * pictures.KEPT):
        pictures.png_of(site._replace(club=str(number)), network=str(number))
    assert 0 < len(pictures._drawn._cache) <= pictures.KEPT


@pytest.mark.parametrize(("limit", "others_get"), [("FOR_A_NETWORK", 200), ("FOR_THE_SITE", 429)])
def test_drawing_is_limited_but_a_drawn_picture_is_not(client, monkeypatch, limit, others_get):
    monkeypatch.setattr(pictures, limit, Limit("test", times=1, seconds=60))
    assert client.get("/previews/site.png").status_code == 200
    refused = client.get("/previews/invitation.png")
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    assert client.get("/previews/site.png").status_code == 200
    assert client.get("/previews/invitation.png", REMOTE_ADDR="127.0.0.2").status_code == others_get


def test_no_request_joins_a_full_queue(client, monkeypatch, drawings):
    monkeypatch.setattr(pictures, "_places", Semaphore(0))
    assert (client.get("/previews/site.png").status_code, drawings.called) == (429, False)


def test_the_web_process_draws_nothing_itself(client, monkeypatch):
    monkeypatch.setattr("resvg_py.svg_to_bytes", None)
    assert client.get("/previews/site.png").status_code == 200


def test_a_child_that_has_died_is_replaced_at_once(client):
    client.get("/previews/site.png")
    for child in process_pool.pictures._children._processes.values():
        child.kill()
        child.join()
    assert client.get("/previews/invitation.png").status_code == 200

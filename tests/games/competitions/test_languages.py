"""What a competition stores, caches and sends is read in each reader's own language."""

from importlib import import_module
from types import SimpleNamespace

import icalendar
import pytest
from django.apps import apps
from django.db import connection
from django.utils import translation
from django.utils.html import strip_tags

from accounts.notifications import notices
from games.competitions import services, views
from games.competitions.models import Entrant
from games.matches.models import Match
from games.matches.templatetags.seats import nth
from games.rules.game import GAMES
from tests import factories
from tests.games.competitions.hosting import people, play_season, running, start, started, told

pytestmark = pytest.mark.usefixtures("time")
FRENCH, ENGLISH = {"Accept-Language": "fr"}, {"Accept-Language": "en"}
EDITOR = SimpleNamespace(connection=connection)


def words(client, thing, language):
    return " ".join(strip_tags(client.get(thing.get_absolute_url(), headers=language).text).split())


@pytest.mark.parametrize("organisers_language", ["fr", "en-gb"])
def test_a_ready_made_season_is_named_in_each_readers_language(client, organisers_language):
    field = people(3)
    with translation.override(organisers_language):
        admin = factories.person(is_staff=True)
        league = services.create_club_league(organiser=admin, game=GAMES["okiya"])
        for player in field:
            services.join(competition_id=league.pk, player=player)
        match = running(start(league))[0]
        play_season(league, field)
    for page in league, match:
        assert "Ligue Okiya, saison 1" in words(client, page, FRENCH)
        assert "Okiya league, season 1" in words(client, page, ENGLISH)
    assert "Okiya league, season 1 is over, and you came 2nd" in told(field[1])
    with translation.override("fr"):
        result = "«\xa0Ligue Okiya, saison 1\xa0» est terminée\xa0: vous finissez à la 2e place"
        assert f"La compétition {result}" in told(field[1])
    file = client.get(f"{league.get_absolute_url()}calendar.ics", headers=FRENCH).content
    assert icalendar.Calendar.from_ical(file).events[1]["summary"] == (
        "Fin\xa0: Ligue Okiya, saison 1"
    )
    assert league.name == "Okiya league"  # as the API gives it


@pytest.mark.parametrize(
    ("language", "places"),
    [
        ("en-gb", "1st, 2nd, 3rd, 4th, 11th, 12th, 21st, 113th"),
        ("fr", "1re, 2e, 3e, 4e, 11e, 12e, 21e, 113e"),
    ],
)
def test_a_place_is_plain_text(language, places):
    with translation.override(language):
        written = [nth(rank).removesuffix(" place") for rank in (1, 2, 3, 4, 11, 12, 21, 113)]
    assert ", ".join(written) == places


@pytest.mark.parametrize(
    ("points", "french", "english"),
    [
        (0, "0 point", "0 points"),
        (1, "1 point", "1 point"),
        (1.5, "1½ point", "1½ points"),
        (10 / 3, "3,33 points", "3.33 points"),
    ],
)
def test_points_have_each_languages_plural_and_decimal_mark(as_, points, french, english):
    league = started("league", field := people(3))
    Entrant.objects.update(points=points)
    assert f"· {french} " in words(as_(field[0]), league, FRENCH)
    assert f"· {english} " in words(as_(field[0]), league, ENGLISH)


def test_french_standings_open_in_a_french_spreadsheet(client):
    league = started("league", [factories.person("mai1"), *people(2)])
    Entrant.objects.update(points=3.5, tie_break=0.25)
    address = f"{league.get_absolute_url()}standings.csv"
    header, *rows = client.get(address, headers=FRENCH).content.decode("utf-8-sig").splitlines()
    assert header == "Division;Rang;Joueur;Points;Départage"
    assert "1;1;'mai1;3,5;0,25" in rows
    assert "1,1,'mai1,3.5,0.25" in client.get(address, headers=ENGLISH).text


def test_a_crowd_shares_one_table_for_each_language(client, monkeypatch):
    monkeypatch.setattr(views, "CROWD", 1)
    arena = started("arena", people(2))
    assert "Derniers résultats" in words(client, arena, FRENCH)
    assert "Latest results" in words(client, arena, ENGLISH)


@pytest.mark.parametrize(
    "name",
    ["competitions.migrations.0004_stored_words", "matches.migrations.0014_reworded_notices"],
)
def test_a_notice_from_before_its_rewording_is_still_translated(maple, name):
    migration = import_module(f"games.{name}")
    for old in migration.REWORDED:
        notices.tell(maple, notices.Kind.COMPETITION, old, competition="Cup", needed="3")
    migration.reword(apps, EDITOR)
    with translation.override("fr"):
        french = told(maple)
    assert len(french) == len(migration.REWORDED)
    assert not set(french) & set(told(maple))


def test_a_match_from_before_seasons_were_kept_apart_is_translated(client):
    match = running(started("league", people(3), name="Cup", repeats=True))[0]
    Match.objects.update(origin_name="Cup, season 1", origin_season=None)
    migration = import_module("games.competitions.migrations.0004_stored_words")
    migration.part_seasons_from_names(apps, EDITOR)
    assert "Cup, saison 1" in words(client, match, FRENCH)

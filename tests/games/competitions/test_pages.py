import csv
import io
import re
from datetime import UTC, datetime

import icalendar
import pytest

from accounts.models import Club
from games.competitions import services
from games.competitions.models import Competition
from tests import factories
from tests.games.competitions.hosting import (
    SECOND,
    here,
    organise,
    people,
    play_season,
    running,
    soon,
    start,
    started,
    sweep,
)

pytestmark = pytest.mark.usefixtures("time")
HTMX = {"HX-Request": "true"}


def text(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


def test_a_member_organises_an_arena_and_each_player_reads_its_start_in_their_own_zone(as_):
    host = factories.person(time_zone="Europe/Paris")
    form = {"name": "  Tuesday\n<night> ", "starts_at": "2030-01-22T20:00", "length": 90}
    page = as_(host).post("/competitions/new/?kind=arena", form, follow=True)
    arena = Competition.objects.get()
    assert (arena.name, arena.minutes, arena.options["format"]) == ("Tuesday <night>", 90, "pair")
    assert arena.starts_at == datetime(2030, 1, 22, 19, tzinfo=UTC)
    assert not arena.entrants.exists()
    assert "Tuesday &lt;night&gt;" in page.text
    assert "Starts Tue 22 Jan, 20:00 CET" in text(page)
    for address in "/", "/competitions/", arena.get_absolute_url():
        in_tokyo = as_(factories.person(time_zone="Asia/Tokyo")).get(address)
        assert "Starts Wed 23 Jan, 04:00 JST" in text(in_tokyo)


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"starts_at": "2030-01-14T20:00"}, "in the future"),
        ({"starts_at": "9999-12-31T23:59"}, "at most a year"),
        ({"starts_at": "tomorrow"}, "Enter a valid date"),
        ({"format": "sets", "deal": "level"}, "A fair layout is only for"),
        ({"pace": "correspondence"}, "An arena is played live"),
    ],
)
def test_a_bad_form_says_why_and_keeps_what_was_typed(as_, maple, form, reason):
    page = as_(maple).post("/competitions/new/", {"name": "Spring cup"} | form)
    assert reason in text(page)
    assert 'value="Spring cup"' in page.text
    assert not Competition.objects.exists()


def test_the_admin_can_keep_organising_to_staff(as_, maple):
    Club.objects.create(organisers="staff")
    assert "Organise an arena" not in as_(maple).get("/competitions/").text
    assert "only admins" in text(as_(maple).post("/competitions/new/", {"name": "Cup"}))
    as_(factories.person(is_staff=True)).post("/competitions/new/", {"name": "Cup"})
    assert Competition.objects.count() == 1


def test_a_new_site_offers_its_admin_a_season_of_each_game_in_one_click(as_, maple):
    admin = as_(factories.person(is_staff=True, is_superuser=True))
    assert "/competitions/new/iki/" not in as_(maple).get("/competitions/").text
    for game in "okiya", "iki":
        for page in "/admin/", "/competitions/":
            assert f"/competitions/new/{game}/" in admin.get(page).text
        admin.post(f"/competitions/new/{game}/")
        admin.post(f"/competitions/new/{game}/")
    made = [(str(each), each.rated, each.weeks) for each in Competition.objects.order_by("pk")]
    assert made == [("Okiya league, season 1", True, 7), ("IKI league, season 1", True, 12)]
    assert "Give your club a league" not in admin.get("/admin/").text


def test_one_by_link_is_listed_for_nobody_else_and_takes_its_key_to_enter(as_, maple, client):
    arena = organise("arena", listed=False, name="Secret cup")
    url, member = arena.get_absolute_url(), as_(maple)
    for visitor in client, member:
        assert "Secret cup" not in visitor.get("/competitions/").text
        for page in url, f"{url}?key=wrong", f"{url}projector/":
            assert arena.key not in visitor.get(page).text
    assert "qr-code" not in member.get(f"{url}projector/").text
    assert arena.key not in member.post(f"{url}leave/").url
    assert "need an invitation link" in text(member.post(f"{url}join/?key=wrong", follow=True))
    assert not arena.entrants.exists()
    assert f"join/?key={arena.key}" in member.get(arena.invitation_path).text
    member.post(f"{url}join/?key={arena.key}")
    assert "Secret cup" in member.get("/competitions/").text


def test_a_leagues_page_links_each_match_and_says_who_is_to_play_and_what_is_at_stake(as_):
    field = people(9)
    league = started("league", field, repeats=True)
    page = as_(field[0]).get(league.get_absolute_url())
    for match in running(league):
        assert page.text.count(f'class="result playing" href="{match.get_absolute_url()}"') == 2
    for words in (
        "Still to finish:",
        "The winner goes up.",
        "The last goes down.",
        "Ends Tue 12 Feb",
    ):
        assert words in text(page)

    play_season(league, field)
    assert f"{field[0]} wins" in text(as_(field[1]).get(league.get_absolute_url()))
    for address in "/competitions/", "/competitions/winners/":
        assert field[0].get_absolute_url() in as_(field[1]).get(address).text
    assert "Trophies" not in as_(field[1]).get(field[1].get_absolute_url()).text
    assert f"Trophies {league} Division 2" in text(as_(field[1]).get(field[5].get_absolute_url()))


def test_the_home_page_says_how_you_stand(as_, time):
    field = people(2)
    arena = play_season(here(started("arena", field), field), field)
    assert re.search(f"{arena} .* 1st 1 point", text(as_(field[0]).get("/")))


@pytest.mark.parametrize("page", ["", "next/"])
def test_an_arenas_page_keeps_its_player_present_and_is_sent_only_when_it_changes(as_, time, page):
    field = people(2)
    arena = started("arena", field)
    time.passes(20 * SECOND)
    one, other = map(as_, field)
    other.get(f"{arena.get_absolute_url()}projector/")
    shown = one.get(arena.get_absolute_url() + page, headers=HTMX)
    again = re.search(r'hx-get="([^"]+seen=\w+)"', shown.text)[1]
    assert not running(sweep(arena))
    assert one.get(again, headers=HTMX).status_code == 204
    other.get(arena.get_absolute_url() + page, headers=HTMX)
    (match,) = running(sweep(arena))
    assert one.get(again, headers=HTMX)["HX-Redirect"] == match.get_absolute_url()
    whole_page = one.get(arena.get_absolute_url())
    assert f'href="{match.get_absolute_url()}">Go to the match' in whole_page.text


def test_the_standings_download_keeps_names_as_text(client):
    field = [factories.person(name) for name in ("maple", "007", "1e5", "MAR1", "true", "2-3")]
    league = play_season(started("league", field, name='=cmd "é"'), field)
    response = client.get(f"{league.get_absolute_url()}standings.csv")
    assert response["Content-Disposition"] == 'attachment; filename="cmd-e.csv"'
    header, *rows = csv.reader(io.StringIO(response.content.decode("utf-8-sig")))
    assert header == ["Division", "Rank", "Player", "Points", "Tie-break"]
    assert rows[0] == ["1", "1", "maple", "5", "10"]
    assert [row[2] for row in rows[1:]] == ["'007", "'1e5", "'MAR1", "'true", "'2-3"]


def test_the_calendar_file_has_an_arenas_evening_or_a_leagues_two_dates(client):
    def events(competition):
        response = client.get(f"{competition.get_absolute_url()}calendar.ics")
        return icalendar.Calendar.from_ical(response.content).events

    (evening,) = events(organise("arena", name="Tea; cake, \\ go", starts_at=soon(days=1)))
    assert evening["summary"] == "Tea; cake, \\ go"
    assert (evening.start, evening.end) == (soon(days=1), soon(days=1, hours=1))
    league = organise("league", starts_at=soon(days=1))
    assert [event.start for event in events(league)] == [soon(days=1), soon(days=29)]
    quick = organise("league", starts_at=soon(days=1), clock=factories.EIGHT_HOURS)
    assert events(quick)[1].start == soon(days=22)
    assert client.get(f"{organise('league').get_absolute_url()}calendar.ics").status_code == 404


def test_a_large_field_costs_a_page_no_more_queries_than_a_small_one(
    client, django_assert_max_num_queries
):
    for kind in "league", "arena":
        field = people(40)
        competition = here(started(kind, field), field)
        with django_assert_max_num_queries(14):
            page = client.get(competition.get_absolute_url())
        assert "Page 1 of 2" in text(page)


def test_the_link_to_a_league_still_leads_in_after_its_first_season(client):
    field = people(3)
    league = organise("league", listed=False, repeats=True)
    for player in field:
        services.join(competition_id=league.pk, player=player, key=league.key)
    second = play_season(start(league), field).next
    assert f'href="{second.invitation_path}"' in client.get(league.invitation_path).text
    assert league.key not in client.get(league.get_absolute_url()).text


def test_in_a_crowd_a_page_asks_less_often_and_gets_others_news_once_a_minute(as_, time):
    field = people(60)
    arena, client = started("arena", field), as_(field[0])
    assert not field[0].notices.exists()  # they were there as it began
    page = client.get(arena.get_absolute_url()).text
    assert 'hx-trigger="every 12s,' in page
    again, answers = re.search(r'hx-get="([^"]+seen=\w+)"', page)[1], []
    for _ in range(5):
        time.passes(12 * SECOND)
        services.join(competition_id=arena.pk, player=factories.person())
        answers.append(answer := client.get(again, headers=HTMX))
        if answer.status_code == 200:
            again = re.search(r'hx-get="([^"]+seen=\w+)"', answer.text)[1]
    assert sorted(answer.status_code for answer in answers) == [200] + [204] * 4


def test_in_a_crowd_those_who_are_not_in_the_table_share_one(as_, time):
    arena = started("arena", people(60))
    first, *_, last_but_one, last = [entrant.player for entrant in arena.entrants.by_standing()]

    def page(player, **query):
        return as_(player).get(arena.get_absolute_url(), query, headers=HTMX).text

    assert 'aria-current="true"' not in page(last)
    arena.entrants.filter(player=first).update(points=77)
    assert ">77<" not in page(last_but_one)
    assert ">77<" in page(first)
    assert 'aria-current="true"' in page(first)
    assert 'aria-current="true"' in page(last, page=2)
    assert last.get_absolute_url() in page(first, page=2)

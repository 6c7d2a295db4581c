from datetime import timedelta

import pytest

from accounts import social
from games.lobby import attendance, broadcasts, pairing, services
from games.lobby.models import Search
from games.lobby.presets import PRESETS
from games.lobby.tasks import clear_out, sweep_searches
from games.matches import services as matches
from games.matches.models import Match
from tests import factories

pytestmark = pytest.mark.usefixtures("time")
SECOND = timedelta(seconds=1)
FAST, STEADY, DAILY = (PRESETS[f"okiya-{name}"] for name in ("fast", "steady", "daily"))


def join(player, preset=FAST):
    return pairing.join(player=player, preset=preset)


def test_one_click_each_starts_a_rated_match(as_, maple, iris):
    waiting = as_(maple).post("/pairing/okiya-steady/").url
    assert "1 waiting" in as_(iris).get("/lobby/").text
    as_(iris).post("/pairing/okiya-steady/")
    match = Match.objects.get()
    assert (match.terms, match.rated) == (STEADY.terms, True)
    assert as_(maple).get(waiting).url == match.get_absolute_url()


def test_pairs_have_a_queue_of_their_own(as_, maple, iris, pine):
    assert "Pair of games" in as_(maple).get("/lobby/").text
    join(pine, STEADY)
    for player in maple, iris:
        as_(player).post("/pairing/okiya-pair/")
    match = Match.objects.get()
    assert (match.state["format"], match.rated, match.seat_of(pine.pk)) == ("pair", True, None)


def test_distant_ratings_meet_after_a_wait(maple, iris, time):
    factories.rating(iris, 1850)
    searches = [join(maple), join(iris)]
    for _ in range(5):
        assert not Match.objects.exists()
        time.passes(2 * SECOND)
        list(map(attendance.keep_alive, searches))
        sweep_searches()
    assert Match.objects.count() == 1


def test_the_last_opponent_is_passed_over_for_someone_else(maple, iris, pine, time):
    factories.match(maple, iris, rated=False)
    for player, points in (maple, 1500), (iris, 1500), (pine, 1590):
        Search.objects.create(
            player=player,
            preset=FAST.slug,
            live=True,
            points=points,
            seen_at=Match.objects.get().started_at,
        )
    sweep_searches()
    assert Match.objects.of(pine.pk).count() == 1


def test_nobody_is_paired_with_a_page_that_has_gone_quiet(maple, iris, time):
    join(maple)
    social.mark_present(maple.pk)
    time.passes_unserved(80 * SECOND)
    join(iris)
    assert (Match.objects.count(), social.online().count()) == (0, 0)
    time.passes(pairing.LIVE_LIFETIME)
    clear_out()
    assert not maple.searches.exists()


@pytest.mark.parametrize(
    ("preset", "clock"), [(DAILY, factories.SLOW), (PRESETS["okiya-hours"], factories.EIGHT_HOURS)]
)
def test_a_correspondence_search_waits_without_a_page(maple, iris, time, preset, clock):
    join(maple, preset)
    time.passes(timedelta(days=2))
    clear_out()
    join(iris, preset)
    assert Match.objects.get().terms.time_control == clock


def test_accepting_a_challenge_in_another_tab_ends_the_live_searches(maple, iris):
    for preset in FAST, STEADY, DAILY:
        join(maple, preset)
    offer = services.challenge(challenger=iris, terms=factories.terms(), opponents=[maple])
    services.accept(challenge_id=offer.pk, player=maple)
    assert [search.preset for search in maple.searches.all()] == [DAILY.slug]


def test_after_twenty_seconds_a_fitting_bot_is_offered(as_, maple, time):
    factories.rating(maple, 1700)
    url, client = join(maple).get_absolute_url(), as_(maple)
    time.passes(19 * SECOND)
    assert "Kitsune" not in client.get(url).text
    time.passes(SECOND)
    assert "Kitsune" in client.get(url).text
    client.post(f"{url}bot/")
    match = Match.objects.get()
    assert (str(match.seats[1]), match.terms.time_control, match.rated) == (
        "Kitsune",
        FAST.terms.time_control,
        False,
    )
    assert Search.objects.present().get().player == maple


def test_a_search_is_its_owners_to_see_and_end(as_, maple, iris):
    url = join(maple).get_absolute_url()
    assert as_(iris).get(url).url == "/"
    as_(iris).post(f"{url}leave/")
    assert Search.objects.exists()
    as_(maple).post(f"{url}leave/")
    assert not Search.objects.exists()


def test_the_lobby_hears_of_a_search_that_is_given_up(maple, iris, monkeypatch):
    search, told = join(maple), []
    monkeypatch.setattr("games.lobby.broadcasts.broadcast", lambda group, _: told.append(group))
    pairing.leave(player=iris, search_id=search.pk)
    assert told == []
    pairing.leave(player=maple, search_id=search.pk)
    assert told == [broadcasts.GROUP]


def test_a_paused_player_is_told_why_and_can_still_play_friends(as_, maple, iris):
    for _ in range(3):
        matches.abort(match_id=factories.match(maple, iris).pk, player_id=maple.pk)
    listed = services.challenge(
        challenger=iris, terms=factories.terms(), opponents=[None], listed=True
    )
    client = as_(maple)
    for path, fields in [
        ("/pairing/okiya-fast/", {}),
        ("/play/", {"against": "anyone"}),
        (f"/challenges/{listed.pk}/accept/", {}),
    ]:
        assert "left 3 matches" in client.post(path, fields, follow=True).text
    assert not Search.objects.exists()
    assert not Match.objects.playing().exists()
    assert client.post("/play/", {"against": "player", "name": "iris"}).url.startswith(
        "/challenges/"
    )

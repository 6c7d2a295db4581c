"""A table for two to four, which its maker can start before it is full."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client

from accounts import social
from games.lobby import services
from games.lobby.models import Challenge
from games.lobby.tasks import sweep_challenges
from games.matches import services as matches
from games.matches.models import Match
from games.matches.rendering import Display
from games.matches.terms import Terms
from games.moderation.services import deletion
from okiya_site.common.refusals import TooFast, TooLate
from tests import factories
from tests.factories import LIVE, SLOW, fresh

pytestmark = pytest.mark.usefixtures("time")
IKI, MINUTE = "/play/?game=iki", timedelta(minutes=1)


def table(maker, *joiners, invited=(), clock=SLOW, rated=True, listed=False):
    made = services.challenge(
        challenger=maker,
        terms=Terms("iki", {}, clock, rated),
        opponents=[*invited, None, None, None][:3],
        listed=listed,
        closes_on_decline=False,
    )
    for player in joiners:
        services.accept(challenge_id=made.pk, player=player)
    return again(made)


def again(challenge):
    return Challenge.objects.get(pk=challenge.pk)


def places(challenge):
    return [str(place) for place in again(challenge).places]


def start(challenge, **how):
    return services.start(challenge_id=challenge.pk, player=challenge.challenger, **how).match


def resign(match, *players):
    for player in players:
        matches.resign(match_id=match.pk, player_id=player.pk)
    return fresh(match)


def told(player):
    return [str(notice) for notice in player.notices.exclude(kind="your_turn")]


def words(response):
    return " ".join(response.text.split())


@pytest.mark.parametrize(
    ("against", "seats"), [("link", "4"), ("player", "4"), ("anyone", "4"), ("bot", "2")]
)
def test_the_form_suggests_two_to_four_among_people(as_, maple, against, seats):
    page = as_(maple).get(f"{IKI}&against={against}")
    assert f'name="seats" value="{seats}" checked' in page.text
    assert "2 to 4" in page.text


def test_the_maker_starts_with_those_present_and_a_second_click_changes_nothing(as_, maple, iris):
    link = table(maple, iris).get_absolute_url()
    assert "Start with 2 players" in as_(maple).get(link).text
    assert "maple can also start it with 2 or more" in words(as_(iris).get(link))
    for _ in range(2):
        page = as_(maple).post(f"{link}start/", {"seated": 2}, follow=True)
        assert page.redirect_chain == [(Match.objects.get().get_absolute_url(), 302)]
        assert not list(page.context["messages"])
    match = Match.objects.get()
    assert (list(map(str, match.seats)), match.rated) == (["maple", "iris"], True)
    assert as_(iris).get(link).url == match.get_absolute_url()


def test_a_start_is_refused_if_someone_left_after_the_maker_looked(as_, maple, iris, pine):
    made = table(maple, iris, pine)
    services.decline(challenge_id=made.pk, player=pine)
    page = as_(maple).post(f"{made.get_absolute_url()}start/", {"seated": 3}, follow=True)
    assert "Someone has just left the table" in page.text
    assert not Match.objects.exists()


def test_nobody_joins_or_leaves_a_table_that_has_started(maple, iris, pine):
    start(made := table(maple, iris))
    for service, player in (services.accept, pine), (services.decline, iris):
        with pytest.raises(TooLate):
            service(challenge_id=made.pk, player=player)
    assert places(made) == ["maple", "iris"]


def test_added_bots_count_for_no_rating_nor_in_the_rematch(maple, iris):
    match = start(table(maple, iris), bot="Banto")
    assert list(map(str, match.seats)) == ["maple", "iris", "Banto 1", "Banto 2"]
    stakes = Display(fresh(match), iris.pk).stakes
    assert (stakes.win, stakes.loss) == (20, -20)
    match = resign(match, iris, maple)
    assert [seat.rating_change for seat in match.seats] == [20, -20, None, None]
    call_command("audit")

    services.rematch(match=match, player=iris)
    rematch = services.rematch(match=match, player=maple).match
    assert [str(seat) for seat in fresh(rematch).rated_seats] == ["maple", "iris"]


@pytest.mark.parametrize(("played", "rated"), [(0, True), (10, False)])
def test_a_maker_alone_with_bots_is_rated_only_while_provisional(maple, played, rated):
    factories.rating(maple, 1500, against_people=played, ladder="iki-correspondence")
    match = start(made := table(maple), bot="Kozo")
    assert (match.rated, again(made).rated, len(match.rated_seats)) == (rated, rated, 4)


def test_whoever_has_not_answered_is_left_out_and_told(maple, iris, pine):
    match = start(table(maple, iris, invited=[pine, iris]))
    assert list(map(str, match.seats)) == ["maple", "iris"]
    assert told(pine) == ["maple started the match before you had answered"]


def test_a_refusal_frees_one_seat(as_, maple, iris, pine):
    link = as_(maple).post(IKI, {"against": "player", "name": "iris, pine", "seats": 3}).url
    as_(iris).post(f"{link}decline/")
    assert places(Challenge.objects.waiting().get()) == ["maple", "", "pine"]
    assert (told(iris), told(maple)) == ([], ["iris declined, so that seat at your table is free"])


def test_the_maker_has_one_true_notice_of_who_joined(as_, maple, iris, pine):
    made = table(maple, iris, pine)
    assert told(maple) == ["pine joined your table. You can start, or wait for more"]
    asks = {"HX-Request": "true"}
    as_(maple).get(made.get_absolute_url(), headers=asks | {"Page-Hidden": "true"})
    assert not maple.notices.get().seen
    as_(maple).get(made.get_absolute_url(), headers=asks)
    assert maple.notices.get().seen
    services.decline(challenge_id=made.pk, player=pine)
    assert told(maple) == []
    services.accept(challenge_id=made.pk, player=pine)
    start(made)
    assert told(maple) == []


def test_a_guest_takes_a_seat_at_a_casual_table(maple):
    made, guest = table(maple, rated=False), Client()
    page = guest.post(f"{made.get_absolute_url()}accept/", follow=True)
    assert "You have a seat at maple’s table" in page.text
    assert [seat.player.is_guest for seat in start(made, bot="Kozo").people] == [False, True]


def test_the_lobby_names_who_joined_and_hides_the_table_across_a_block(as_, maple, iris, pine):
    made = table(maple, iris, listed=True)
    row = words(as_(pine).get("/lobby/"))
    assert "2 to 4 players" in row
    assert "With iris" in row
    assert f"{made.get_absolute_url()}decline/" in as_(iris).get("/lobby/").text
    assert "You have a seat at maple’s table" in as_(iris).get("/").text
    services.block(by=iris, player=pine)
    assert made.pk not in as_(pine).get("/lobby/").text


def test_a_block_or_a_deletion_frees_one_seat_and_leaves_the_table(maple, iris, pine):
    made = table(maple, iris, pine)
    services.block(by=iris, player=pine)
    assert places(made) == ["maple", "", "pine", ""]
    services.block(by=maple, player=pine)
    services.accept(challenge_id=made.pk, player=iris)
    deletion.delete_account(by=iris, player=iris, reason="Asked")
    assert (places(made), again(made).is_waiting) == (["maple", "", "", ""], True)


def test_those_seated_are_told_when_the_maker_goes_to_another_match(maple, iris, pine):
    table(maple, iris, clock=LIVE, listed=True)
    services.challenge(challenger=maple, terms=factories.terms(), opponents=[factories.bot()])
    assert told(iris) == ["maple cancelled your table"]


@pytest.mark.parametrize("listed", [True, False])
def test_walking_away_frees_a_live_seat_in_the_lobby_and_is_shown_at_a_link(
    time, as_, maple, iris, pine, listed
):
    made = table(maple, iris, pine, clock=LIVE, listed=listed)
    time.passes(2 * MINUTE)
    social.mark_present(maple.pk, pine.pk)
    sweep_challenges()
    assert places(made) == ["maple", "" if listed else "iris", "pine", ""]
    assert bool(told(iris)) == listed
    assert as_(maple).get(made.get_absolute_url()).text.count(">Away<") == (not listed)


def test_a_late_joiner_leaves_time_to_start_and_all_are_told_of_the_expiry(time, maple, iris):
    made = table(maple)
    time.passes(timedelta(days=7) - MINUTE)
    services.accept(challenge_id=made.pk, player=iris)
    time.passes(timedelta(days=2) - MINUTE)
    sweep_challenges()
    assert again(made).is_waiting
    time.passes(MINUTE)
    with pytest.raises(TooLate, match="expired"):
        start(made)
    sweep_challenges()
    assert told(maple) == told(iris) == ["maple’s table has expired, because it was not started"]


def test_a_rematch_can_start_without_one_who_declines(as_, maple, iris, pine):
    match = resign(start(table(maple, iris, pine)), pine, iris)
    offer = services.rematch(match=match, player=iris)
    services.decline(challenge_id=offer.pk, player=pine)
    services.rematch(match=match, player=maple)
    buttons = as_(iris).get(f"/matches/{match.pk}/rematch/", headers={"HX-Request": "true"})
    assert "2 of 3 ready" in buttons.text
    rematch = start(offer)
    assert (len(rematch.seats), len(rematch.load().players)) == (2, 2)


def test_a_rematch_takes_only_its_players_away_from_the_last_match(as_, maple, iris, pine):
    match = resign(start(table(maple, iris, pine)), pine, iris)
    offer = services.rematch(match=match, player=iris)
    services.rematch(match=match, player=maple)
    rematch = start(offer)
    buttons, htmx = f"/matches/{match.pk}/rematch/?offered", {"HX-Request": "true"}
    assert as_(maple).get(buttons, headers=htmx)["HX-Redirect"] == rematch.get_absolute_url()
    for ask in as_(pine).get, as_(pine).post:
        left_out = ask(buttons, headers=htmx)
        assert "HX-Redirect" not in left_out
        assert "The rematch has started without you." in left_out.text


def test_a_rematch_that_everyone_declines_ends(maple, iris, pine):
    offer = services.rematch(match=resign(start(table(maple, iris, pine)), pine, iris), player=iris)
    statuses = [services.decline(challenge_id=offer.pk, player=p).status for p in (pine, maple)]
    assert statuses == ["waiting", "declined"]


def test_the_page_gives_the_sizes_and_the_length_for_two(client, maple):
    page = words(client.get(table(maple).get_absolute_url()))
    assert "For 2 to 4 players" in page  # in its preview
    assert "If only two people play, it takes about 36 days." in page


def test_joining_and_leaving_cannot_send_the_maker_notices_without_end():
    made, pest = table(factories.person()), factories.person()
    for _ in range(services.JOININGS.times):
        services.accept(challenge_id=made.pk, player=pest)
        services.decline(challenge_id=made.pk, player=pest)
    with pytest.raises(TooFast, match="joined many tables"):
        services.accept(challenge_id=made.pk, player=pest)
    assert pest not in again(made).seated

from datetime import timedelta

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from games.ladder.ladders import DEFAULT_LADDER, LADDERS
from games.ladder.services import Stakes, stakes
from games.ladder.standings import standings
from games.lobby import services as lobby
from games.matches import services
from games.matches.rendering import Display
from okiya_site.common.refusals import TooLate
from tests import factories
from tests.factories import ANSWERER_SQUARE, FULL_BOARD, OPENER_LINE, SLOW, fresh


def words(html):
    """As a browser shows them, with each run of white space as one space."""
    return " ".join(strip_tags(html).split())


def test_the_stakes_are_what_each_result_then_pays(maple, iris):
    factories.rating(iris, 1700)
    for result, moves in ("win", OPENER_LINE), ("draw", FULL_BOARD), ("loss", ANSWERER_SQUARE):
        promised = getattr(stakes(maple, [iris], DEFAULT_LADDER), result)
        assert factories.match(maple, iris, moves).seats[0].rating_change == promised


def test_at_a_larger_table_they_are_for_first_and_last(maple, iris, pine):
    at_stake = stakes(maple, [iris, pine], LADDERS["iki-live"])
    assert at_stake == Stakes(20, None, -20)
    shown = words(render_to_string("parts/stakes.html", {"stakes": at_stake}))
    assert shown == "First place +20 Last place −20"


def test_each_player_sees_their_own_before_playing(as_, maple, iris):
    factories.rating(iris, 1700)
    offer = lobby.challenge(
        challenger=maple, terms=factories.terms(), opponents=[None], listed=True
    )
    board = factories.match(maple, iris).get_absolute_url()
    for page in "/lobby/", offer.get_absolute_url(), board:
        assert "Win +5 Draw −5 Loss −15" in words(as_(iris).get(page).text)
    assert "Win +30 Draw +10 Loss −10" in words(as_(maple).get(board).text)


def test_a_rated_match_without_a_change_says_why(maple, iris):
    aborted = services.abort(match_id=factories.match(maple, iris).pk, player_id=maple.pk)
    drawn = factories.match(maple, iris, FULL_BOARD)
    against_bot = factories.match(maple, factories.bot())
    maple.ratings.update(provisional=False)
    for match, why in [
        (aborted, "An aborted match changes no rating"),
        (drawn, "this result was so expected"),
        (factories.play(against_bot, OPENER_LINE), "bots count only while"),
    ]:
        assert why in Display(match, maple.pk).render()


def test_annulling_returns_the_points_once_by_new_rows(maple, iris):
    match = factories.match(maple, iris, OPENER_LINE)
    factories.match(maple, iris, FULL_BOARD)
    services.annul(match_id=match.pk)
    with pytest.raises(TooLate):
        services.annul(match_id=match.pk)
    rating = maple.ratings.get()
    assert list(rating.changes.order_by("pk").values_list("change", flat=True)) == [20, -2, -20]
    assert (rating.points, rating.matches, rating.matches_against_people) == (1498, 1, 1)
    assert "annulled this match" in Display(fresh(match), None).render()


def test_the_idle_leave_the_standings_and_return_with_their_rating(maple, iris, time):
    def listed():
        return [rating.points for rating in standings(DEFAULT_LADDER)]

    factories.match(maple, iris, OPENER_LINE)
    time.passes(timedelta(days=59))
    assert listed() == [1520, 1480]
    time.passes(timedelta(days=1))
    factories.match(iris, factories.person(), rated=False)
    factories.match(iris, factories.person(), clock=SLOW)
    assert listed() == []
    factories.match(maple, factories.person())
    assert listed() == [1520]

from dataclasses import replace
from datetime import timedelta

import pytest

from accounts import social
from games.lobby import services
from games.lobby.listings import Lobby
from games.lobby.models import Challenge
from games.lobby.tasks import sweep_challenges
from games.matches import services as matches
from games.matches.models import Match
from games.matches.terms import TimeControl
from okiya_site.common.refusals import Invalid, NotYours, TooFast, TooLate
from tests import factories
from tests.factories import ANSWERER_SQUARE, FULL_BOARD, LIVE, OPENER_LINE, SLOW, terms


def challenge(challenger, opponent, clock=LIVE, listed=False, **options):
    return services.challenge(
        challenger=challenger, terms=terms(clock, **options), opponents=[opponent], listed=listed
    )


def status(challenge):
    return Challenge.objects.get(pk=challenge.pk).status


def test_accepting_starts_a_match_on_the_terms_offered(maple, iris):
    offer = challenge(maple, iris, SLOW, rated=False, format="points15", full_board="blocked")
    assert offer.match is None
    match = services.accept(challenge_id=offer.pk, player=iris).match
    assert match.terms == offer.terms
    assert [seat.player for seat in match.seats] == [maple, iris]
    assert (match.state["format"], match.state["full_board"]) == ("points15", "blocked")


def test_pressing_twice_makes_one_challenge_and_one_match(maple, iris):
    assert challenge(maple, None) == (offer := challenge(maple, None))
    for _ in range(2):
        assert services.accept(challenge_id=offer.pk, player=iris).match == Match.objects.get()


def test_a_challenger_cannot_take_their_own_challenge(maple):
    assert services.accept(challenge_id=challenge(maple, None).pk, player=maple).match is None


def test_a_bot_accepts_at_once_and_is_rated_only_for_a_provisional_player(maple, iris):
    factories.rating(iris, 1600)
    assert challenge(maple, factories.bot()).match.rated
    assert not challenge(iris, factories.bot()).match.rated
    assert challenge(iris, factories.bot(), SLOW).match.rated


def test_only_the_right_person_can_answer(maple, iris, pine):
    offer = challenge(maple, iris)
    for service, player in (
        (services.accept, pine),
        (services.decline, pine),
        (services.cancel, iris),
    ):
        with pytest.raises(NotYours):
            service(challenge_id=offer.pk, player=player)
    assert status(offer) == "waiting"


def test_a_declined_or_cancelled_challenge_cannot_be_accepted(maple, iris):
    for service, player, ends in (
        (services.decline, iris, "declined"),
        (services.cancel, maple, "cancelled"),
    ):
        offer = challenge(maple, iris)
        assert service(challenge_id=offer.pk, player=player).status == ends
        with pytest.raises(TooLate):
            services.accept(challenge_id=offer.pk, player=iris)


@pytest.mark.parametrize(
    ("clock", "listed", "lifetime"),
    [
        (LIVE, True, timedelta(minutes=20)),
        (LIVE, False, timedelta(hours=2)),
        (SLOW, True, timedelta(days=7)),
    ],
)
def test_challenges_expire(maple, iris, time, clock, listed, lifetime):
    offer = challenge(maple, None, clock, listed)
    time.passes(lifetime - timedelta(seconds=1))
    sweep_challenges()
    assert status(offer) == "waiting"
    time.passes(timedelta(seconds=1))
    with pytest.raises(TooLate, match="expired"):
        services.accept(challenge_id=offer.pk, player=iris)
    sweep_challenges()
    assert status(offer) == "expired"


def test_starting_a_live_match_withdraws_both_players_other_live_searches(maple, iris, pine):
    others = [
        challenge(maple, None, listed=True),
        challenge(iris, pine),
        challenge(maple, None, SLOW),
    ]
    services.accept(challenge_id=challenge(maple, iris).pk, player=iris)
    assert [status(each) for each in others] == ["cancelled", "cancelled", "waiting"]


def test_impossible_challenges_are_refused(maple, iris):
    suspended = factories.person("gone", is_active=False)
    for offered, opponents, reason in [
        (terms(), [maple], "against yourself"),
        (terms(), [suspended], "gone cannot play"),
        (terms(), [iris, None], "that many"),
        (terms(), [], "that many"),
        (terms(format="best-of-9"), [iris], "must be one of"),
        (replace(terms(), options={"colour": "red"}), [iris], "no option"),
        (terms(TimeControl(days=99)), [iris], "1 to 14 days"),
    ]:
        with pytest.raises(Invalid, match=reason):
            services.challenge(challenger=maple, terms=offered, opponents=opponents)
    assert not Challenge.objects.exists()


def test_waiting_challenges_are_limited_but_a_bot_can_still_be_played(maple):
    for seconds in range(services.MAX_WAITING):
        challenge(maple, None, TimeControl(60 + seconds))
    with pytest.raises(Invalid, match="Cancel one first"):
        challenge(maple, None, SLOW)
    assert challenge(maple, factories.bot()).match


@pytest.mark.parametrize(
    ("moves", "opener"), [(OPENER_LINE, "iris"), (ANSWERER_SQUARE, "maple"), (FULL_BOARD, "iris")]
)
def test_a_rematch_takes_both_and_the_loser_opens(maple, iris, moves, opener):
    match = factories.match(maple, iris, moves)
    assert services.rematch(match=match, player=iris).match is None
    assert services.rematch(match=match, player=iris).match is None
    again = services.rematch(match=match, player=maple).match
    assert (again.terms, again.waiting_for.username) == (match.terms, opener)
    assert services.rematch(match=match, player=iris).match == again


def test_whoever_resigned_opens_the_rematch_and_a_bot_agrees_at_once(maple):
    match = matches.resign(match_id=factories.match(factories.bot(), maple).pk, player_id=maple.pk)
    assert services.rematch(match=match, player=maple).match.waiting_for == maple


def test_a_rematch_is_for_the_players_of_a_finished_match(maple, iris, pine):
    with pytest.raises(Invalid):
        services.rematch(match=factories.match(maple, iris), player=maple)
    with pytest.raises(NotYours):
        services.rematch(match=factories.match(maple, iris, OPENER_LINE), player=pine)


def test_a_link_outlasts_a_game_against_a_bot_but_a_lobby_challenge_does_not(maple):
    waiting = [challenge(maple, None), challenge(maple, None, listed=True)]
    challenge(maple, factories.bot())
    assert [status(each) for each in waiting] == ["waiting", "cancelled"]


def test_challenging_and_cancelling_over_and_over_is_limited(maple, iris):
    for _ in range(services.CHALLENGES.times):
        services.cancel(challenge_id=challenge(maple, iris).pk, player=maple)
    with pytest.raises(TooFast):
        challenge(maple, iris)


def test_a_live_lobby_challenge_is_hidden_and_refused_while_its_maker_is_away(maple, iris, time):
    offer = challenge(maple, None, listed=True)
    time.passes(timedelta(minutes=5))
    assert Lobby([iris.pk]).challenges(iris.pk) == []
    with pytest.raises(TooLate, match="maple has left"):
        services.accept(challenge_id=offer.pk, player=iris)
    social.mark_present(maple.pk)
    assert len(Lobby([iris.pk]).challenges(iris.pk)) == 1
    assert services.accept(challenge_id=offer.pk, player=iris).match

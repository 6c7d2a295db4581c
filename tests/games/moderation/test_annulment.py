from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection

from games.ladder.models import RatingChange
from games.matches.models import Match
from games.moderation.models import Action
from games.moderation.services import results
from games.rules.iki.state import Asked
from okiya_site.common.refusals import Refusal
from tests import factories
from tests.factories import OPENER_LINE, SLOW
from tests.games.boards.test_iki_board import Sitting


def points(*players):
    return [player.ratings.get().points for player in players]


def test_a_match_is_annulled_once(moderator, take, maple, iris):
    match = factories.match(maple, iris, OPENER_LINE)
    take(moderator, "annul", match)
    assert "annulled already" in take(moderator, "annul", match).text
    assert points(maple, iris) == [1500, 1500]
    assert (RatingChange.objects.count(), Action.objects.get().match) == (4, match)
    assert "annulled your match against maple" in str(iris.notices.get())
    assert "annulled your match against iris" in str(maple.notices.get())


def test_a_running_match_cannot_be_annulled(moderator, take, maple, iris):
    assert "not over yet" in take(moderator, "annul", factories.match(maple, iris, "", SLOW)).text


def test_only_recent_rated_wins_are_annulled(time, moderator, take, maple, iris, pine):
    factories.match(maple, iris, OPENER_LINE)
    time.passes(timedelta(days=8))
    wins = [factories.match(maple, loser, OPENER_LINE) for loser in (iris, iris, pine)]
    factories.match(iris, maple, OPENER_LINE)
    factories.match(maple, iris, OPENER_LINE, rated=False)

    assert "3 wins annulled" in moderator.get(take(moderator, "annul-wins", maple, days=7).url).text
    assert "no rated win" in take(moderator, "annul-wins", maple, days=7).text
    assert list(Match.objects.exclude(annulled_at=None).order_by("pk")) == wins
    assert [player.notices.count() for player in (maple, iris, pine)] == [1, 1, 1]
    assert (points(pine), Action.objects.count()) == ([1500], 3)


@pytest.mark.django_db(transaction=True)
def test_annulling_at_the_same_moment_returns_the_points_once(boss, maple, iris):
    first, _ = (factories.match(maple, iris, OPENER_LINE) for _ in range(2))
    jobs = [(results.annul, {"match": first}), (results.annul_wins, {"player": maple, "days": 1})]
    barrier = Barrier(4)

    def run(job):
        service, subject = job
        barrier.wait()
        try:
            with suppress(Refusal):
                service(by=boss, reason="Engine", **subject)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(run, jobs * 2))
    assert points(maple, iris) == [1500, 1500]
    assert (RatingChange.objects.filter(annuls=True).count(), Action.objects.count()) == (4, 2)


def test_the_notice_gives_the_points(moderator, take, maple, iris):
    take(moderator, "annul", factories.match(maple, iris, OPENER_LINE))
    assert "points that you lost (20) are returned" in str(iris.notices.get())
    assert "points that you gained (20) are taken back" in str(maple.notices.get())
    take(moderator, "annul", factories.match(maple, iris, OPENER_LINE, rated=False))
    assert str(iris.notices.last()).endswith("It no longer counts.")


def test_one_notice_adds_up_the_points_of_several_wins(moderator, take, maple, iris, pine):
    for loser in iris, pine, iris:
        factories.match(maple, loser, OPENER_LINE)
    before = points(maple, iris, pine)
    take(moderator, "annul-wins", maple, days=1)
    for player, had in zip((maple, iris, pine), before, strict=True):
        assert f"rating points ({abs(had - 1500)})" in str(player.notices.get())


def test_the_garden_does_not_lead_with_an_annulled_win(client, moderator, take, maple, iris):
    match = factories.match(maple, iris, OPENER_LINE)
    take(moderator, "annul", match)
    page = client.get(match.get_absolute_url()).text
    assert "<p data-speak>Its result does not count.</p>" in page
    assert "maple wins" not in page


def test_an_annulled_score_sheet_gives_no_places(db):
    sitting = Sitting(2).until(lambda state: state.asked is Asked.OVER)
    assert ">Place<" in sitting.frame(0)
    Match.objects.update(annulled_at=sitting.match.started_at)
    frame = sitting.frame(0)
    assert ">Place<" not in frame
    assert "Its result does not count." in frame
    assert "these scores give nobody a place" in frame

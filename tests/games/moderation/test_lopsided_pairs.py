from datetime import timedelta

import pytest

from games.ladder.models import LopsidedPair, Rating
from games.matches.models import Match
from games.moderation.models import Action
from tests import factories
from tests.factories import OPENER_LINE, SLOW
from tests.games.ladder.test_early_losses import iki, resign, thrown
from tests.okiya_site.test_audit import audit

pytestmark = pytest.mark.usefixtures("time")
LIST = "/admin/ladder/lopsidedpair/"


def listed(client, **query):
    return [str(pair) for pair in client.get(LIST, query).context["cl"].result_list]


def beats(winner, loser, times=1, **terms):
    return [factories.match(winner, loser, OPENER_LINE, **terms) for _ in range(times)]


def pair_of(winner, loser, ladder="okiya-live"):
    return LopsidedPair.objects.get(rating__player=winner, rating__ladder=ladder, opponent=loser)


@pytest.mark.parametrize(
    ("wins", "losses", "is_listed"),
    [(4, 0, 0), (5, 0, 1), (5, 1, 0), (7, 2, 0), (8, 2, 1), (69, 50, 0), (70, 50, 1), (0, 9, 0)],
)
def test_which_records_are_lopsided(moderator, maple, iris, wins, losses, is_listed):
    record = {"matches": wins + losses, "wins": wins, "losses": losses}
    LopsidedPair.objects.create(rating=factories.rating(maple, 1500), opponent=iris, **record)
    assert listed(moderator) == ["maple – iris"] * is_listed


def test_forty_matches_lost_on_the_board_are_listed_and_annulled(moderator, take, maple, iris):
    played = beats(maple, iris, 40)
    assert maple.ratings.get().points > 1700  # which no rule can refuse
    assert [listed(moderator, q=name) for name in ("", "map", "iri")] == [["maple – iris"]] * 3
    assert listed(moderator, q="pine") == listed(moderator, ladder="iki-live") == []
    pair = pair_of(maple, iris)
    page = moderator.get(f"{LIST}{pair.pk}/change/").text
    assert all(f'"{match.get_absolute_url()}"' in page for match in played)
    assert f"{LIST}{pair.pk}/annul/" in page

    after = moderator.get(take(moderator, "annul", pair).url).text
    assert "40 matches annulled" in after
    assert "Annul their matches" not in after
    assert set(Rating.objects.values_list("points", "matches", "opponents")) == {(1500, 0, 0)}
    logged = Action.objects.filter(kind="annul", by__username="warden", reason="Because")
    assert sorted(logged.values_list("match", flat=True)) == [match.pk for match in played]
    assert "between you and maple" in str(iris.notices.get())
    assert "between you and iris" in str(maple.notices.get())
    assert listed(moderator) == []
    assert "no rated match to annul" in take(moderator, "annul", pair).text
    assert audit().endswith("Faults: 0.\n")


def test_only_that_pair_ladder_and_time_are_annulled(moderator, take, time, maple, iris, pine):
    beats(maple, iris)
    time.passes(timedelta(days=8))
    recent = beats(maple, iris, 2) + beats(iris, maple)
    beats(maple, pine)
    beats(maple, iris, clock=SLOW)
    beats(maple, iris, rated=False)
    factories.match(maple, iris, "c4 b3")
    assert "required" in take(moderator, "annul", pair_of(maple, iris), reason=" ").text
    take(moderator, "annul", pair_of(maple, iris), days=7)
    assert list(Match.objects.exclude(annulled_at=None).order_by("pk")) == recent


def test_matches_that_were_given_up_early_are_marked(moderator, maple, iris):
    thrown(maple, iris, times=5)
    assert listed(moderator) == ["maple – iris"]
    page = moderator.get(f"{LIST}{pair_of(maple, iris).pk}/change/").text
    assert (page.count("Given up early"), page.count("and not counted")) == (5, 2)


def test_others_at_the_table_are_told_and_staff_left_alone(
    moderator, take, boss, maple, iris, pine
):
    for third in pine, boss:
        resign(resign(iki(maple, iris, third), iris), third)
    pair = pair_of(maple, iris, "iki-correspondence")
    page = moderator.get(take(moderator, "annul", pair).url).text
    assert "1 match annulled" in page
    assert "1 match in which staff played was skipped" in page
    assert "annulled your match" in str(pine.notices.latest("pk"))


def test_only_a_superuser_sees_a_pair_with_staff(moderator, admin, take, warden, maple):
    beats(warden, maple, 5)
    beats(maple, warden, 5, clock=SLOW)
    assert (listed(moderator), len(listed(admin))) == ([], 2)
    assert take(moderator, "annul", pair_of(warden, maple)).status_code == 404

import pytest

from games.competitions import listings, services
from games.moderation.models import Action
from okiya_site.common.refusals import NotYours
from tests.factories import fresh
from tests.games.competitions.hosting import (
    between,
    decide,
    faults,
    people,
    play_season,
    started,
    sweep,
    table,
    told,
)

pytestmark = pytest.mark.usefixtures("time")


def test_a_removed_entrant_ranks_last_forfeits_unrated_and_cannot_return(moderator, take):
    cheat, second, third = field = people(3)
    league = started("league", field)
    decide(between(league, cheat, second), field)
    take(moderator, "remove", league.entrant(cheat.pk), reason="Engine help")
    sweep(league)
    forfeited = fresh(between(league, cheat, third))
    assert (forfeited.ending, forfeited.rating_changes.count()) == ("forfeit", 0)
    with pytest.raises(NotYours):
        services.join(competition_id=league.pk, player=cheat)
    assert table(play_season(league, field)) == [(second, 1), (third, 1), (cheat, 1)]
    assert f"A moderator has removed you from {league}: Engine help" in told(cheat)
    assert Action.objects.get().kind == "remove_entrant"
    assert not faults()


def test_a_corrected_result_moves_the_table_and_the_trophy_but_no_rating(moderator, take):
    first, second, _third = field = people(3)
    league = play_season(started("league", field), field)
    match = between(league, first, second)
    places = {f"place_{s.number}": 1 if s.player == second else 2 for s in match.seats}
    assert (
        str(first) in moderator.get(f"/admin/competitions/pairing/{match.pairing.pk}/correct/").text
    )
    take(moderator, "correct", match.pairing, **places)
    assert "That is the result already" in take(moderator, "correct", match.pairing, **places).text
    assert table(league)[:2] == [(second, 2), (first, 1)]
    assert (listings.trophies(first.pk).count(), listings.trophies(second.pk).count()) == (0, 1)
    assert fresh(match).seat_of(first.pk).rating_change > 0
    assert (Action.objects.get().kind, Action.objects.get().match) == ("correct_result", match)
    assert not faults()


def test_a_moderator_cancels_a_competition_but_not_one_that_they_play_in(moderator, warden, take):
    field = people(3)
    league, own = started("league", field), started("league", [warden, *field])
    assert take(moderator, "cancel", own).status_code == 403
    assert take(moderator, "remove", own.entrant(field[0].pk)).status_code == 403
    take(moderator, "cancel", league)
    assert sweep(league).status == "cancelled"
    assert f"{league} was cancelled by a moderator" in told(field[0])
    assert Action.objects.get().detail == f"#{league.pk} {league}"


def test_a_superuser_keeps_organising_to_staff(admin, take, maple):
    take(admin, "settings", name="Okiya", sign_up="open", organisers="staff")
    assert not services.may_organise(maple)
    take(admin, "settings", name="Club", sign_up="open")
    assert not services.may_organise(maple)

import pytest

from games.lobby import services
from games.matches import prepared_deals
from games.matches import services as matches
from games.matches.models import Match, Prepared
from games.matches.tasks import refill_stock
from games.rules.okiya.solver import solve
from okiya_site.common.refusals import Invalid, TooLate
from tests import factories
from tests.factories import terms


@pytest.fixture(autouse=True)
def _small_stock(monkeypatch):
    monkeypatch.setattr(prepared_deals, "SIZE", 3)


def against_bot(player, **options):
    offered = terms(deal="level", **options)
    return services.challenge(challenger=player, terms=offered, opponents=[factories.bot()]).match


def test_each_match_and_rematch_takes_its_own_deal_that_best_play_draws(maple):
    refill_stock()
    first = matches.resign(match_id=against_bot(maple).pk, player_id=maple.pk)
    positions = [
        m.load().current.position
        for m in (first, services.rematch(match=first, player=maple).match)
    ]
    assert positions[0].deal != positions[1].deal
    assert [solve(position).winner for position in positions] == [None, None]
    assert Prepared.objects.count() == 1
    for _ in range(2):
        refill_stock()
        assert Prepared.objects.count() == 3


def test_a_pair_takes_one_deal_for_both_games(maple):
    refill_stock()
    match = against_bot(maple, format="pair")
    assert (solve(match.load().current.position).winner, Prepared.objects.count()) == (None, 2)


def test_an_empty_stock_is_refused_rather_than_solved_in_the_request(maple):
    with pytest.raises(TooLate, match="Try again"):
        against_bot(maple)
    assert not Match.objects.exists()


@pytest.mark.parametrize("options", [{"format": "sets"}, {"full_board": "blocked"}])
def test_they_are_for_single_games_and_pairs_under_the_draw_rule(maple, options):
    with pytest.raises(Invalid, match="a single game or a pair"):
        against_bot(maple, **options)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({}, []),
        ({"deal": "level"}, ["Fair layout"]),
        ({"format": "pair", "deal": "level"}, ["Pair of games", "Fair layout"]),
        ({"full_board": "blocked"}, ["First player loses on a full board"]),
    ],
)
def test_an_option_is_named_only_when_it_is_not_the_default(options, named):
    assert [choice.label for choice in terms(**options).choices] == named

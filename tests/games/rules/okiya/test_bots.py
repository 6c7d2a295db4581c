from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given

from games.rules.okiya.bots import BOTS, KITSUNE, KOI, SPARROW, TANUKI, TENGU, choose, favourites
from games.rules.okiya.position import Position
from games.rules.okiya.solver import move_values
from tests.games.rules.okiya import naive
from tests.games.rules.okiya.positions import as_text, drawn, names, positions, seeded


def highest(merits):
    return [move for move, merit in merits.items() if merit == max(merits.values())]


def test_the_bots_are_listed_weakest_first():
    assert [bot.name for bot in BOTS] == ["Sparrow", "Koi", "Tanuki", "Kitsune", "Tengu"]
    assert all(weaker.rating < bot.rating for weaker, bot in pairwise(BOTS))


@pytest.mark.parametrize("bot", BOTS, ids=lambda bot: bot.name)
def test_every_bot_takes_a_win_in_one(bot):
    position = drawn("""
        8 a 9 5     .   O4  X3  .
        4 d 2 3     .   .   X5  X1
        6 c f b     O6  .   .   O2
        e 7 1 0     .   .   .   .
    """)
    assert len(position.legal_moves) > 1
    assert names(favourites(bot, position)) == ["d1"]


@seeded
@given(positions(fewest_moves=3, finished=False))
def test_every_bot_moves_legally(position):
    for bot in BOTS:
        assert choose(bot, position, Random(1)) in position.legal_moves


def naive_favourites(position, sight):
    return highest(naive.move_values(*as_text(position), sight))


def test_sparrow_does_not_see_a_loss_coming():
    position = Position.parse("efd29cb05487361a a1 b4 d3 b1 a4 c4 a3")
    assert favourites(SPARROW, position) == list(position.legal_moves)
    assert naive_favourites(position, 2) != names(position.legal_moves)


@pytest.mark.parametrize(
    ("bot", "sight", "text"),
    [
        (KOI, 2, "efd29cb05487361a a1 b4 d3 b1 a4 c4 a3"),
        (TANUKI, 4, "8be4f6910ca25d73 c1 d3 a3 b3 a2 b4 c2"),
        (KITSUNE, 8, "2cd90af145be7368 c1 d1 d4 a2 d2 b4 a1"),
    ],
)
def test_a_bot_sees_exactly_as_far_as_it_claims(bot, sight, text):
    position = Position.parse(text)
    nearer, claimed, further = (naive_favourites(position, sight + more) for more in (-1, 0, 1))
    assert nearer != claimed != further
    assert names(favourites(bot, position)) == claimed


def test_chance_picks_among_moves_that_look_equal():
    position = Position.parse("e4b97ca3815062df")
    chance = Random(1)
    assert {choose(KOI, position, chance) for _ in range(100)} == set(position.legal_moves)


def test_tengu_finds_the_only_winning_opening():
    assert names(favourites(TENGU, Position.parse("e4b97ca3815062df"))) == ["d2"]


@seeded
@given(positions(fewest_moves=3, most_moves=12, finished=False))
def test_tengu_keeps_the_exact_value_and_leaves_the_most_ways_to_go_wrong(position):
    def share_of_mistakes(cell):
        replies = move_values(position.play(cell)).values()
        return Fraction(sum(reply < max(replies) for reply in replies), len(replies) or 1)

    best = highest(move_values(position))
    assert favourites(TENGU, position) == highest({cell: share_of_mistakes(cell) for cell in best})

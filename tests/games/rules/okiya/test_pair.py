from functools import partial
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.errors import IllegalMove
from games.rules.okiya import pair, solver, symmetry
from games.rules.okiya.bots import BOTS, KITSUNE, TENGU, favourites
from games.rules.okiya.game import Okiya
from games.rules.okiya.garden import CELL_NAMES
from games.rules.okiya.position import Position, deal_text, parse_deal
from games.rules.okiya.series import Duel, Format, Series
from tests.games.rules.okiya.positions import names, positions, seeded
from tests.games.rules.okiya.test_series import (
    DRAWN,
    OPENER_LOSES_0,
    OPENER_LOSES_8,
    OPENER_WINS_5,
    OPENER_WINS_9,
)

OKIYA = Okiya()
ENDINGS = OPENER_WINS_9, OPENER_WINS_5, DRAWN, OPENER_LOSES_0, OPENER_LOSES_8


def pair_of(*games, opener=0):
    return Series(Format.PAIR, tuple(Duel((opener + n) % 2, game) for n, game in enumerate(games)))


def at_random(state, chance):
    return chance.choice(OKIYA.legal_moves(state))


def dawdler(state, chance):
    """Never throws a game away, but pays no heed to the tiles."""
    values = solver.move_values(state.current.position)
    return CELL_NAMES[max(values, key=lambda cell: (pair.result(values[cell], 0), chance.random()))]


def played_out(players, chance, **options):
    state = OKIYA.set_up(2, OKIYA.clean_options({"format": "pair", **options}), chance)
    while not OKIYA.ranks(state):
        move = OKIYA.chance_move(state, chance) or players[OKIYA.to_move(state)](state, chance)
        state = OKIYA.load(OKIYA.dump(OKIYA.play(state, move)))
    return state


@pytest.mark.parametrize("opener", [0, 1])
def test_more_wins_take_the_match_and_then_more_tiles_left(opener):
    for games in product(ENDINGS, repeat=2):
        series = pair_of(*games, opener=opener)
        wins = [[d.position.tiles_left for d in series.duels if d.winner == s] for s in (0, 1)]
        merits = [(len(tiles), tiles) for tiles in wins]
        assert OKIYA.ranks(series) == tuple(1 if each == max(merits) else 2 for each in merits)
        assert OKIYA.scores(series) == tuple(map(len, wins))
        assert OKIYA.chance_move(series, Random(1)) is None


@pytest.mark.parametrize("first", ENDINGS)
def test_the_other_player_opens_the_second_game_whoever_won_the_first(first):
    series = pair_of(first, opener=1)
    assert OKIYA.ranks(series) is None
    second = OKIYA.play(series, OKIYA.chance_move(series, Random(1)))
    assert (OKIYA.to_move(second), OKIYA.game_number(second)) == (0, 2)
    assert OKIYA.fingerprint(second) == OKIYA.fingerprint(series)


def test_the_second_deal_is_drawn_from_all_the_symmetries_when_it_is_due():
    series, chance = pair_of(DRAWN), Random(1)
    dealt = {parse_deal(OKIYA.chance_move(series, chance)) for _ in range(300)}
    assert len(dealt) > 285
    assert len({symmetry.views_between(DRAWN.deal, deal)[0] for deal in dealt}) == 8
    assert OKIYA.chance_move(pair_of(Position(DRAWN.deal, DRAWN.moves[:-1])), chance) is None


def test_another_deal_is_refused_for_the_second_game():
    with pytest.raises(IllegalMove, match="the same layout"):
        OKIYA.play(pair_of(DRAWN), deal_text(OPENER_WINS_9.deal))


@pytest.mark.parametrize(
    ("games", "opener"),
    [((OPENER_WINS_9, OPENER_WINS_5), 1), ((OPENER_WINS_5, OPENER_WINS_9), 0), ((DRAWN, DRAWN), 1)],
)
def test_the_loser_begins_a_rematch_or_after_a_draw_whoever_did_not_begin(games, opener):
    last = pair_of(*games)
    rematch = OKIYA.set_up_rematch(last, OKIYA.ranks(last), Random(1))
    assert (rematch.format, OKIYA.to_move(rematch), len(rematch.duels)) == (Format.PAIR, opener, 1)
    assert OKIYA.fingerprint(rematch) != OKIYA.fingerprint(last)


def test_the_chase_promises_no_less_than_the_second_game_then_gives():
    chance, hopes = Random(1), set()
    for _ in range(100):
        series = played_out((at_random, at_random), chance)
        first, game = series.duels[0], series.current.position
        if first.winner is None:
            continue
        outcome = {first.winner: pair.LOSS, None: pair.DRAW}.get(series.winner, pair.WIN)
        for count in range(len(game.moves)):
            chase = pair.Chase.of(Position(game.deal, game.moves[:count]), series.par)
            assert chase.best_result >= outcome
            hopes.add(chase.best_result)
        if series.current.winner == 1 - first.winner:
            assert chase.best_result == outcome  # just before the winning move
            assert (game.tiles_left >= chase.to_win) == (outcome == pair.WIN)
    assert hopes == {pair.WIN, pair.DRAW, pair.LOSS}


@pytest.mark.parametrize("first", [OPENER_WINS_9, OPENER_LOSES_8])
def test_the_fastest_win_can_only_be_equalled(first):
    assert pair.Chase.of(Position(first.deal), pair.par_set_by(first)).best_result == pair.DRAW


@settings(seeded, max_examples=40)
@given(positions(fewest_moves=1), st.integers(0, symmetry.SYMMETRIES - 1), st.integers(0, 15))
def test_moves_are_familiar_until_the_second_game_leaves_the_first(first, number, repeated):
    deal = symmetry.disguised(first.deal, number)
    views = symmetry.views_between(first.deal, deal)
    second = Position(deal, full_board=first.full_board)
    for cell in first.moves[:repeated]:
        second = second.play(views[0].index(cell))
    repeated = len(second.moves)
    copies = {view.index(cell) for view in views for cell in first.moves[repeated:][:1]}
    while onward := [cell for cell in second.legal_moves if cell not in copies]:
        second = second.play(onward[0])
    assert pair.familiar_moves(first, second) == min(repeated + 1, len(second.moves))


@pytest.mark.parametrize("full_board", ["draw", "blocked"])
@pytest.mark.usefixtures("compiled_kernel")
def test_tengu_never_loses_a_pair_and_draws_with_itself(full_board):
    chance, by_tiles = Random(1), 0
    bots = {bot: partial(OKIYA.bot_move, bot) for bot in BOTS}
    for rival in (at_random, dawdler, *bots.values()) * 8:
        series = played_out((bots[TENGU], rival), chance, full_board=full_board)
        assert series.winner in ((None,) if rival is bots[TENGU] else (0, None))
        by_tiles += series.winner == 0 and series.scores == (1, 1)
    assert by_tiles


@settings(seeded, max_examples=60)
@given(positions(fewest_moves=6, most_moves=11, finished=False), st.integers(-9, 10))
def test_a_bot_keeps_the_best_result_for_the_match_that_it_can_see(position, par):
    needed = pair.par_to_move(position, par)
    values = solver.move_values(position, 8)
    results = {cell: pair.result(value, needed) for cell, value in values.items()}
    assert {results[cell] for cell in favourites(KITSUNE, position, par)} == {max(results.values())}


def test_a_bot_whose_sure_win_is_too_slow_plays_for_a_slip():
    # a3 wins with 3 tiles left and a4 with 1, but four of the five replies to a4 let it leave 5.
    position = Position.parse("db5ef3106247a9c8 d2 c4 a1 c2 b2 d3 a2 d1")
    assert OKIYA.bot_move(KITSUNE, pair_of(position), Random(1)) == "a3"
    assert OKIYA.bot_move(KITSUNE, pair_of(OPENER_WINS_5, position), Random(1)) == "a4"
    assert names(favourites(KITSUNE, position, par=4)) == ["a3"]  # which is enough to draw

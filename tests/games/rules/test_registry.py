"""Random play, which every game must stand. It uses nothing but the `Game` interface."""

import json
from contextlib import suppress
from itertools import product
from random import Random

import pytest

from games.rules.errors import Malformed, RulesError
from games.rules.game import GAMES
from tests.third_game.games.rules.nim import Nim

LONGEST_MATCH = 10_000  # moves


def tables():
    """Every game, for every number of seats, with every allowed combination of options."""
    for game in *GAMES.values(), Nim():
        values = [[str(choice.value) for choice in option.choices] for option in game.options]
        for seats, *chosen in product(game.seats, *values):
            options = dict(zip((option.name for option in game.options), chosen, strict=True))
            with suppress(Malformed):
                table = game, seats, game.clean_options(options)
                yield pytest.param(table, id="-".join([game.slug, str(seats), *chosen]))


@pytest.fixture(scope="module", params=list(tables()))
def table(request):
    return request.param


@pytest.fixture(scope="module")
def game(table):
    return table[0]


@pytest.fixture(scope="module")
def seats(table):
    return table[1]


@pytest.fixture(scope="module", params=[1, 2])
def record(request, table):
    """A whole match: its states, and the moves between them."""
    game, seats, options = table
    chance = Random(f"{request.param} {options}")
    kind = game.needs_prepared(options)
    states, moves = [game.set_up(seats, options, chance, kind and game.prepare(kind, chance))], []
    while game.ranks(states[-1]) is None:
        assert len(moves) < LONGEST_MATCH
        state = states[-1]
        moves.append(game.chance_move(state, chance) or chance.choice(game.legal_moves(state)))
        states.append(game.play(state, moves[-1]))
    return states, moves


def through_storage(game, state):
    return game.load(json.loads(json.dumps(game.dump(state))))


def test_either_a_seat_or_chance_can_move_until_the_end(game, seats, record):
    *playing, end = record[0]
    for state in playing:
        if game.chance_move(state, Random(1)) is None:
            assert game.to_move(state) in range(seats)
            assert game.legal_moves(state)
        else:
            assert game.to_move(state) is None
            assert not game.legal_moves(state)
    assert game.to_move(end) is None
    assert game.chance_move(end, Random(1)) is None
    assert not game.legal_moves(end)


def test_every_state_survives_storage(game, record):
    for state in record[0]:
        assert through_storage(game, state) == state


def test_the_match_replays_from_its_set_up_and_moves(game, record):
    states, moves = record
    state = through_storage(game, states[0])
    for move in moves:
        state = game.play(state, move)
    assert state == states[-1]


def test_a_rank_is_one_more_than_the_number_of_seats_ahead(game, seats, record):
    end = record[0][-1]
    ranks = game.ranks(end)
    assert len(ranks) == len(game.scores(end)) == seats
    assert all(rank == 1 + sum(other < rank for other in ranks) for rank in ranks)


def test_nonsense_and_moves_after_the_end_are_refused(game, record):
    states, moves = record
    for state, move in product(states, ["", "nonsense"]):
        with pytest.raises(RulesError):
            game.play(state, move)
    for move in moves:
        with pytest.raises(RulesError):
            game.play(states[-1], move)


def test_a_rematch_starts_afresh(game, table, record):
    end = record[0][-1]
    rematch = game.set_up_rematch(end, game.ranks(end), Random(1))
    if rematch is None:
        rematch = game.set_up(*table[1:], Random(1))
    assert game.ranks(rematch) is None
    assert game.game_number(rematch) == 1


def test_every_bot_finds_a_legal_move_in_what_its_seat_sees(game, record):
    state = [state for state in record[0] if game.to_move(state) is not None][-3]
    for bot in game.bots:
        seen = game.seen_by(state, game.to_move(state))
        assert game.bot_move(bot, seen, Random(1)) in game.legal_moves(state)


@pytest.mark.parametrize("slug", GAMES)
def test_unknown_options_and_values_are_refused(slug):
    with pytest.raises(Malformed, match="There is no option “nonsense”"):
        GAMES[slug].clean_options({"nonsense": "yes"})
    for option in GAMES[slug].options:
        with pytest.raises(Malformed, match=f"The option “{option.name}” must be one of: "):
            GAMES[slug].clean_options({option.name: ["nonsense"]})

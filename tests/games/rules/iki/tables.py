"""Tables laid out by hand."""

from pathlib import Path
from random import Random

import pytest

from games.rules.errors import IllegalMove
from games.rules.iki import year
from games.rules.iki.game import Iki
from games.rules.iki.goods import Goods
from games.rules.iki.state import Asked, ForHire, Player, Tenant

IKI = Iki()
DECK = IKI.deck
CARDS = DECK.cards
FIRST_DECK = Path(__file__).with_name("first_deck.toml")  # as the first release had it


def table(asked=Asked.DEAL, *, month=2, seats=3, square=3, slot="1", houses=None, **goods):
    """Seat 0 is asked, last in the month, and holds `goods`. A house is (owner, key, level)."""
    faces = {**CARDS, **DECK.buildings}
    placed = sorted((houses or {}).items())
    return year.set_up(DECK, seats, 0, Random(1)).but(
        asked=asked,
        month=month,
        queue=(0,),
        starters=(),
        log=(),
        players=(Player(Goods(**goods), square, slot), *[Player(Goods(rice=4))] * (seats - 1)),
        houses={house: Tenant(owner, faces[key], *level) for house, (owner, key, *level) in placed},
    )


def with_pool(state, key, coins=0):
    return state.but(pool=(ForHire(CARDS[key], coins),))


def with_retired(state, *keys, seat=0):
    return state.with_player(seat, retired=tuple(CARDS[key] for key in keys))


def play(state, *moves):
    for move in moves:
        state = IKI.play(state, move)
    return state


def refused(state, move):
    assert move not in IKI.legal_moves(state)
    with pytest.raises(IllegalMove) as refusal:
        IKI.play(state, move)
    return str(refusal.value)


def held(state, seat=0):
    return state.players[seat].goods


def random_match(seats, seed):
    """Its states, and the moves between them."""
    chance = Random(seed)
    states, moves = [IKI.set_up(seats, {}, chance)], []
    while legal := IKI.legal_moves(states[-1]):
        moves.append(chance.choice(legal))
        states.append(IKI.play(states[-1], moves[-1]))
    return states, moves

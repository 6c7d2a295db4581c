from typing import NamedTuple

from games.rules.errors import IllegalMove, gettext_noop
from games.rules.game import Bot, Game


class Heap(NamedTuple):
    stones: int
    mover: int


class Nim(Game[Heap]):
    slug = "nim"
    name = "Nim"
    summary = gettext_noop("Whoever takes the last stone wins.")
    bots = (Bot("Magpie", 1000, gettext_noop("Grabs at random")),)

    def set_up(self, seats, options, chance, prepared=None):
        return Heap(stones=10, mover=chance.randrange(seats))

    def to_move(self, state):
        return state.mover if state.stones else None

    def legal_moves(self, state):
        return ["1", "2", "3"][: state.stones]

    def play(self, state, move):
        if move not in self.legal_moves(state):
            raise IllegalMove(gettext_noop("Take one, two or three of the stones that are left."))
        return Heap(state.stones - int(move), 1 - state.mover)

    def turn(self, state):
        return state.stones

    def ranks(self, state):
        if state.stones:
            return None
        return (2, 1) if state.mover == 0 else (1, 2)

    def dump(self, state):
        return state._asdict()

    def load(self, stored):
        return Heap(**stored)

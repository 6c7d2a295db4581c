"""The top bot's advice on one turn: what it would play, and by how much it prefers that.

It is given only what the mover can see, and its guesses are seeded by the number of the turn. So
the same position always gets the same advice, whatever lies hidden.
"""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, Self

from games.rules.game import Json
from games.rules.iki import motives, storage
from games.rules.iki.bots import BANTO, NODES, choose_turn
from games.rules.iki.motives import Motive, Why
from games.rules.iki.moves import END, legal_moves, step
from games.rules.iki.planning import Plan
from games.rules.iki.search import FEEDING, Searcher
from games.rules.iki.state import Asked, State

LOOKS = 2  # guesses at the hidden cards, over which two turns are compared
HIRING = Asked.ACTION, Asked.HIRE_HOUSE


class Advice(NamedTuple):
    moves: tuple[str, ...]  # from here to the end of the turn
    motive: Motive
    square: int = 0  # for a Way of Life, where the bot means to walk with it

    def dump(self) -> list[Any]:
        return [list(self.moves), self.motive.dump(), self.square]

    @classmethod
    def load(cls, stored: Sequence[Any]) -> Self:
        moves, motive, square = stored
        return cls(tuple(moves), Motive.load(motive), square)


class Step(NamedTuple):
    before: State
    move: str
    after: State


def steps(state: State, moves: Sequence[str]) -> Iterator[Step]:
    """A turn's moves with the forced steps between them. The turn is not ended."""
    for move in moves:
        while move != END:
            before, state = state, step(state, move)
            yield Step(before, move, state)
            if before.asked is Asked.WAY or len(legal := legal_moves(state)) > 1:
                break
            (move,) = legal


def outcome(state: State, moves: Sequence[str]) -> State:
    """As things stand before the turn is confirmed, and so before anything hidden comes out."""
    return [state, *(each.after for each in steps(state, moves))][-1]


def hint(state: State) -> Advice:
    """The rest of the turn, with the motive for its next part: the hire, or the walk and deals."""
    seen = _seen(state)
    moves, seat = _best_turn(seen), seen.seat
    if seen.asked is Asked.WAY:
        return _on_way(seen, moves[0], _searcher(seen, 0).after_way(seen, moves[0]))
    ended = outcome(seen, moves)
    if moves == (END,):
        return Advice(moves, Motive(Why.NOTHING_MORE))
    if seen.asked is Asked.STARVE:
        return Advice(moves, Motive(Why.LEAST_MISSED))
    if moves[0] == "income":
        is_needed = sum(event.paid.mon for event in ended.log) > seen.mover.goods.mon
        return Advice(moves, Motive(Why.MONEY_NEEDED if is_needed else Why.NO_BARGAIN))
    if seen.asked in HIRING:
        ended = next(each.after for each in steps(seen, moves) if each.after.asked is Asked.MOVE)
    return Advice(moves, motives.between(seen, ended, seat))


def stored_hint(seen: Json) -> list[Any]:
    """In a form that can be sent to another process."""
    return hint(storage.load(seen)).dump()


def second_opinion(state: State, played: Sequence[str]) -> tuple[Advice, float] | None:
    """The turn that the bot prefers to the one played, if any, and by how many IKI.

    The bot picks whichever turn its guess at the hidden cards flatters most, so the two turns are
    then compared under fresh guesses.
    """
    seen = _seen(state)
    if (moves := _best_turn(seen)) == tuple(played):
        return None
    looks = [(_judged(seen, moves, n), _judged(seen, played, n)) for n in range(1, LOOKS + 1)]
    if (gain := fmean(better.worth - own.worth for better, own in looks)) <= 0:
        return None
    better, own = looks[0]
    if seen.asked is Asked.STARVE:
        return Advice(moves, Motive(Why.LEAST_MISSED)), gain
    motive = motives.between(own.state, better.state, seen.seat, at_stake=gain)
    if seen.asked is not Asked.WAY:
        return Advice(moves, motive), gain
    way = _on_way(seen, moves[0], better)
    # Only the walk is told, so a motive that comes of the hire before it would explain nothing.
    return way._replace(
        motive=motive if motive.why is way.motive.why else Motive(Why.OUTLOOK)
    ), gain


def _seen(state: State) -> State:
    return state.but(stacks=(), fires=(), log=(), previous=None)


def _best_turn(seen: State) -> tuple[str, ...]:
    return tuple(choose_turn(BANTO, seen, Random(seen.turn)))


def _searcher(seen: State, look: int) -> Searcher:
    chance = Random(f"{seen.turn} {look}")
    searcher = Searcher(seen.seat, chance, 0, NODES)
    searcher.luck = chance.getrandbits(32)  # at once, so that it is the same for both turns
    return searcher


def _judged(seen: State, moves: Sequence[str], look: int) -> Plan:
    """As the bot would have judged this turn among its own."""
    searcher = _searcher(seen, look)
    if seen.asked is Asked.WAY:
        return searcher.after_way(seen, moves[0])
    ended = outcome(seen, moves)
    plan = Plan(searcher.judge(ended), tuple(moves), ended)
    if seen.mover.slot is None or seen.asked in FEEDING:
        return plan
    return plan._replace(worth=searcher.follow(plan))


def _on_way(seen: State, way: str, plan: Plan) -> Advice:
    """A slot is chosen for its walk, so the hire that would come first is no part of the motive."""
    state = seen.with_player(seen.seat, slot=way.removeprefix("way ")).but(asked=Asked.ACTION)
    for move in plan.steps:
        if move.startswith("square"):
            break
        state = step(state, move)
    return Advice((way,), motives.between(state, plan.state, seen.seat), plan.state.mover.square)

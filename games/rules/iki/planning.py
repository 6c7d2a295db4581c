"""Finding a good turn by trying its steps and judging where they lead."""

from random import Random
from typing import NamedTuple

from games.rules.iki import walking
from games.rules.iki.calendar import NEW_YEAR
from games.rules.iki.deck import Card
from games.rules.iki.housing import house_fee
from games.rules.iki.moves import END, legal_moves, step
from games.rules.iki.prospects import prospects
from games.rules.iki.state import FLEX, PLACING, Asked, State

FLEX_FORGOES = 3.0  # about what income or a hire is worth


class Plan(NamedTuple):
    worth: float
    steps: tuple[str, ...]  # forced ones too, but not the `end`
    state: State


def best(plans: list[Plan]) -> Plan:
    return max(plans, key=lambda plan: plan.worth)


class Planner:
    """Settles the hire first and the walk after it, and looks no further than this turn."""

    houses_tried = 1
    sandals_spent = 1

    def __init__(self, seat: int, chance: Random, whim: float, nodes: int) -> None:
        self.seat = seat
        self.chance = chance
        self.whim = whim  # by up to how many IKI it misjudges each position
        self.nodes = nodes  # once they are spent, only the first choice at each step is tried

    def turn(self, state: State) -> tuple[str, ...]:
        if state.asked is Asked.WAY:
            return (self.way(state),)
        return (*self.plan(state).steps, END)

    def plan(self, state: State) -> Plan:
        if state.asked not in (Asked.ACTION, Asked.HIRE_HOUSE):
            return best(self.plans(state))
        action = best(self.plans(state, until=Asked.MOVE))
        return best(self.plans(action.state, action.steps))

    def way(self, state: State) -> str:
        by_slot = self.slot_worths(state)
        return max(legal_moves(state), key=lambda move: by_slot[move.removeprefix("way ")])

    def slot_worths(self, state: State) -> dict[str, float]:
        paid = step(state, "income")
        by_slot = {slot: self.best_deal(paid, slot) for slot in state.slots if slot != FLEX}
        return by_slot | {FLEX: max(by_slot.values()) - FLEX_FORGOES}

    def best_deal(self, state: State, slot: str) -> float:
        """At the square that this slot leads to without sandals."""
        state = state.with_player(self.seat, slot=slot)
        return best(self.plans(walking.walk(state, walking.routes(state)[0]))).worth

    def plans(
        self, state: State, steps: tuple[str, ...] = (), until: Asked = Asked.CONFIRM
    ) -> list[Plan]:
        if state.asked is until:
            return [Plan(self.judge(state), steps, state)]
        found: list[Plan] = []
        for move in self.choices(state):
            if found and self.nodes <= 0:
                break
            if move == END:
                found.append(Plan(self.judge(state), steps, state))
            else:
                found += self.plans(step(state, move), (*steps, move), until)
        return found

    def judge(self, state: State) -> float:
        self.nodes -= 1
        if state.asked is Asked.CONFIRM and state.month > 1:  # the closing has been paid
            state = state.but(month=state.month + 1)
        return prospects(state, self.seat) + self.whim * self.chance.random()

    def choices(self, state: State) -> list[str]:
        if state.asked is Asked.MOVE and state.month != NEW_YEAR:
            return [r.move for r in walking.routes(state) if r.sandals <= self.sandals_spent]
        moves = legal_moves(state)
        if state.asked in PLACING:
            moves.sort(key=lambda move: -self.appeal(state, move.removeprefix("house ")))
            return moves[: self.houses_tried]
        if state.asked is Asked.SWAP_FIRST:
            return [f"house {house}" for house in state.cards(self.seat)] or moves[:1]
        return moves

    def appeal(self, state: State, house: str) -> float:
        """A quick look at a house: deep is safe from fire, and like should live with like."""
        appeal = 0.4 * int(house[1]) - 0.6 * house_fee(state, house) + 0.3 * self.chance.random()
        if isinstance(state.hand, Card):
            for other, (owner, card, _) in state.houses.items():
                near = other[0] == house[0] or other[1] == house[1] == "4"
                if near and isinstance(card, Card) and card.type is state.hand.type:
                    appeal += 3 if owner == self.seat else 1.5
        return appeal

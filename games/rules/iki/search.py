"""The top bot's search: whole turns, and then its own next turn after each of the best."""

from functools import cached_property
from random import Random
from statistics import fmean

from games.rules.iki import year
from games.rules.iki.board import NAGAYAS
from games.rules.iki.calendar import FIRES, NEW_YEAR
from games.rules.iki.moves import END, legal_moves, step
from games.rules.iki.planning import Plan, Planner, best
from games.rules.iki.prospects import prospects
from games.rules.iki.state import FLEX, SLOTS, Asked, State

FEEDING = Asked.STARVE, Asked.CONFIRM
ACTIONS_TRIED = 4
TURNS_FOLLOWED = 8
TURNS_FOLLOWED_A_SLOT = 2
SPITE = 0.6  # how much the rivals' average prospects count against its own
# The chance of getting the best slot, the second best and so on, by place in fire order.
SLOT_ODDS = (1, 0, 0, 0), (0.72, 0.28, 0, 0), (0.5, 0.33, 0.17, 0), (0.3, 0.3, 0.25, 0.15)


class Searcher(Planner):
    houses_tried = 3
    sandals_spent = 4

    def plan(self, state: State) -> Plan:
        if state.mover.slot is None or state.asked in FEEDING:  # no slot: the draft, or New Year
            return super().plan(state)
        return self.search(state, ACTIONS_TRIED, TURNS_FOLLOWED)

    def way(self, state: State) -> str:
        return max(legal_moves(state), key=lambda move: self.after_way(state, move).worth)

    def after_way(self, state: State, move: str) -> Plan:
        """The turn that it would play with this slot, if nobody played before it."""
        slot = move.removeprefix("way ")
        asked = Asked.MOVE if slot == FLEX else Asked.ACTION
        begun = state.with_player(self.seat, slot=slot).but(asked=asked)
        return self.search(begun, 2, TURNS_FOLLOWED_A_SLOT)

    def search(self, state: State, actions_tried: int, followed: int) -> Plan:
        if state.asked in (Asked.ACTION, Asked.HIRE_HOUSE):
            actions = _leading(self.plans(state, until=Asked.MOVE), actions_tried, alike=1)
            turns = [turn for plan in actions for turn in self.plans(plan.state, plan.steps)]
        else:
            turns = self.plans(state)
        judged: list[Plan] = []
        for plan in _leading(turns, followed, alike=None):
            if judged and self.nodes <= 0:
                break
            judged.append(plan._replace(worth=self.follow(plan)))
        return best(judged)

    @cached_property
    def luck(self) -> int:
        """Every turn is followed into the same guess at the hidden cards, to compare fairly."""
        return self.chance.getrandbits(32)

    def follow(self, plan: Plan) -> float:
        state = plan.state
        rivals = [seat for seat in range(len(state.players)) if seat != self.seat]
        spite = SPITE * fmean(prospects(state, rival) for rival in rivals)
        # The rivals' turns are left out: the month ends at once.
        state = year.shuffled(state, Random(self.luck)).but(queue=(self.seat,))
        fires = [(nagaya,) for nagaya in NAGAYAS] if state.month in FIRES else [()]
        later = fmean(self.next_turn(step(state.but(fires=fire), END)) for fire in fires)
        return 0.3 * plan.worth + 0.7 * later - spite

    def next_turn(self, state: State) -> float:
        while state.asked in FEEDING:
            feeder = Planner(state.seat, self.chance, 0, self.nodes)
            state = step(feeder.plan(state).state, END)
        state = state.but(queue=(self.seat,))
        quick = Planner(self.seat, self.chance, 0, self.nodes)
        if state.month == NEW_YEAR:
            worth = quick.plan(state).worth
        else:
            acted = best(quick.plans(state.but(asked=Asked.ACTION), until=Asked.MOVE)).state
            by_steps = [quick.best_deal(acted, slot) for slot in SLOTS if slot != FLEX]
            odds = SLOT_ODDS[state.fire_order.index(self.seat)]
            worth = sum(p * w for p, w in zip(odds, sorted(by_steps, reverse=True), strict=True))
        self.nodes = quick.nodes
        return worth


def _leading(plans: list[Plan], count: int, alike: int | None) -> list[Plan]:
    """The best few that differ: in their first `alike` steps, or in more than their order."""
    distinct: dict[frozenset[str], Plan] = {}
    for plan in sorted(plans, key=lambda plan: -plan.worth):
        distinct.setdefault(frozenset(plan.steps[:alike]), plan)
    return list(distinct.values())[:count]

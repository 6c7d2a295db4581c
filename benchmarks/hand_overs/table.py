"""One correspondence match of IKI between simulated people.

A person comes only when the match waits for them. They play while it is their turn, and then press
buttons in whatever plan their rendered page holds open. They know only what that page shows, so a
plan is made before the rivals' later turns, the fire and next month's cards.
"""

import re
from collections import Counter
from dataclasses import dataclass
from random import Random

from accounts.models import User
from games.matches import consumers, services, storage
from games.matches.models import Match
from games.matches.rendering import Display
from games.matches.terms import Terms, TimeControl
from games.rules.iki.bots import KOZO, STYLES, TEDAI
from games.rules.iki.calendar import NEW_YEAR
from games.rules.iki.game import Iki
from games.rules.iki.planning import Planner
from games.rules.iki.prospects import prospects
from games.rules.iki.state import Asked, State

IKI = Iki()
TERMS = Terms("iki", {}, TimeControl(days=1), rated=False)
CAUSES = "draft", "Way of Life", "turn", "feeding", "New Year"
OPEN_PLAN = re.compile(r'<details id="next-(\w+)"[^>]*\sopen>(.*?)</details>', re.DOTALL)
RANK_BUTTON = re.compile(r'name="rank"\s+value="([^"]+)"(?![^>]*\sdisabled)')
EARLIEST_FIRST = {"way 1": 4.0, "way 2": 3.0, "way flex": 2.0, "way 3": 1.0, "way 4": 0.0}


@dataclass(frozen=True)
class Habit:
    """How someone answers a page that urges them to plan."""

    asks: float = 0  # the share of plans at which they press "Ask me instead"
    most_ranked: int = 5  # they leave after that many presses, even if the page wants more


FOLLOWS_THE_PAGE, NEVER_PLANS = Habit(), Habit(most_ranked=0)
OTHER_TABLES = {
    "asked by choice one time in ten": [Habit(asks=0.1)] * 4,
    "asked by choice one time in four": [Habit(asks=0.25)] * 4,
    "ranking two at most": [Habit(most_ranked=2)] * 4,
    "ranking only a favourite": [Habit(most_ranked=1)] * 4,
    "one of whom never plans": [NEVER_PLANS, *[FOLLOWS_THE_PAGE] * 3],
}


class Person:
    def __init__(self, name: str, habit: Habit, chance: Random) -> None:
        self.user, self.habit, self.chance = User.objects.create(username=name), habit, chance
        self.bot = chance.choice([KOZO, TEDAI])  # whose judgement they have
        # The bots do not care who hires first. People do, and so want the same slots.
        self.wants_first_pick = chance.random() < 0.5

    def visit(self, match: Match, tally: Counter[str]) -> Match:
        while match.is_playing:
            display = Display(match, self.user.pk)
            if display.my_turn:
                tally["plans that failed"] += any(plan.has_failed for plan in display.plans)
                for move in self._turn(display):
                    match = self._press(match, move=move)
            elif fields := self._planning(display):
                tally["presses to plan"] += 1
                match = self._press(match, **fields)
            else:
                break
        return match

    def _press(self, match: Match, **fields: str) -> Match:
        return consumers.perform(match.pk, self.user.pk, {**fields, "version": match.version})

    def _turn(self, display: Display) -> list[str]:
        seen: State = display.present
        if seen.asked is Asked.WAY:
            return [self._favourite(seen, seen.seat, list(display.legal_moves))]
        return IKI.bot_turn(self.bot, seen, self.chance)

    def _planning(self, display: Display) -> dict[str, str] | None:
        """The button that they press next, if any."""
        if not (self.habit.most_ranked and (opened := OPEN_PLAN.search(display.render()))):
            return None
        name, panel = opened.groups()
        ranked = panel.count('name="unrank"')
        if not ranked and self.chance.random() < self.habit.asks:
            return {"ask_me": name}
        if ranked >= self.habit.most_ranked:
            return None
        assert display.seat
        offered = RANK_BUTTON.findall(panel)
        return {"rank": self._favourite(display.present, display.seat.number, offered)}

    def _favourite(self, seen: State, seat: int, orders: list[str]) -> str:
        if not orders[0].startswith("way"):
            houses = {f"unfed {card.key}": house for house, card in seen.cards(seat).items()}
            return max(orders, key=lambda order: prospects(seen.without(houses[order]), seat))
        if self.wants_first_pick:
            return max(orders, key=EARLIEST_FIRST.__getitem__)
        _, whim = STYLES[self.bot]
        at_their_turn = seen.but(queue=(seat,), dealt=(), log=())
        worths = Planner(seat, self.chance, whim, nodes=1000).slot_worths(at_their_turn)
        return max(orders, key=lambda order: worths[order.removeprefix("way ")])


def play(habits: list[Habit], chance: Random) -> Counter[str]:
    """Count each visit that the match has to wait for, by what it is first asking."""
    opening = services.Opening(IKI.set_up(len(habits), {}, chance))
    people = [Person(f"person{n}", habit, chance) for n, habit in enumerate(habits)]
    started = services.start(terms=TERMS, players=[p.user for p in people], opening=opening)
    match, tally = storage.settled(started.pk), Counter[str]()
    while match.to_move is not None:
        tally[_cause(match.load())] += 1
        match = people[match.to_move].visit(match, tally)
    return tally


def _cause(state: State) -> str:
    if state.month == NEW_YEAR:
        return "New Year"
    if state.asked in (Asked.STARTER, Asked.STARTER_HOUSE):
        return "draft"
    return {Asked.WAY: "Way of Life", Asked.STARVE: "feeding"}.get(state.asked, "turn")

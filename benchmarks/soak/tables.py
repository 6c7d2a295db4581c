"""One match, from its challenge on. A table's thread plays for all of its people."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from enum import Enum, auto
from itertools import cycle, islice
from random import Random

from benchmarks.soak.clients import PATIENCE, Json, Page, Person, Stuck
from games.rules.game import GAMES

FLAG_SECONDS = 10
CLOCKS = {"okiya": {"seconds": 60, "increment": 2}, "iki": {"seconds": 600, "increment": 10}}
SLOW = {"days": 1}


class Fate(Enum):
    PLAYED_OUT = auto()
    RESIGNED = auto()
    LEFT_RUNNING = auto()
    FLAGGED = auto()  # its players stop moving, which shows what the clock charges them


@dataclass(frozen=True)
class Plan:
    game: str
    people: int
    bots: int
    live: bool
    fate: Fate
    format: str = "single"

    @property
    def clock(self) -> Json:
        if self.fate is Fate.FLAGGED:
            return {"seconds": FLAG_SECONDS, "increment": 0}
        return CLOCKS[self.game] if self.live else SLOW


def plans(count: int, *, short: bool) -> list[Plan]:
    mixture = [
        Plan("okiya", 2, 0, True, Fate.FLAGGED),
        Plan("iki", 2, 1, True, Fate.RESIGNED),
        Plan("okiya", 1, 1, True, Fate.PLAYED_OUT),
        Plan("iki", 1, 1, False, Fate.LEFT_RUNNING),
        Plan("okiya", 2, 0, True, Fate.PLAYED_OUT),
        Plan("okiya", 1, 1, False, Fate.PLAYED_OUT),
        Plan("okiya", 2, 0, False, Fate.LEFT_RUNNING),
        Plan("iki", 4, 0, False, Fate.RESIGNED),
        Plan("okiya", 2, 0, False, Fate.PLAYED_OUT),
        Plan("okiya", 2, 0, True, Fate.RESIGNED),
    ]
    long = [
        Plan("iki", 1, 1, True, Fate.PLAYED_OUT),
        Plan("okiya", 1, 1, True, Fate.PLAYED_OUT, "sets"),
    ]
    return list(islice(cycle(mixture if short else long + mixture * 2), count))


class Table:
    def __init__(self, people: list[Person], match_id: int, chance: Random) -> None:
        self.people, self.id, self.chance = {p.name: p for p in people}, match_id, chance
        self.host, self.record, self.path = people[0], people[0].record, f"/matches/{match_id}"

    def play_until(self, enough: Callable[[Json], bool]) -> None:
        """Or until the match is over."""
        with ExitStack() as stack:
            pages = {
                name: stack.enter_context(closing(Page(person, self.id)))
                for name, person in self.people.items()
            }
            version, moved_at = None, time.monotonic()
            match = self.look(self.host)
            while match["status"] == "playing" and not enough(match):
                if match["version"] != version:
                    version, moved_at = match["version"], time.monotonic()
                elif time.monotonic() - moved_at > PATIENCE:
                    waits_for = ", ".join(match["to_move"])
                    raise Stuck(f"match {self.id} waits for {waits_for} at version {version}")
                mover = next((self.people[n] for n in match["to_move"] if n in self.people), None)
                self.record.pause(self.chance.uniform(0.15, 0.3) if mover else 0.5)
                match = self._move(mover, pages[mover.name]) if mover else self.look(self.host)

    def look(self, person: Person) -> Json:
        status, match = person.call("GET", self.path)
        if status != 200:
            raise Stuck(f"match {self.id} answers {status}")
        return match

    def _move(self, mover: Person, page: Page) -> Json:
        match = self.look(mover)
        if not match["legal_moves"]:
            return match
        # The same move at every try, because one that went unanswered may yet be played.
        version, choice = match["version"], self.chance.choice(match["legal_moves"])
        _, move = self.record.sent.setdefault((self.id, version), (mover.name, choice))
        if self.chance.random() < 0.5 and page.move(version, move):
            self.record.acknowledged[self.id, version] = "socket"
            return self.look(mover)
        status, match = mover.call("POST", f"{self.path}/moves", {"version": version, "move": move})
        if status == 200:
            self.record.acknowledged[self.id, version] = "API"
            return match
        if status != 409:
            raise Stuck(f"match {self.id} refuses the legal move {move!r}: {match}")
        return self.look(mover)


def play(plan: Plan, everyone: list[Person], chance: Random) -> None:
    play_to(plan.fate, _sit_down(plan, everyone, chance), plan.game)


def play_to(fate: Fate, table: Table, game: str) -> None:
    table.record.attended.add(table.id)
    if fate is Fate.PLAYED_OUT:
        table.play_until(lambda match: False)
    elif fate is Fate.FLAGGED:
        table.play_until(lambda match: match["version"] >= 2)
        table.record.left_to_flag.add(table.id)
    else:
        moves = table.chance.randint(2, 5) if game == "okiya" else table.chance.randint(8, 20)
        table.play_until(lambda match: match["version"] >= moves)
    if fate is Fate.RESIGNED:
        for person in table.people.values():
            person.call("POST", f"{table.path}/resign")


def _sit_down(plan: Plan, everyone: list[Person], chance: Random) -> Table:
    # A live challenge is withdrawn when one of its people starts another match.
    for _ in range(20):
        host, *guests = people = chance.sample(everyone, plan.people)
        bots = [bot.name for bot in chance.choices(GAMES[plan.game].bots[:2], k=plan.bots)]
        terms = {
            "game": plan.game,
            "opponents": [guest.name for guest in guests] + bots,
            "rated": True,
            "clock": plan.clock,
            "options": {"format": plan.format} if plan.game == "okiya" else {},
        }
        _, reply = host.call("POST", "/challenges", terms)
        for guest in guests:
            if "id" in reply:
                _, reply = guest.call("POST", f"/challenges/{reply['id']}/accept")
        if reply.get("match"):
            return Table(people, reply["match"], chance)
    raise Stuck(f"no match can be started: {reply}")

"""The latest events, as js/iki-motion.js needs them to act them out on the street."""

import json
from typing import NamedTuple

from games.boards.iki import text
from games.boards.iki.log import Log
from games.rules.iki.board import SHOP_AT
from games.rules.iki.deck import Deck
from games.rules.iki.events import PLACINGS, Event, Kind

SQUARE_WITH = {shop.value: square for square, shop in SHOP_AT.items()}
MOST_ICONS = 3  # of one good
GAINS = {Kind.INCOME, Kind.HIRE, Kind.SHOP, Kind.VISIT, Kind.SALARY, Kind.NAGAYA}


class Cues(NamedTuple):
    """A page plays those that it has not seen, so one turn is enough unless it misses frames."""

    start: int  # where the first stands in the log
    events: tuple[Event, ...]
    deck: Deck

    @classmethod
    def of(cls, log: Log) -> "Cues":
        turn = log.state.turn
        if not log.state.can_undo:  # the last move ended a turn, and any without a choice followed
            chosen = (n for n in reversed(range(turn)) if log.ends[n] not in log.forced_ends)
            turn = next(chosen, 0)
        start = log.start_of_turn(turn)
        return cls(start, log.events[start:], log.state.deck)

    @property
    def stop(self) -> int:
        return self.start + len(self.events)

    @property
    def as_json(self) -> str:
        cues = [
            {"at": index, **cue}
            for index, event in enumerate(self.events, self.start)
            for cue in self._cues(event)
        ]
        return json.dumps(cues, separators=(",", ":"))

    def _cues(self, event: Event) -> list[dict[str, object]]:
        cues: list[dict[str, object]] = []
        if event.kind is Kind.MOVE:
            cues.append({"walk": event.seat, "steps": event.number})
        if event.kind is Kind.FIRE:
            cues.append({"fire": event.month})
        if event.kind in PLACINGS or event.kind in (Kind.GROW, Kind.SWAP):
            cues.append({"stir": f"house-{event.house}"})
        if event.kind in GAINS and (icons := self._icons(event)):
            cues.append({"give": event.seat, "from": _source(event), "icons": icons})
        return cues

    def _icons(self, event: Event) -> list[str]:
        amounts = event.took.amounts().items()
        icons = [text.GOOD_ICONS[good] for good, n in amounts for _ in range(min(n, MOST_ICONS))]
        if event.kind is Kind.SHOP and event.card:
            icons.append(text.ware_icon(self.deck.wares[event.card]))
        return icons


def _source(event: Event) -> str:
    """The id of the element that the goods come from."""
    if event.kind is Kind.SHOP:
        return f"square-{SQUARE_WITH[event.what]}"
    return f"house-{event.house}" if event.house else f"pawn-{event.seat}"

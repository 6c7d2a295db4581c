"""Looking back over a match: where a seat's points came from, what it lost, and its worst turns."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self

from games.rules.game import Json
from games.rules.iki import advice, storage
from games.rules.iki.advice import Advice
from games.rules.iki.events import Event, Kind
from games.rules.iki.moves import play
from games.rules.iki.prospects import prospects
from games.rules.iki.scoring import score_sheet
from games.rules.iki.state import State

TURNS_SHOWN = 3
LEAST_GAIN = 0.5  # a smaller one would be shown as nothing

Record = Sequence[tuple[int, str]]  # the moves that stood, each with its step


class Sources(NamedTuple):
    """They add up to the seat's score, had the game ended there."""

    salaries: int
    neighbours: int
    deals: int  # with shops and cards, and on hiring
    types: int
    fish: int
    tobacco: int
    buildings: int
    leftovers: int  # koban, lumber and mon


class Loss(NamedTuple):
    """What one fire or closing took from a seat."""

    by_fire: bool  # or else by hunger
    month: int
    cards: Sequence[str]  # keys in the deck
    iki: int  # by how much the bots' guess at the seat's final score fell


class Turn(NamedTuple):
    step: int  # after which it began
    state: State  # at its first choice
    moves: tuple[str, ...]
    events: range  # its part of the log


class Difference(NamedTuple):
    """A turn that the top bot would have played otherwise."""

    step: int
    played: Sequence[str]
    advice: Advice
    gain: float


class SeatReview(NamedTuple):
    sources: Sources
    losses: list[Loss]
    judged: int  # how many turns
    differences: list[Difference]  # the greatest first

    def dump(self) -> Json:
        return {
            "sources": self.sources._asdict(),
            "losses": [loss._asdict() for loss in self.losses],
            "judged": self.judged,
            "differences": [
                {**each._asdict(), "advice": each.advice.dump()} for each in self.differences
            ],
        }

    @classmethod
    def load(cls, stored: Json) -> Self:
        def difference(each: dict[str, Any]) -> Difference:
            return Difference(**{**each, "advice": Advice.load(each["advice"])})

        losses = [Loss(**loss) for loss in stored["losses"]]
        differences = list(map(difference, stored["differences"]))
        return cls(Sources(**stored["sources"]), losses, stored["judged"], differences)


def review_seat(setup: Json, record: Record, seat: int, by_bots: Sequence[range]) -> Json:
    """In a form that can be sent to another process. `by_bots` are stretches of the log."""
    states = replayed(storage.load(setup), record)
    own = [
        turn
        for turn in turns(states, record)
        if turn.state.seat == seat and not any(_overlap(turn.events, span) for span in by_bots)
    ]
    found = SeatReview(sources(states[-1], seat), losses(states, seat), len(own), differences(own))
    return found.dump()


def replayed(start: State, record: Record) -> list[State]:
    states = [start]
    for _step, move in record:
        states.append(play(states[-1], move))
    return states


def turns(states: Sequence[State], record: Record) -> Iterator[Turn]:
    """Those that had a choice, and were confirmed."""
    began = 0
    for ended, state in enumerate(states):
        if state.turn != (first := states[began]).turn:
            moves = tuple(move for _step, move in record[began:ended])
            events = range(len(first.log), len(states[ended - 1].log) + 1)
            yield Turn(record[began - 1][0] if began else 0, first, moves, events)
            began = ended


def differences(played: Iterable[Turn]) -> list[Difference]:
    found = [
        Difference(turn.step, turn.moves, *opinion)
        for turn in played
        if (opinion := advice.second_opinion(turn.state, turn.moves))
    ]
    found.sort(key=lambda each: -each.gain)
    return [each for each in found[:TURNS_SHOWN] if each.gain > LEAST_GAIN]


def sources(state: State, seat: int) -> Sources:
    took: Counter[Kind] = Counter()
    for event in state.log:
        if event.seat == seat:
            took[event.kind] += event.took.iki
    sheet, salaries, neighbours = score_sheet(state, seat), took[Kind.SALARY], took[Kind.NAGAYA]
    return Sources(
        salaries=salaries,
        neighbours=neighbours,
        deals=sheet.iki - salaries - neighbours,
        types=sheet.types,
        fish=sheet.fish,
        tobacco=sheet.tobacco,
        buildings=sheet.buildings,
        leftovers=sheet.koban + sheet.lumber + sheet.mon,
    )


def losses(states: Sequence[State], seat: int) -> list[Loss]:
    """A card that is given up in a turn which was never confirmed is not lost."""
    lost: dict[int, list[Event]] = {}  # by month, since none has both a fire and a closing
    for event in states[-1].log[: states[-1].confirmed_events]:
        if event.seat == seat and event.kind in (Kind.FIRE_BURNS, Kind.STARVE):
            lost.setdefault(event.month, []).append(event)
    return [_loss(states, seat, events) for events in lost.values()]


def _loss(states: Sequence[State], seat: int, events: list[Event]) -> Loss:
    """Compares the seat's prospects just afterwards with those that the cards would have given."""
    month, cards = events[0].month, [event.card for event in events]
    before = next(state for state in reversed(states) if not {*cards} & {*state.gone})
    after = next(state for state in states if {*cards} <= {*state.gone})
    spared = after = after.but(month=month + 1)
    for event in events:
        spared = spared.with_house(event.house, before.houses[event.house])
    iki = max(round(prospects(spared, seat) - prospects(after, seat)), 0)
    return Loss(events[0].kind is Kind.FIRE_BURNS, month, cards, iki)


def _overlap(one: range, other: range) -> bool:
    return max(one.start, other.start) < min(one.stop, other.stop)

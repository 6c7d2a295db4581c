"""Everything that has happened, by month and turn, and how much of it is news to a player."""

from bisect import bisect_left
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from games.boards.iki.attendance import Attendance
from games.boards.iki.lines import Departure, Entry, Line
from games.boards.iki.scene import Names
from games.boards.iki.year import month_name, month_title
from games.rules.iki.deck import Deck
from games.rules.iki.events import TURN_ENDS, Event, Kind
from games.rules.iki.goods import NOTHING
from games.rules.iki.scoring import score_sheet
from games.rules.iki.state import MOST_FIRE_POWER, State

# What a player does, unlike what happens to them or their cards.
DEEDS = {Kind.DRAFT, Kind.WAY, Kind.INCOME, Kind.HIRE, Kind.MOVE, Kind.LAP}
DEEDS |= {Kind.SHOP, Kind.VISIT, Kind.SWAP, Kind.BUILD}


class Turn(NamedTuple):
    """The log grows by turns, so that a click renders and sends the lines of one turn at most."""

    month: int
    entries: tuple[Entry | Departure, ...]
    names: Names
    deck: Deck
    unconfirmed_by: str = ""  # the player who can still undo it

    @property
    def lines(self) -> list[Line]:
        return [line for entry in self.entries for line in entry.lines(self.names, self.deck)]


class Section(NamedTuple):
    month: int
    turns: tuple[Turn, ...]

    @property
    def name(self) -> str:
        return month_name(self.month)

    @property
    def title(self) -> str:
        return month_title(self.month)


class Log:
    """Its places are indexes into the state's events, and its turns are numbered as the state's."""

    def __init__(self, state: State, names: Names, attendance: Attendance, stood: bool) -> None:
        """`stood` says that the turn under way is an earlier one, and so has been confirmed."""
        self.state, self.events, self.names, self.attendance = state, state.log, names, attendance
        self.ends = [index for index, event in enumerate(self.events) if event.kind in TURN_ENDS]
        self.forced_ends = {
            self.ends[turn] for turn in attendance.forced_turns if turn < state.turn
        }
        self.is_unconfirmed = state.can_undo and not stood
        self.first_choice = state.confirmed_events  # where the mover's choices in this turn begin
        self.departures: dict[int, list[Departure]] = {}  # by the event that they come before
        for turn, departure in attendance.departures:
            self.departures.setdefault(self._place_of(departure, turn), []).append(departure)
        self._turns_from: dict[int, dict[int, Turn]] = {}

    def start_of_month(self, month: int) -> int:
        return bisect_left(self.events, month, key=lambda event: event.month)

    def start_of_turn(self, turn: int) -> int:
        return self.ends[turn - 1] + 1 if turn else 0

    def turn_at(self, index: int) -> int:
        return bisect_left(self.ends, index)

    def end_of_last_turn(self, seat: int, by_plan: int = 0) -> int | None:
        """How many events there were when this player last confirmed a turn, if they have.

        A turn is news to them if it was forced, or a bot played it. So are the latest `by_plan`.
        """
        for index in reversed(self.ends):
            event = self.events[index]
            if event.seat != seat or event.kind is not Kind.END or index in self.forced_ends:
                continue
            if self.attendance.is_stand_in(seat, index):
                continue
            if not by_plan:
                return index + 1
            by_plan -= 1
        return None

    def sections(self, start: int, stop: int | None = None) -> list[Section]:
        """One for each month, from the start of a turn or month up to another, or to the end."""
        first = min(start, self.start_of_month(self.state.month - 1))
        if first not in self._turns_from:  # nearly every viewer asks for the same
            self._turns_from[first] = self._turns(first)
        turns = [
            turn
            for index, turn in self._turns_from[first].items()
            if start <= index and (stop is None or index < stop)
        ]
        return [Section(m, tuple(group)) for m, group in groupby(turns, lambda turn: turn.month)]

    def entries(self, start: int, stop: int | None = None) -> list[Entry]:
        indexes = range(start, len(self.events) if stop is None else stop)
        return [self._entry(index) for index in indexes if self._is_told(index)]

    def _turns(self, first: int) -> dict[int, Turn]:
        """By where each begins. One is cut short by a new month, or by someone's leaving."""
        deck, last = self.state.deck, len(self.events)
        cuts = {first, last, last + 1, *self.departures, *(end + 1 for end in self.ends)}
        cuts.update(map(self.start_of_month, range(self._month_at(first), self.state.month + 1)))
        if self.is_unconfirmed:
            cuts.add(self.first_choice)
        turns = {}
        for start, stop in pairwise(sorted(cut for cut in cuts if cut >= first)):
            entries = self.entries(start, min(stop, last))
            is_unconfirmed = self.is_unconfirmed and start >= self.first_choice and entries
            mover = self.names[self.state.seat] if is_unconfirmed else ""
            if told := (*self.departures.get(start, ()), *entries):
                turns[start] = Turn(self._month_at(start), told, self.names, deck, mover)
        return turns

    def _month_at(self, index: int) -> int:
        return self.events[index].month if index < len(self.events) else self.state.month

    def _place_of(self, departure: Departure, turn: int) -> int:
        """Where a bot took over from them in that turn, or else at its end."""
        end = self.ends[turn] if turn < len(self.ends) else len(self.events)
        during = range(self.start_of_turn(turn), end)
        mover = self.events[end].seat if turn < len(self.ends) else self.state.to_move
        if mover != departure.seat:
            return end
        return next((i for i in during if self.attendance.is_stand_in(departure.seat, i)), end)

    def _is_told(self, index: int) -> bool:
        event = self.events[index]
        match event.kind:
            case Kind.MONTH:
                return event.month == 1  # for the goods that everyone starts with
            case Kind.END:
                return index in self.forced_ends
            case Kind.FEED:
                return bool(event.number) or event.paid != NOTHING  # someone had a card to feed
        return event.kind is not Kind.REVEAL

    def _entry(self, index: int) -> Entry:
        event = self._capped.get(index, self.events[index])
        if (seat := event.seat) is None:
            return Entry(event)
        return Entry(
            event,
            index in self._capped,
            event.kind in DEEDS and self.attendance.is_stand_in(seat, index),
            score_sheet(self.state, seat) if event.kind is Kind.SCORE else None,
        )

    @cached_property
    def _capped(self) -> dict[int, Event]:
        """The events that offered more fire power than their player could hold, as they went."""
        if all(player.goods.fire < MOST_FIRE_POWER for player in self.state.players):
            return {}
        room, capped = [MOST_FIRE_POWER - self.state.deck.start.fire] * len(self.names), {}
        for index, event in enumerate(self.events):
            if event.took.fire and event.seat is not None:
                kept = min(event.took.fire, room[event.seat])
                room[event.seat] -= kept
                if kept < event.took.fire:
                    capped[index] = event._replace(took=event.took._replace(fire=kept))
        return capped

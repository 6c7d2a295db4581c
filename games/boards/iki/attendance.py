"""Who was there to play: what a log needs from the match's rows, because the rules do not know."""

from typing import NamedTuple, Self

from games.boards.iki.lines import Departure
from games.matches.models import Seat
from games.matches.rendering import Display


class Attendance(NamedTuple):
    forced_turns: tuple[int, ...]
    stand_ins: tuple[tuple[range, ...], ...]  # for each seat, the events that a bot played
    departures: tuple[tuple[int, Departure], ...]  # so far, each with its turn
    # The first release did not note when a player left, or which turns they missed.
    undated_departures: tuple[Departure, ...]
    undated_misses: tuple[int, ...]  # the seats

    @classmethod
    def of(cls, display: Display) -> Self:
        match, departures, undated = display.match, [], []
        for seat in sorted((s for s in match.seats if s.left_by), key=lambda s: s.left_as):
            departure = Departure(seat.number, seat.left_by, not _ended_the_match(seat))
            if seat.left_in_turn is None and departure.has_stand_in:
                undated.append(departure)
            elif display.has_left(seat) or _is_taken_over(seat, display):
                turn = display.state.turn if seat.left_in_turn is None else seat.left_in_turn
                departures.append((turn, departure))
        stand_ins = (tuple(range(*span) for span in seat.stand_in_spans) for seat in match.seats)
        misses = tuple(seat.number for seat in match.seats if _has_undated_miss(seat))
        forced = tuple(match.forced_turns)
        return cls(forced, tuple(stand_ins), tuple(departures), tuple(undated), misses)

    @classmethod
    def full(cls, seats: int) -> Self:
        """Everyone played every turn."""
        return cls((), ((),) * seats, (), (), ())

    def is_stand_in(self, seat: int, index: int) -> bool:
        """Whether a bot was playing for this seat when that event happened."""
        spans = self.stand_ins[seat]
        return bool(spans) and any(index in span for span in spans)


def _ended_the_match(leaver: Seat) -> bool:
    is_last = all(seat.left_as < leaver.left_as for seat in leaver.opponents)
    return is_last and leaver.match.ending == leaver.left_by and not leaver.dropped_out


def _has_undated_miss(seat: Seat) -> bool:
    """A miss is counted a moment before the bot plays it."""
    is_due = seat is seat.match.mover and seat.match.is_bots_turn
    return seat.missed_turns > is_due and not (seat.stand_in_spans or seat.left_by)


def _is_taken_over(leaver: Seat, display: Display) -> bool:
    """Whether the step that is shown is in the turn in which they left, and a bot has moved."""
    state = display.state
    has_moved = any(start < len(state.log) <= stop for start, stop in leaver.stand_in_spans)
    return has_moved and leaver.left_in_turn == state.turn

"""A seat as the display shows it."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from games.matches.models import Seat


class Nameplate(NamedTuple):
    seat: int
    name: str
    username: str
    is_program: bool
    rating: int | None
    provisional: bool
    change: int | None


@dataclass(frozen=True)
class Place:
    seat: Seat
    score: int
    near: bool
    to_move: bool
    time_left: timedelta | None  # None if this seat has no clock to show
    running: bool

    @property
    def marks(self) -> str:
        return ("near" if self.near else "far") + " to-move" * self.to_move

    @property
    def nameplate(self) -> Nameplate:
        seat, player = self.seat, self.seat.player
        return Nameplate(
            seat.number,
            str(seat),
            player.username,
            player.is_program,
            None if player.is_guest else seat.rating,
            seat.provisional,
            None if seat.match.annulled_at else seat.rating_change,
        )

    @cached_property
    def clock(self) -> str:
        """Which kind stands in this place, if any."""
        terms = self.seat.match.terms
        if self.seat.left_by and terms.rules.has_stand_ins:
            return "stand-in"
        if self.time_left is None:
            return "bot" if self.seat.player.is_bot else ""
        if not terms.is_live:
            return "days"
        return "running" if self.running else "waiting"

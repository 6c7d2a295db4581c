"""What players agree on before a match: the game, its options, the time control and the stakes."""

import math
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.timezones import WAKING_DAY
from games.ladder.ladders import Ladder, Pace
from games.rules.game import GAMES, Choice, Game
from okiya_site.common.refusals import Invalid

SECONDS = range(10, 3 * 3600 + 1)
INCREMENTS = range(181)
DAYS = range(1, 15)
HOURS = 4, 8, 12
SHARE_OF_TIME_EXPECTED = 0.5  # of each turn's; lobby/_length.html tells the players so


@dataclass(frozen=True)
class TimeControl:
    """Either `seconds` a game plus `increment` a turn, or `days` or waking `hours` a turn."""

    seconds: int = 0
    increment: int = 0
    days: int = 0
    hours: int = 0

    def check(self) -> None:
        if self.seconds or self.increment:
            if not (self.is_live and self.seconds in SECONDS and self.increment in INCREMENTS):
                raise Invalid(_("A live clock has 10 seconds to 3 hours, plus up to 180 s a turn."))
        elif self not in CORRESPONDENCE:
            raise Invalid(_("Correspondence allows 4, 8 or 12 hours, or 1 to 14 days a turn."))

    @property
    def is_live(self) -> bool:
        return not (self.days or self.hours)

    @property
    def turn_length(self) -> timedelta:
        """The time on the clock for a correspondence turn."""
        return timedelta(days=self.days, hours=self.hours)

    @property
    def counted_day(self) -> timedelta:
        """How much of each day counts. A clock of hours stands still in its player's night."""
        return WAKING_DAY if self.hours else timedelta(days=1)

    @property
    def pace(self) -> Pace:
        return Pace.LIVE if self.is_live else Pace.CORRESPONDENCE

    def __str__(self) -> str:
        if self.hours:
            return ngettext("%d hour a turn", "%d hours a turn", self.hours) % self.hours
        if self.days:
            return ngettext("%d day a turn", "%d days a turn", self.days) % self.days
        minutes, odd = divmod(self.seconds, 60)
        base = _("%d s") % self.seconds if odd else _("%d min") % minutes
        return f"{base} + {_('%d s') % self.increment}" if self.increment else base


CORRESPONDENCE = [*(TimeControl(hours=n) for n in HOURS), *(TimeControl(days=n) for n in DAYS)]


@dataclass(frozen=True)
class Length:
    """How long a correspondence match of many turns may take."""

    time_control: TimeControl
    turns_each: int  # the visits that each is waited for, if they all plan ahead
    days: int
    days_at_most: int  # without plans, and with every turn left until its deadline
    days_for_two: int | None  # if a table that is meant for more people starts with two


@dataclass(frozen=True)
class Terms:
    game: str
    options: dict[str, str] = field(hash=False)
    time_control: TimeControl
    rated: bool

    @property
    def rules(self) -> Game[Any]:
        return GAMES[self.game]

    @property
    def ladder(self) -> Ladder:
        return Ladder(self.game, self.time_control.pace)

    @property
    def is_live(self) -> bool:
        return self.time_control.is_live

    @property
    def days_a_turn(self) -> float:
        """The calendar days that a turn takes, on average, if all of its time is used."""
        return self.time_control.turn_length / self.time_control.counted_day

    @property
    def choices(self) -> list[Choice]:
        """Those that are not the default, which are the only ones worth showing."""
        return [
            choice
            for option in self.rules.options
            for choice in option.choices[1:]
            if choice.value == self.options.get(option.name)
        ]

    def length(self, seats: int, people: int) -> Length | None:
        """Bots answer at once, so only people count, and one alone sets their own pace."""
        if self.is_live or people < 2 or not (turns := self.rules.turns_each(seats)):
            return None
        hand_overs = self.rules.hand_overs(people)
        days_each = self.days_a_turn * SHARE_OF_TIME_EXPECTED
        may_be_two = people > 2 and 2 in self.rules.seats
        return Length(
            self.time_control,
            turns_each=round(hand_overs / people),
            days=math.ceil(hand_overs * days_each),
            days_at_most=math.ceil(turns * people * self.days_a_turn),
            days_for_two=math.ceil(self.rules.hand_overs(2) * days_each) if may_be_two else None,
        )

    def columns(self) -> dict[str, Any]:
        """The fields of a `HasTerms` row."""
        return {
            "game": self.game,
            "options": self.options,
            "clock_seconds": self.time_control.seconds,
            "clock_increment": self.time_control.increment,
            "clock_days": self.time_control.days,
            "clock_hours": self.time_control.hours,
            "rated": self.rated,
        }

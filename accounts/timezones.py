"""Which time zones a player may have, and moments and nights on their own clock.

Moments are returned in UTC, where a day is always 24 hours.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from functools import cache
from itertools import count, takewhile
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

NOT_PLACES = ("Brazil/", "Canada/", "Chile/", "Etc/", "Mexico/", "US/")  # aliases and offsets
NIGHT_HOURS, NIGHT_STARTS = 10, 22  # the second is for whoever has not chosen
NIGHT = timedelta(hours=NIGHT_HOURS)
WAKING_DAY = timedelta(days=1) - NIGHT
EVENING = timedelta(hours=1)  # before the night

Span = tuple[datetime, datetime]


@cache
def known() -> frozenset[str]:
    """With old names such as Asia/Calcutta, which browsers report and tzdata supplies."""
    return frozenset(available_timezones() - {"localtime", "Factory"})


def places() -> set[str]:
    return {name for name in known() if "/" in name and not name.startswith(NOT_PLACES)}


def validate_zone(name: str) -> None:
    if name not in known():
        raise ValidationError(_("There is no such time zone."), code="zone")


def next_morning(after: datetime, zone: ZoneInfo, hour: int) -> datetime:
    today = after.astimezone(zone).date()
    mornings = (datetime.combine(today + timedelta(days), time(hour), zone) for days in (0, 1))
    return next(m for m in (each.astimezone(UTC) for each in mornings) if m > after)


@dataclass(frozen=True)
class Night:
    """Ten hours of each day by a player's own clock, from the hour at which it `starts`.

    So it is shorter or longer when the clocks change, as their sleep is. It starts and ends when
    its hour first comes, or if that hour is skipped, when it would have come.
    """

    zone: ZoneInfo
    starts: int = NIGHT_STARTS

    def covers(self, moment: datetime) -> bool:
        return self.next_from(moment)[0] <= moment

    def next_from(self, moment: datetime) -> Span:
        """Return the start and end of the night that covers this moment, or else of the next."""
        return next(self._all_from(moment))

    def before(self, moment: datetime) -> datetime:
        """Return the moment itself, or the evening before it if the player would be asleep."""
        start, _end = self.next_from(moment)
        return start - EVENING if start <= moment else moment

    def after(self, moment: datetime) -> datetime:
        """Return the moment itself, or the morning after it if the player would be asleep."""
        start, end = self.next_from(moment)
        return end if start <= moment else moment

    def within(self, start: datetime, end: datetime) -> list[Span]:
        """Return the nights, whole, that have any part between these moments."""
        return list(takewhile(lambda night: night[0] < end, self._all_from(start)))

    def waking_time(self, start: datetime, end: datetime) -> timedelta:
        """Return `end - start` without the nights."""
        if end < start:
            return -self.waking_time(end, start)
        asleep = (min(end, ends) - max(start, starts) for starts, ends in self.within(start, end))
        return end - start - sum(asleep, timedelta())

    def add_waking_time(self, moment: datetime, amount: timedelta) -> datetime:
        """Return `moment + amount`, stepping over each night that is in the way."""
        backwards = amount < timedelta()
        nights = self._all_until(moment) if backwards else self._all_from(moment)
        result = moment + amount
        for starts, ends in nights:
            if backwards and result < min(ends, moment):
                result -= min(ends, moment) - starts
            elif not backwards and result > max(starts, moment):
                result += ends - max(starts, moment)
            else:
                break
        return result

    def _all_from(self, moment: datetime) -> Iterator[Span]:
        return (night for night in self._on(moment, count(-1)) if night[1] > moment)

    def _all_until(self, moment: datetime) -> Iterator[Span]:
        """The latest comes first."""
        return (night for night in self._on(moment, count(1, -1)) if night[0] < moment)

    def _on(self, moment: datetime, days_later: Iterable[int]) -> Iterator[Span]:
        today = datetime.combine(moment.astimezone(self.zone).date(), time(self.starts), self.zone)
        for days in days_later:
            start = today + timedelta(days)  # sums within a zone go by its clock
            yield start.astimezone(UTC), (start + NIGHT).astimezone(UTC)

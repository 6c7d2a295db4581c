"""Which time zones a player may have, and moments and nights on their own clock.

Moments are returned in UTC, where a day is always 24 hours.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from functools import cache
from itertools import count
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

NOT_PLACES = ("Brazil/", "Canada/", "Chile/", "Etc/", "Mexico/", "US/")  # aliases and offsets
NIGHT_HOURS, NIGHT_STARTS = 10, 22  # the second is for whoever has not chosen
NIGHT = timedelta(hours=NIGHT_HOURS)
WAKING_DAY = timedelta(days=1) - NIGHT
EVENING = timedelta(hours=1)  # before the night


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

    def next_from(self, moment: datetime) -> tuple[datetime, datetime]:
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

    def _all_from(self, moment: datetime) -> Iterator[tuple[datetime, datetime]]:
        today = datetime.combine(moment.astimezone(self.zone).date(), time(self.starts), self.zone)
        for days in count(-1):
            start = today + timedelta(days)  # sums within a zone go by its clock
            if (end := (start + NIGHT).astimezone(UTC)) > moment:
                yield start.astimezone(UTC), end

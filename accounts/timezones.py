"""Which time zones a player may have, and moments on their own clock.

Moments are returned in UTC, where a day is always 24 hours.
"""

from datetime import UTC, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

NOT_PLACES = ("Brazil/", "Canada/", "Chile/", "Etc/", "Mexico/", "US/")  # aliases and offsets
NIGHT_FALLS, NIGHT_ENDS = 22, 8
EVENING = time(21)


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


def is_night(moment: datetime, zone: ZoneInfo) -> bool:
    return not NIGHT_ENDS <= moment.astimezone(zone).hour < NIGHT_FALLS


def before_night(moment: datetime, zone: ZoneInfo) -> datetime:
    """The moment itself, or the evening before it if the player would be asleep."""
    if not is_night(moment, zone):
        return moment
    local = moment.astimezone(zone)
    day = local.date() - timedelta(days=local.hour < NIGHT_ENDS)
    return datetime.combine(day, EVENING, zone).astimezone(UTC)

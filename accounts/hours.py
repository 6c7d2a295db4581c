"""Moments on a player's own clock. All are returned in UTC, where a day is always 24 hours."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

NIGHT_FALLS, NIGHT_ENDS = 22, 8
EVENING = time(21)


def next_morning(after: datetime, zone: ZoneInfo, hour: int) -> datetime:
    today = after.astimezone(zone).date()
    mornings = (datetime.combine(today + timedelta(days), time(hour), zone) for days in (0, 1))
    return next(m for m in (each.astimezone(UTC) for each in mornings) if m > after)


def before_night(moment: datetime, zone: ZoneInfo) -> datetime:
    """The moment itself, or the evening before it if the player would be asleep."""
    local = moment.astimezone(zone)
    if NIGHT_ENDS <= local.hour < NIGHT_FALLS:
        return moment
    day = local.date() - timedelta(days=local.hour < NIGHT_ENDS)
    return datetime.combine(day, EVENING, zone).astimezone(UTC)

"""Which time zones a player may have."""

from functools import cache
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

NOT_PLACES = ("Brazil/", "Canada/", "Chile/", "Etc/", "Mexico/", "US/")  # aliases and offsets


@cache
def known() -> frozenset[str]:
    """With old names such as Asia/Calcutta, which browsers report and tzdata supplies."""
    return frozenset(available_timezones() - {"localtime", "Factory"})


def places() -> set[str]:
    return {name for name in known() if "/" in name and not name.startswith(NOT_PLACES)}


def validate_zone(name: str) -> None:
    if name not in known():
        raise ValidationError(_("There is no such time zone."), code="zone")

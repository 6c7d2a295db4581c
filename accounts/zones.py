"""Which time zones a player may have."""

from functools import cache
from importlib import resources

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _


@cache
def known() -> frozenset[str]:
    """With old names such as Asia/Calcutta, which browsers report and some systems leave out."""
    return frozenset(resources.files("tzdata").joinpath("zones").read_text().split())


@cache
def current() -> frozenset[str]:
    """One name for each place, to choose from."""
    table = resources.files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8")
    return frozenset(row.split("\t")[2] for row in table.splitlines() if not row.startswith("#"))


def validate_zone(name: str) -> None:
    if name not in known():
        raise ValidationError(_("There is no such time zone."), code="zone")

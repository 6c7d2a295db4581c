from datetime import datetime, timedelta

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

register = template.Library()


@register.filter
def epoch_ms(when: datetime | None) -> str:
    return str(round(when.timestamp() * 1000)) if when else ""


@register.filter
def until(when: datetime) -> timedelta:
    return when - timezone.now()


@register.filter
def seconds(left: timedelta) -> int:
    return round(left.total_seconds())


@register.filter(expects_localtime=True)
def moment(local: datetime) -> str:
    """In the viewer's time zone, which is named in case it is not the one they expect."""
    return date_format(local, _("D j M, H:i T"))


@register.filter
def clock_face(left: timedelta) -> str:
    """As static/js/clocks.js shows it, before that takes over."""
    minutes, seconds = divmod(max(0, int(left.total_seconds())), 60)
    return f"{minutes}:{seconds:02}"


@register.filter
def roughly(left: timedelta) -> str:
    hours, minutes = divmod(max(0, round(left.total_seconds() / 60)), 60)
    days, hours = divmod(hours, 24)
    parts = {"d": days, "h": hours, "m": minutes}
    if days:
        return (_("%(d)d d %(h)d h") if hours else _("%(d)d d")) % parts
    if hours:
        return (_("%(h)d h %(m)d min") if minutes else _("%(h)d h")) % parts
    return _("%(m)d min") % parts


@register.filter
def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"

import json
from datetime import datetime, timedelta

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

register = template.Library()
ROUGH_WORDS = {  # by the units that they show
    "dh": gettext_lazy("%(d)d d %(h)d h"),
    "d": gettext_lazy("%(d)d d"),
    "hm": gettext_lazy("%(h)d h %(m)d min"),
    "h": gettext_lazy("%(h)d h"),
    "m": gettext_lazy("%(m)d min"),
}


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
        return ROUGH_WORDS["dh" if hours else "d"] % parts
    if hours:
        return ROUGH_WORDS["hm" if minutes else "h"] % parts
    return ROUGH_WORDS["m"] % parts


@register.simple_tag
def timer(deadline: datetime, enables: str = "") -> SafeString:
    """A blank for a sentence. js/clocks.js runs it down, and then `enables` that button."""
    return format_html(
        '<span role="timer" data-deadline="{}"{}>{}</span>',
        epoch_ms(deadline),
        format_html(' data-enables="{}"', enables) if enables else "",
        clock_face(until(deadline)),
    )


@register.simple_tag
def countdown(left: timedelta) -> SafeString:
    """The same for a page without a match's clocks. js/countdown.js runs it down."""
    return format_html(
        '<span class="countdown" role="timer" data-seconds="{}">{}</span>',
        round(left.total_seconds()),
        clock_face(left) if left < timedelta(minutes=1) else roughly(left),
    )


@register.simple_tag
def rough_words() -> str:
    """For static/js/turn_clock.js, which takes over from `roughly`."""
    return json.dumps(ROUGH_WORDS, default=str)


@register.filter
def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"

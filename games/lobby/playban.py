"""Repeated aborts, no-shows and walk-outs earn a playban: a while without meeting strangers."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.matches.models import Seat

REMEMBERED = timedelta(hours=24)
FORGIVEN = 2
FIRST_BAN, LONGEST_BAN = timedelta(minutes=5), timedelta(minutes=80)


@dataclass(frozen=True)
class Playban:
    lapses: int
    until: datetime

    def __str__(self) -> str:
        minutes = -((timezone.now() - self.until) // timedelta(minutes=1))
        why = _("You aborted, missed or walked out of %d matches in a day.") % self.lapses
        wait = ngettext(
            "Pairing and the lobby open to you again in %d minute.",
            "Pairing and the lobby open to you again in %d minutes.",
            minutes,
        )
        return f"{why} {wait % minutes}"


def current(player_id: int | None) -> Playban | None:
    now = timezone.now()
    recent = Seat.objects.filter(player=player_id, lapsed_at__gt=now - REMEMBERED)
    lapses = [at for at in recent.values_list("lapsed_at", flat=True) if at]
    if len(lapses) <= FORGIVEN:
        return None
    doublings = min(len(lapses) - FORGIVEN - 1, 10)
    until = max(lapses) + min(FIRST_BAN * 2**doublings, LONGEST_BAN)
    return Playban(len(lapses), until) if until > now else None

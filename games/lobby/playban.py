"""Repeated aborts, no-shows and walk-outs earn a playban: a while without meeting strangers."""

from collections import defaultdict
from collections.abc import Collection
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
        why = _("You aborted, missed or left %d matches in one day.") % self.lapses
        wait = ngettext(
            "You can use quick pairing and the lobby again in %d minute.",
            "You can use quick pairing and the lobby again in %d minutes.",
            minutes,
        )
        return f"{why} {wait % minutes}"


def current(player_id: int) -> Playban | None:
    return current_of_each([player_id]).get(player_id)


def current_of_each(player_ids: Collection[int]) -> dict[int, Playban]:
    """Return the playbans that are in force among these players, by the player's id."""
    now = timezone.now()
    recent = Seat.objects.filter(player__in=player_ids, lapsed_at__gt=now - REMEMBERED)
    lapses = defaultdict(list)
    for player_id, at in recent.order_by().values_list("player", "lapsed_at"):
        if at:
            lapses[player_id].append(at)
    bans = {each: _earned_by(times) for each, times in lapses.items() if len(times) > FORGIVEN}
    return {player_id: ban for player_id, ban in bans.items() if ban.until > now}


def _earned_by(lapses: list[datetime]) -> Playban:
    doublings = min(len(lapses) - FORGIVEN - 1, 10)
    return Playban(len(lapses), max(lapses) + min(FIRST_BAN * 2**doublings, LONGEST_BAN))

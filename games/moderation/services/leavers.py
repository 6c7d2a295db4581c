"""Taking suspended and deleted players out of their matches.

This follows the change to the account, a transaction for each match. It goes only by what is in
the database, so the sweep can finish what a crash cut short.
"""

from contextlib import suppress

from django.db.models import QuerySet

from accounts.models import User
from games.matches import endings, services
from games.matches.models import Ending, Match, Seat
from okiya_site.common import sweep
from okiya_site.common.refusals import TooLate


def clear_of(player: User) -> None:
    _clear(Match.objects.being_played_by(player.pk), in_web_process=True)


def clear_leftovers() -> None:
    seats = Seat.objects.filter(player__is_active=False, rank=None, left_by="")
    stuck = Match.objects.playing().filter(pk__in=seats.values("match"))
    _clear(stuck, in_web_process=False)


def _clear(matches: QuerySet[Match], *, in_web_process: bool) -> None:
    def end(match_id: int) -> None:
        with (
            suppress(TooLate),
            services.locked(match_id, in_web_process=in_web_process) as (match, now),
        ):
            gone = next((seat for seat in match.stayers if not seat.player.is_active), None)
            if not gone:  # restored meanwhile
                return
            if not gone.player.deleted_at:
                match.rated = False
                change = endings.leave(match, gone, Ending.CALLED_OFF, now)
            elif match.under_way:
                change = endings.leave(match, gone, Ending.RESIGNATION, now)
            else:
                change = endings.abort(match, Ending.ABORT, now, by=gone)
            services.after_change(match, change)

    sweep.each(matches.values_list("pk", flat=True), end)

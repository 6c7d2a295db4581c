"""Taking suspended and deleted players out of their matches.

This follows the change to the account, a transaction for each match. It goes only by what is in
the database, so the sweep can finish what a crash cut short.
"""

from contextlib import suppress

from celery import signature

from accounts.models import User
from games.matches import endings, services
from games.matches.models import Ending, Match, Seat
from games.matches.models.match import MatchQuerySet
from okiya_site.common import sweep
from okiya_site.common.after_commit import enqueue
from okiya_site.common.pacing import giving_way
from okiya_site.common.refusals import TooLate

AT_ONCE = 10  # matches, for which a request or a queue can afford to wait


def clear_of(player: User) -> None:
    """End the player's most urgent matches now, and leave any others to a worker."""
    _clear_some(Match.objects.being_played_by(player.pk), in_web_process=True)


def clear_leftovers() -> None:
    """Do the same for every player whose matches a crash or a lost task has left running."""
    _clear_some(_leftovers(), in_web_process=False)


def clear_more(after: int) -> None:
    """End the next few such matches by id, at a pace that holds up nobody's move.

    A further task goes on from there, so that bots which share the queue get their turns between.
    """

    def end(match_id: int) -> None:
        with giving_way():
            _take_out(match_id, in_web_process=False)

    later = _leftovers().filter(pk__gt=after).order_by("pk")
    ids = list(later.values_list("pk", flat=True)[:AT_ONCE])
    sweep.each(ids, end)
    if len(ids) == AT_ONCE:
        _leave_to_a_worker(after=ids[-1])


def _leave_to_a_worker(after: int) -> None:
    # By name, because the task calls this module.
    enqueue(signature("games.moderation.tasks.clear_leavers", (after,)))


def _leftovers() -> MatchQuerySet:
    seats = Seat.objects.filter(player__is_active=False, rank=None, left_by="")
    return Match.objects.playing().filter(pk__in=seats.values("match"))


def _clear_some(matches: MatchQuerySet, *, in_web_process: bool) -> None:
    def end(match_id: int) -> None:
        _take_out(match_id, in_web_process=in_web_process)

    live_first = matches.order_by("clock_days", "clock_hours", "pk")
    ids = list(live_first.values_list("pk", flat=True)[: AT_ONCE + 1])
    sweep.each(ids[:AT_ONCE], end)
    if len(ids) > AT_ONCE:
        _leave_to_a_worker(after=0)


def _take_out(match_id: int, *, in_web_process: bool) -> None:
    with (
        suppress(TooLate),
        services.locked(match_id, in_web_process=in_web_process) as (match, now),
    ):
        gone = next((seat for seat in match.stayers if not seat.player.is_active), None)
        if not gone:  # restored meanwhile
            return
        if gone.player.deleted_at and match.can_be_aborted:
            change = endings.back_out(match, gone, Ending.ABORT, now)
        elif gone.player.deleted_at:
            change = endings.leave(match, gone, Ending.RESIGNATION, now)
        elif match.can_be_aborted and match.goes_on_without(gone):
            change = endings.back_out(match, gone, Ending.CALLED_OFF, now)
        else:
            match.rated = False
            change = endings.leave(match, gone, Ending.CALLED_OFF, now)
        services.after_change(match, change)

"""Starting and stopping a live match's wait for its players."""

from contextlib import suppress

from accounts.models import User
from games.matches import arrivals, outages, stalls, storage
from games.matches.changes import Change
from games.matches.services.locking import after_change, locked
from okiya_site.common import transactions
from okiya_site.common.refusals import TooLate


def review_arrivals(match_id: int, *, in_web_process: bool = True) -> None:
    """Start a waiting match's clocks if everyone is there, and otherwise show who is not."""
    seen = storage.settled(match_id)
    if arrivals.is_up_to_date(seen):
        return
    if in_web_process:
        outages.catch_up()  # before any lock, because crediting an outage takes them all
    with stalls.noticed(match_id), transactions.brief():
        # So that two matches with a player in common cannot both find them free.
        people = User.objects.filter(pk__in=[seat.player_id for seat in seen.people])
        list(people.order_by("pk").select_for_update(no_key=True).values_list("pk"))
        with suppress(TooLate), locked(match_id, in_web_process=False) as (match, now):
            if match.awaits_players:
                arrivals.update(match, now)
                after_change(match, Change.DEADLINE_MOVED)


def set_aside(match_id: int) -> None:
    """Make a match against bots wait while its player meets a person. Lock that player first."""
    with suppress(TooLate), locked(match_id, in_web_process=False) as (match, now):
        arrivals.set_aside(match, now)
        after_change(match, Change.DEADLINE_MOVED)

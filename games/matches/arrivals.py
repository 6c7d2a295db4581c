"""A live match's clocks wait until all of its players are at the board.

Meanwhile it accepts moves, and its `deadline` is the end of the wait. A player is absent if their
board is not on screen, or if they are still in another live match against a person. A match that
waits keeps nobody from another, so two of them never wait for each other.
"""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import User
from games.matches import door, notifications, outages, stalls, storage, turns
from games.matches.models import Absence, Match, Seat
from okiya_site.common import sweep, transactions
from okiya_site.common.refusals import TooLate

# For how long a sight of the board counts. A page says so again every five seconds while it is on
# screen. A program, or a page without scripts, cannot say when it stops looking.
ON_SCREEN = timedelta(seconds=15)
FETCHED = timedelta(days=1)
TIME_TO_ANSWER = timedelta(minutes=2)  # the least that a call leaves


def begin(match: Match) -> None:
    """For a match that is not stored yet, and that nobody has seen."""
    match.awaits_players = True
    for seat, absence in zip(match.seats, _absences(match), strict=True):
        seat.absence = absence


def see(player_id: int | None, match_id: int | None = None, *, lasts: timedelta) -> None:
    """The player has seen this match, or without an id all of theirs."""
    seats = Seat.objects.filter(player=player_id, rank=None, match__awaits_players=True)
    for each in list(seats.order_by("match").values_list("match", flat=True)):
        if match_id in (None, each):
            seats.filter(match=each).update(present_until=timezone.now() + lasts)
            review(each)


def moved(seat: Seat, now: datetime) -> None:
    """Inside the door. Whoever moves while in another match has chosen to play both at once."""
    seat.present_until = max(seat.present_until or now, now + ON_SCREEN)
    seat.plays_both = seat.plays_both or seat.absence == Absence.BUSY
    # Or a player could play a whole match without a clock, by saying that they are away.
    if all(each.has_moved for each in seat.match.seats):
        for absent in seat.match.absentees:
            absent.absence = ""
            notifications.call_answered(absent)
        turns.start_clocks(seat.match, now)
        notifications.roll_changed(seat.match)


def review(match_id: int, *, in_web_process: bool = True) -> None:
    """Start the clocks if everyone is there, and otherwise show who is not."""
    seen = storage.settled(match_id)
    stored = [seat.absence for seat in seen.seats]
    if not seen.awaits_players or (any(stored) and stored == _absences(seen)):
        return
    if in_web_process:
        outages.catch_up()  # before any lock, because crediting an outage takes them all
    with stalls.noticed(match_id), transactions.brief():
        # So that two matches with a player in common cannot both find them free.
        people = User.objects.filter(pk__in=[seat.player_id for seat in seen.people])
        list(people.order_by("pk").select_for_update(no_key=True).values_list("pk"))
        with suppress(TooLate), door.changing(match_id, in_web_process=False) as (match, now):
            if match.awaits_players:
                _take_roll(match, now)


def review_all() -> None:
    """For what nobody reports: a page that has gone quiet, or another match that has ended."""

    def review_one(match_id: int) -> None:
        review(match_id, in_web_process=False)

    sweep.each(Match.objects.filter(awaits_players=True).values_list("pk", flat=True), review_one)


def _take_roll(match: Match, now: datetime) -> None:
    before = {seat: seat.absence for seat in match.stayers}
    for seat, absence in zip(match.seats, _absences(match), strict=True):
        seat.absence = absence
    arrived = [seat for seat, was in before.items() if was and not seat.absence]
    for seat in arrived:
        notifications.call_answered(seat)

    if not match.absentees:
        turns.start_clocks(match, now)
    for seat in match.absentees:
        if before[seat] == Absence.BUSY and seat.absence == Absence.AWAY:
            turns.wait_at_least(match, now + turns.WAIT_FOR_PLAYERS)
            notifications.call(seat, fetch=False)  # they are looking at how their last match ended
        elif arrived and seat.absence == Absence.AWAY:
            turns.wait_at_least(match, now + TIME_TO_ANSWER)
            notifications.call(seat)
    notifications.roll_changed(match)


def _absences(match: Match) -> list[str]:
    """For each seat, with "" where nobody is missing."""
    now = timezone.now()
    one_at_a_time = [s for s in match.stayers if not (s.player.is_program or s.plays_both)]
    busy = _busy([seat.player_id for seat in one_at_a_time])

    def absence(seat: Seat) -> str:
        if seat.player.is_bot or seat.left_by:
            return ""
        if seat.player_id in busy:
            return Absence.BUSY
        return "" if seat.present_until and seat.present_until > now else Absence.AWAY

    return [absence(seat) for seat in match.seats]


def _busy(player_ids: Collection[int]) -> set[int]:
    """Those of these players who are in a live match against a person, with its clocks running."""
    opponents = Seat.objects.filter(
        match=OuterRef("match"), left_by="", player__is_bot=False, player__is_program=False
    ).exclude(player=OuterRef("player"))
    running = Match.objects.playing().live().filter(awaits_players=False)
    seats = Seat.objects.filter(player__in=player_ids, rank=None, left_by="", match__in=running)
    return set(seats.filter(Exists(opponents)).values_list("player", flat=True))

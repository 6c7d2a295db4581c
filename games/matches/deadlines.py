"""Changes to a match's clock that no move makes: vacations, warnings and absence."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.matches import notifications, services, time_warnings, turns, vacations
from games.matches.changes import Change
from games.matches.clocks import SILENCE
from games.matches.models import Match, Seat, Vacation
from okiya_site.common import sweep, transactions
from okiya_site.common.refusals import Invalid, TooLate

NOTICE_OF_RETURN = timedelta(hours=12)


def start_vacation(*, player: User, days: int) -> Vacation:
    with transaction.atomic():
        User.objects.locked(player.pk)
        if vacations.current(player.pk):
            raise TooLate(_("You are on vacation already."))
        if not (most := vacations.most_days(player)):
            raise Invalid(_("You have used all of this year’s vacation."))
        if days < 1:
            raise Invalid(_("A vacation must last at least one day."))
        if days > most:
            sentence = ngettext(
                "You have only %d day of vacation left this year.",
                "You have only %d days of vacation left this year.",
                most,
            )
            raise Invalid(sentence % most)
        length, now = min(vacations.time_left(player.pk), timedelta(days=days)), timezone.now()
        remind_at = player.night.before(now + length - NOTICE_OF_RETURN)
        vacation = Vacation.objects.create(
            player=player, started_at=now, ends_at=now + length, remind_at=max(now, remind_at)
        )
        time_warnings.withdraw(player.pk)
    adjust_clocks_of(player)
    return vacation


def end_vacation(*, player: User) -> None:
    vacations.under_way().filter(player=player).update(ends_at=timezone.now(), remind_at=None)
    adjust_clocks_of(player)


@transaction.atomic
def remind_of_return(vacation_id: int) -> None:
    due = Vacation.objects.filter(pk=vacation_id, remind_at__lte=timezone.now())
    if vacation := due.select_for_update().first():
        due.update(remind_at=None)
        if waiting := Match.objects.waiting_for(vacation.player_id).first():
            notifications.vacation_ends(vacation, waiting)


def adjust_clocks_of(player: User) -> None:
    """Follow a change of vacation or of night. If this is cut short, the sweep finishes it."""
    adjust_clocks(Match.objects.waiting_for(player.pk))


def adjust_clocks(matches: QuerySet[Match], *, in_web_process: bool = True) -> None:
    """Pause or resume these matches' clocks, as is due, in a transaction for each."""

    def adjust(match_id: int) -> None:
        with (
            suppress(TooLate),
            services.locked(match_id, in_web_process=in_web_process) as (match, now),
        ):
            was_stopped = match.stopped
            if was_stopped and not in_web_process:  # they are not restarting it themselves
                match.clock = match.clock.warn_again()
            turns.pause_or_resume(match, now)
            moved = match.stopped != was_stopped
            services.after_change(match, Change.DEADLINE_MOVED if moved else Change.DETAIL)

    sweep.each(matches.values_list("pk", flat=True), adjust)


def extend_deadline(*, match_id: int, by: timedelta) -> Match:
    with services.locked(match_id) as (match, now):
        if match.terms.is_live or match.is_bots_turn:
            raise Invalid(_("Only a person’s turn in a correspondence match can be extended."))
        match.clock = match.clock.give_time(by)
        turns.pause_or_resume(match, now)
        return services.after_change(match, Change.DEADLINE_MOVED)


def warn(match_ids: Iterable[int]) -> None:
    """Tell these matches' movers that their time is running out, if it still is."""
    covered: set[int] = set()

    def warn_mover(match_id: int) -> None:
        if match_id not in covered and (mover_id := _mover_to_warn(match_id)):
            covered.update(time_warnings.send(mover_id))

    sweep.each(match_ids, warn_mover)


def _mover_to_warn(match_id: int) -> int | None:
    with suppress(TooLate), services.locked(match_id, in_web_process=False) as (match, now):
        was_stopped = match.stopped
        turns.pause_or_resume(match, now)  # an outage may have moved the deadline on
        moved = match.stopped != was_stopped
        services.after_change(match, Change.DEADLINE_MOVED if moved else Change.DETAIL)
        if match.warn_at and match.warn_at <= now:
            return match.waiting_for_id
    return None


def remind_to_confirm(match_id: int) -> None:
    with suppress(TooLate), services.locked(match_id, in_web_process=False) as (match, now):
        if match.remind_at and match.remind_at <= now:
            match.clock = match.clock.reminder_sent()
            if match.unconfirmed:
                notifications.unconfirmed(match)
            else:  # the turn came straight back to them, and they left without seeing that
                notifications.your_turn(match)
            services.after_change(match, Change.DETAIL)


def miss(match_id: int) -> None:
    """Start the countdown to a claim, because the mover's pages have gone quiet."""
    with suppress(TooLate), services.locked(match_id, in_web_process=False) as (match, now):
        if match.missed_at and match.missed_at <= now:
            match.clock = match.clock.mover_gone()
            services.after_change(match, Change.DETAIL)


def see(player_id: int | None, match_id: int | None = None, *, lasts: timedelta) -> None:
    """Note that the player has seen this waiting match, or without an id all of theirs."""
    seats = Seat.objects.filter(player=player_id, rank=None, match__awaits_players=True)
    for each in list(seats.order_by("match").values_list("match", flat=True)):
        if match_id in (None, each):
            seats.filter(match=each).update(present_until=timezone.now() + lasts)
            services.review_arrivals(each)


def review_all_arrivals() -> None:
    """Find what nobody reports: a page that has gone quiet, or another match that has ended."""

    def review(match_id: int) -> None:
        services.review_arrivals(match_id, in_web_process=False)

    sweep.each(Match.objects.filter(awaits_players=True).values_list("pk", flat=True), review)


def attend(match_id: int, player_id: int | None) -> int:
    """Note that this player has the match open. Returns its revision."""
    try:
        return attend_all([(match_id, player_id)])[match_id]
    except KeyError:
        raise Match.DoesNotExist from None


def attend_all(visits: Collection[tuple[int, int | None]]) -> dict[int, int]:
    """The same for many pairs of a match and a player. Returns each match's revision."""
    visits, revisions, movers_here = set(visits), {}, []
    matches = Match.objects.filter(pk__in={match_id for match_id, _ in visits})
    for match_id, revision, mover_id, missed_at, claim_at in matches.values_list(
        "pk", "revision", "waiting_for", "missed_at", "claim_at"
    ):
        if mover_id and (match_id, mover_id) in visits:
            if missed_at:
                movers_here.append(match_id)
            elif claim_at:
                _come_back(match_id, mover_id)
                revision += 1
        revisions[match_id] = revision
    if movers_here:
        _put_off_missing(movers_here)
    return revisions


@transactions.brief()
def _put_off_missing(match_ids: Collection[int]) -> None:
    """Nobody sees this column, so it needs no lock. A match that is busy can wait a ping."""
    later = timezone.now() + SILENCE
    due = Match.objects.filter(pk__in=match_ids, missed_at__lt=later)
    free = due.select_for_update(skip_locked=True).values("pk")
    Match.objects.filter(pk__in=free).update(missed_at=later)


def _come_back(match_id: int, player_id: int) -> None:
    with suppress(TooLate), services.locked(match_id) as (match, now):
        if match.waiting_for_id == player_id:
            turns.mover_seen(match, now)
        services.after_change(match, Change.DETAIL)

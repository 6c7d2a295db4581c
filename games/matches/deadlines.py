"""Changes to a match's clock that no move makes: vacations, extensions, warnings and absence."""

import math
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import timezones
from accounts.models import User
from games.matches import door, notifications, turns, vacations
from games.matches.models import Match, Vacation
from okiya_site.common import sweep, transactions
from okiya_site.common.refusals import Invalid, TooLate

NOTICE_OF_RETURN = timedelta(hours=12)


def start_vacation(*, player: User, days: int) -> Vacation:
    with transaction.atomic():
        User.objects.locked(player.pk)
        if vacations.current(player.pk):
            raise TooLate(_("You are on vacation already."))
        left, now = vacations.time_left(player.pk), timezone.now()
        if left < timedelta(minutes=1):
            raise Invalid(_("You have used all of this year’s vacation."))
        if days < 1:
            raise Invalid(_("A vacation is planned for at least a day."))
        # The last day may be only a part of one.
        if days > (most := math.ceil(left / timedelta(days=1))):
            sentence = ngettext(
                "You have only %d day of vacation left this year.",
                "You have only %d days of vacation left this year.",
                most,
            )
            raise Invalid(sentence % most)
        length = min(left, timedelta(days=days))
        remind_at = timezones.before_night(now + length - NOTICE_OF_RETURN, player.zone)
        vacation = Vacation.objects.create(
            player=player, started_at=now, ends_at=now + length, remind_at=max(now, remind_at)
        )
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
    """After a change of vacation or time zone. If this is cut short, the sweep finishes it."""
    adjust_clocks(Match.objects.being_played_by(player.pk).filter(clock_days__gt=0))


def adjust_clocks(matches: QuerySet[Match], *, in_web_process: bool = True) -> None:
    def adjust(match_id: int) -> None:
        with suppress(TooLate), door.changing(match_id, in_web_process) as (match, now):
            was_stopped = match.stopped
            turns.adjust(match, now)
            # Their one warning is spent, and they did not restart the clock themselves.
            if was_stopped and not match.stopped and match.warned and not in_web_process:
                notifications.clock_restarted(match)

    sweep.each(matches.values_list("pk", flat=True), adjust)


def extend_deadline(*, match_id: int, by: timedelta) -> Match:
    with door.changing(match_id) as (match, now):
        if match.terms.is_live or not match.mover or match.bot_due_at:
            raise Invalid(_("Only a person’s turn in a correspondence match can be extended."))
        if match.deadline:
            match.deadline += by
        else:
            match.mover.time_left += by
        match.warned = False
        turns.adjust(match, now)
    return match


def warn(match_id: int) -> None:
    with suppress(TooLate), door.changing(match_id, in_web_process=False) as (match, now):
        turns.adjust(match, now)  # an outage may have moved the deadline on
        if match.warn_at and match.warn_at <= now:
            match.warn_at, match.warned = None, True
            notifications.time_warning(match)


def remind_to_confirm(match_id: int) -> None:
    with suppress(TooLate), door.changing(match_id, in_web_process=False) as (match, now):
        if match.remind_at and match.remind_at <= now:
            match.remind_at = None
            notifications.unconfirmed(match)


def miss(match_id: int) -> None:
    """The mover's pages have gone quiet: start the countdown to a claim."""
    with suppress(TooLate), door.changing(match_id, in_web_process=False) as (match, now):
        if match.missed_at and match.missed_at <= now:
            last_seen = match.missed_at - turns.SILENCE
            match.missed_at, match.claim_at = None, last_seen + turns.absence_allowed(match)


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
    """Nobody sees this column, so it needs no door. A match that is busy can wait a ping."""
    later = timezone.now() + turns.SILENCE
    due = Match.objects.filter(pk__in=match_ids, missed_at__lt=later)
    free = due.select_for_update(skip_locked=True).values("pk")
    Match.objects.filter(pk__in=free).update(missed_at=later)


def _come_back(match_id: int, player_id: int) -> None:
    with suppress(TooLate), door.changing(match_id) as (match, now):
        if match.waiting_for_id == player_id:
            turns.expect(match, now)

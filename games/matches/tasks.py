"""Every task is safe to lose, repeat or run twice at once."""

from contextlib import suppress
from datetime import datetime

from celery import shared_task
from django.utils import timezone

from games.matches import (
    bots,
    deadlines,
    outages,
    prepared_deals,
    services,
    vacations,
)
from games.matches.models import Heartbeat, Match, Vacation
from okiya_site.common import sweep
from okiya_site.common.refusals import TooLate


@shared_task
def play_bot_turn(match_id: int, version: int) -> None:
    match = Match.objects.playing().filter(pk=match_id, version=version).first()
    if not match or not match.mover or not match.bot_due_at:
        return
    moves = bots.choose_moves(match)
    with suppress(TooLate):
        services.play_for_bot(match_id=match_id, version=version, moves=moves)


@shared_task
def resend_bot_turns(queue: str, due_by: str) -> None:
    bots.resend_lost_turns(queue, datetime.fromisoformat(due_by))


@shared_task
def sweep_matches() -> None:
    ids = Match.objects.values_list("pk", flat=True)
    served_until, stalled = outages.served()
    sweep.each(stalled, deadlines.flag)  # which first gives back the time
    if served_until:
        deadlines.review_all_arrivals()
        sweep.each(ids.filter(deadline__lte=served_until), deadlines.flag)
        sweep.each(ids.filter(missed_at__lte=served_until), deadlines.miss)
        sweep.each(ids.filter(warn_at__lte=served_until), deadlines.warn)
        sweep.each(ids.filter(remind_at__lte=served_until), deadlines.remind_to_confirm)
    bots.look_into_late_turns()


@shared_task
def sweep_vacations() -> None:
    ending = Vacation.objects.filter(remind_at__lte=timezone.now())
    sweep.each(ending.values_list("pk", flat=True), deadlines.remind_of_return)
    deadlines.adjust_clocks(vacations.out_of_step(), in_web_process=False)


@shared_task
def refill_stock() -> None:
    prepared_deals.refill()


@shared_task
def report_in(queue: str) -> None:
    """Beat sends this down each queue, so its arrival shows that both are alive."""
    Heartbeat.objects.update_or_create(source=queue, defaults={"at": timezone.now()})

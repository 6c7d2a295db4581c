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
from okiya_site.common.statements import Statement

_ANY_AWAITING_PLAYERS = Statement(
    lambda: Match.objects.filter(awaits_players=True).values_list("pk")[:1]
)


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
    served_until, stalled = outages.served()
    sweep.each(stalled, services.flag)  # which first gives back the time
    if served_until:
        if _ANY_AWAITING_PLAYERS.rows():
            deadlines.review_all_arrivals()
        sweep.each(sweep.due(Match, "deadline", served_until), services.flag)
        sweep.each(sweep.due(Match, "missed_at", served_until), deadlines.miss)
        deadlines.warn(sweep.due(Match, "warn_at", served_until))
        sweep.each(sweep.due(Match, "remind_at", served_until), deadlines.remind_to_confirm)
    bots.look_into_late_turns()


@shared_task
def sweep_vacations() -> None:
    sweep.each(sweep.due(Vacation, "remind_at", timezone.now()), deadlines.remind_of_return)
    deadlines.adjust_clocks(vacations.out_of_step(), in_web_process=False)


@shared_task
def refill_stock() -> None:
    prepared_deals.refill()


@shared_task
def report_in(queue: str) -> None:
    """Beat sends this down each queue, so its arrival shows that both are alive."""
    if not Heartbeat.objects.filter(source=queue).update(at=timezone.now()):
        Heartbeat.objects.get_or_create(source=queue, defaults={"at": timezone.now()})

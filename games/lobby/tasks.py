from celery import shared_task
from django.utils import timezone

from games.lobby import alerts, attendance, guests, pairing, seating, services
from games.lobby.models import Challenge, Place, Search
from games.lobby.presets import PRESETS
from games.matches import outages
from okiya_site.common import sweep
from okiya_site.common.statements import Statement

_ANY_CHALLENGE = Statement(lambda: Challenge.objects.waiting().values_list("pk")[:1])
_WANTED_PRESETS = Statement(lambda: Search.objects.waiting().values_list("preset", "live"))


@shared_task
def sweep_challenges() -> None:
    if _ANY_CHALLENGE.rows() and (served_until := outages.last()):

        def expire(challenge_id: str) -> None:
            services.expire(challenge_id, served_until=served_until)

        due = Challenge.objects.waiting().filter(expires_at__lte=served_until)
        sweep.each(due.values_list("pk", flat=True), expire)
        sweep.each(Challenge.objects.deserted().values_list("pk", flat=True), _end_deserted)
        sweep.each(Place.objects.deserted().values_list("pk", flat=True), services.free_if_deserted)


def _end_deserted(challenge_id: str) -> None:
    seating.withdraw(Challenge.objects.filter(pk=challenge_id).deserted())


@shared_task
def sweep_searches() -> None:
    """Windows widen as people wait, so those who did not fit a moment ago may now."""
    if not (queues := _WANTED_PRESETS.rows()):
        return
    wanted = {slug for slug, _live in queues}
    sweep.each((preset for slug, preset in PRESETS.items() if slug in wanted), pairing.pair)
    if any(live for _slug, live in queues):
        attendance.end_deserted()
    sweep.each(sweep.due(Search, "alert_at", timezone.now()), alerts.announce)


@shared_task
def clear_out() -> None:
    pairing.forget_old()
    sweep.each(guests.needed_for_good().values_list("pk", flat=True), guests.keep)
    sweep.each(guests.unused().values_list("pk", flat=True), guests.remove)

from celery import shared_task

from games.competitions import progress
from games.competitions.models import Competition, Pairing
from games.matches import outages
from okiya_site.common import sweep
from okiya_site.common.statements import Statement

_WITH_STALE_PAIRINGS = Statement(
    lambda: Pairing.objects.filter(is_stale=True).values_list("competition")
)


@shared_task
def sweep_competitions() -> None:
    if not (served_until := outages.last()):
        return

    def advance(competition_id: int) -> None:
        progress.advance(competition_id, served_until)

    stale = {competition_id for (competition_id,) in _WITH_STALE_PAIRINGS.rows()}
    sweep.each(sorted({*stale, *sweep.due(Competition, "due_at", served_until)}), advance)

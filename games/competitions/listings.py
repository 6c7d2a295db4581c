"""Lists of competitions, for their own page, the home page and profiles."""

from typing import Any

from django.db.models import Count, F, Prefetch, Q, QuerySet

from games.competitions.models import NO_DIVISION, Competition, Entrant, Status

AT_HOME, TROPHIES_SHOWN = 4, 24


def current(player_id: int | None) -> QuerySet[Any]:
    """The open and running ones, the player's own first. Each has `entered` and `own_entries`."""
    own = Entrant.objects.filter(player=player_id or 0)
    return (
        Competition.objects.current()
        .listed_for(player_id)
        .annotate(
            entered=Count("entrants", filter=Q(entrants__division__gt=NO_DIVISION)),
            is_own=Q(pk__in=own.values("competition")),
        )
        .prefetch_related(Prefetch("entrants", own, to_attr="own_entries"))
        .order_by("-is_own", "status", F("starts_at").asc(nulls_last=True), "pk")
    )


def finished(player_id: int | None) -> QuerySet[Competition]:
    """The latest first, each with its `winners`."""
    winners = Entrant.objects.winners().filter(division=1).select_related("player")
    over = Competition.objects.filter(status=Status.FINISHED).listed_for(player_id)
    return over.prefetch_related(Prefetch("entrants", winners, "winners")).order_by("-ended_at")


def trophies(player_id: int) -> QuerySet[Entrant]:
    won = Entrant.objects.winners().filter(player=player_id)
    return won.select_related("competition").order_by("-competition__ended_at")

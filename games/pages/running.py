"""A player's running matches, in two lists: those that need them now, and the rest."""

from django.db.models import F, Q

from games.matches.models import Match
from games.matches.models.match import MatchQuerySet


def your_turn(player_id: int) -> MatchQuerySet:
    """Live matches come first, because they cannot wait, whoever's turn it is."""
    urgent = _running(player_id).filter(Q(clock_days=0) | Q(waiting_for=player_id))
    return urgent.alias(is_live=Q(clock_days=0)).order_by(
        "-is_live", F("deadline").asc(nulls_last=True), "pk"
    )


def their_turn(player_id: int) -> MatchQuerySet:
    return _running(player_id).filter(clock_days__gt=0).exclude(waiting_for=player_id).by_deadline()


def _running(player_id: int) -> MatchQuerySet:
    return Match.objects.being_played_by(player_id).defer("setup", "state").with_seats()

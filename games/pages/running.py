"""A player's running matches, in two lists: those that need them now, and the rest."""

from django.db.models import F, Q

from games.matches.models import BY_CORRESPONDENCE, LIVE, Match
from games.matches.models.match import MatchQuerySet


def your_turn(player_id: int) -> MatchQuerySet:
    """Live matches come first, because they cannot wait, whoever's turn it is."""
    urgent = _running(player_id).filter(LIVE | Q(waiting_for=player_id))
    return urgent.alias(is_live=LIVE).order_by("-is_live", F("deadline").asc(nulls_last=True), "pk")


def their_turn(player_id: int) -> MatchQuerySet:
    return (
        _running(player_id).filter(BY_CORRESPONDENCE).exclude(waiting_for=player_id).by_deadline()
    )


def _running(player_id: int) -> MatchQuerySet:
    return Match.objects.being_played_by(player_id).defer("setup").with_seats()

from django.http import Http404

from games.matches import storage
from games.matches.models import Match, Seat


def match_or_404(match_id: int) -> Match:
    """Read the match with its seats and players, at a fraction of `get_object_or_404`'s cost."""
    try:
        return storage.settled(match_id)
    except Match.DoesNotExist:
        raise Http404 from None


def own_seat_or_404(match_id: int, player_id: int | None) -> Seat:
    if not (seat := match_or_404(match_id).seat_of(player_id)):
        raise Http404
    return seat

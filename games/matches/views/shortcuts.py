from django.http import Http404

from games.matches import storage
from games.matches.models import Match


def match_or_404(match_id: int) -> Match:
    """Read the match with its seats and players, at a fraction of `get_object_or_404`'s cost."""
    try:
        return storage.settled(match_id)
    except Match.DoesNotExist:
        raise Http404 from None

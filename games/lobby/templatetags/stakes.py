from django import template

from accounts.models import User
from games.ladder.services import Stakes, stakes
from games.lobby.models import Challenge

register = template.Library()


@register.filter
def stakes_for(challenge: Challenge, viewer: object) -> Stakes | None:
    """What the viewer stands to gain or lose, once their opponents are known."""
    if not challenge.rated or not isinstance(viewer, User) or viewer.is_guest:
        return None
    opponents = [p.player for p in challenge.places if p.player and p.player != viewer]
    if len(opponents) != len(challenge.places) - 1:
        return None
    own = challenge.place_of(viewer.pk)  # whose player comes with their ratings
    return stakes((own and own.player) or viewer, opponents, challenge.terms.ladder)

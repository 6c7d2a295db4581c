from django import template
from django.utils.translation import pgettext

from accounts.models import User
from games.matches.models import Match, Seat

register = template.Library()


@register.filter
def seat_of(match: Match, player: User) -> Seat | None:
    return match.seat_of(player.pk)


@register.filter
def nth(rank: int) -> str:
    """A place in a ranking, as plain text that a mail can carry.

    Django's `ordinal` gives French markup, in the masculine, and turns 21 into "21er".
    """
    if rank == 1:
        return pgettext("place in a ranking", "1st")
    forms = {
        1: pgettext("place in a ranking", "%(rank)dst"),
        2: pgettext("place in a ranking", "%(rank)dnd"),
        3: pgettext("place in a ranking", "%(rank)drd"),
    }
    is_teen = rank % 100 in (11, 12, 13)
    form = None if is_teen else forms.get(rank % 10)
    return (form or pgettext("place in a ranking", "%(rank)dth")) % {"rank": rank}

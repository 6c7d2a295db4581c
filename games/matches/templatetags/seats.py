from django import template

from accounts.models import User
from games.matches.models import Match, Seat

register = template.Library()


@register.filter
def seat_of(match: Match, player: User) -> Seat | None:
    return match.seat_of(player.pk)

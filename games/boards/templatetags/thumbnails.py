from django import template
from django.urls import reverse

from games.boards import thumbnails
from games.matches.models import Match
from okiya_site.common.pictures import VERSION

register = template.Library()


@register.simple_tag
def thumbnail_of(match: Match) -> dict[str, str]:
    """The `address` of the picture of this match's board, and its `last_move` in words."""
    shown = thumbnails.of_match(match)
    address = reverse("thumbnail", args=[match.pk], query={VERSION: shown.fingerprint})
    return {"address": address, "last_move": shown.last_move}

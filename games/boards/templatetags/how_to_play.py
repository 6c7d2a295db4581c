from django import template
from django.urls import reverse

from games.boards.registry import entry_of

register = template.Library()


@register.filter
def how_to_play(slug: str) -> str:
    """The address at which someone who is new to the game should begin."""
    introduction = entry_of(slug).introduction
    return reverse(introduction) if introduction else reverse("rules", args=[slug])

from functools import lru_cache

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static

register = template.Library()


@register.filter
@lru_cache(maxsize=256)
def bot_picture(name: str) -> str:
    """Return the address of the bot's own picture, or of the site's emblem if it has none."""
    path = f"art/{name.lower()}.svg"
    return static(path if finders.find(path) else "art/logo.svg")

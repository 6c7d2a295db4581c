"""The links to the rules, which `boards/_tabs.html` draws."""

from django.urls import reverse
from django.utils.translation import gettext as _

from games.boards.registry import ENTRIES
from games.rules.game import default_game


def rules_tabs() -> list[tuple[str, str]]:
    """The label and address of every game's rules, each followed by its other pages."""
    tabs = []
    for entry in ENTRIES:
        game = entry.rules
        tabs.append((_(entry.rules_label) % {"game": game.name}, rules_address(game.slug)))
        tabs += [(_(label), reverse(route)) for label, route in entry.more_pages]
    return tabs


def rules_address(slug: str) -> str:
    return reverse("rules", args=[] if slug == default_game() else [slug])

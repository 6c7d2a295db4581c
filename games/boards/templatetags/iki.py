"""IKI's display in templates."""

import re
from functools import lru_cache

from django import template
from django.template.base import Parser, Token
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.boards.iki.scene import Thing, classes, face_text
from games.boards.iki.text import Described
from games.boards.templatetags.iki_cards import iki_glyphs, iki_icon
from games.rules.iki.deck import Building, Card, Deal, Deck
from games.rules.iki.goods import NOTHING

register = template.Library()
INDENT = re.compile(r"\n\s+")


@register.filter
def iki_token(seat: int) -> SafeString:
    return iki_icon(f"token-{seat}")


@register.filter
def iki_offer(thing: Described) -> SafeString:
    """Its pictures, with a plus on what is given away, which could be taken for a price."""
    if isinstance(thing, Deal) and thing.pay == NOTHING and thing.take != NOTHING:
        return format_html('<span class="gift">{}</span>', iki_glyphs(thing))
    return iki_glyphs(thing)


@register.simple_tag
def iki_thing(thing: Thing) -> SafeString:
    """A button's attributes. A move that cannot be made is still sent, for the server to refuse."""
    if thing.move:
        action = format_html('form="act" name="move" value="{}"', thing.move)
    elif thing.readable:
        action = format_html('popovertarget="about-{}"', thing.id)
    else:
        action = SafeString('type="button"')
    return format_html(
        'id="{}" class="{}" {} aria-label="{}"{}',
        thing.id,
        f"{classes(thing=True, can=thing.can, cannot=thing.why)} {thing.marks}".strip(),
        action,
        f"{thing.label} {thing.why}".strip(),
        thing.why and format_html(' title="{}"', thing.why),
    )


@register.simple_tag
def iki_reader(thing: Thing, face: Card | Building) -> SafeString:
    """Opens a card in full while pressing the card itself would be a move."""
    return format_html(
        '<button id="read-{0}" class="read" popovertarget="about-{0}" aria-label="{1}"></button>',
        thing.id,
        _("Read the %s") % face.name,
    )


@register.filter
def iki_in_words(face: Card | Building, deck: Deck) -> str:
    return f"{face.name}. {face_text(face, deck)}"


@register.simple_tag
def iki_faces(deck: Deck) -> SafeString:
    """Every card in full, once a page: they are too large to send in every frame."""
    return _faces(deck, get_language())


@lru_cache(maxsize=8)
def _faces(deck: Deck, language: str) -> SafeString:
    return render_to_string("boards/iki/_faces.html", {"deck": deck})


@register.tag
def iki_compact(parser: Parser, token: Token) -> template.Node:
    """Drops indentation, which would be a fifth of every frame."""
    inside = parser.parse(("endiki_compact",))
    parser.delete_first_token()
    return Compact(inside)


class Compact(template.Node):
    def __init__(self, nodelist: template.NodeList) -> None:
        self.nodelist = nodelist

    def render(self, context: template.Context) -> str:
        return INDENT.sub("\n", self.nodelist.render(context))

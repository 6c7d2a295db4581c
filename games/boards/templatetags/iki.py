"""IKI's display in templates."""

from collections.abc import Hashable, Iterable

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.boards.iki.scene import Thing, classes
from games.boards.iki.text import Described, named_text
from games.boards.templatetags.iki_cards import iki_glyphs, iki_icon
from games.matches.templatetags.fragments import rendered
from games.rules.iki.deck import Building, Card, Deal, Deck
from games.rules.iki.goods import NOTHING

register = template.Library()


@register.simple_tag
def iki_each(name: str, **lists: Iterable[Hashable]) -> SafeString:
    """`{% iki_each "name" key=values %}` is a `{% fragment %}` for each value, but much cheaper.

    A list is rendered again whenever one of its items changes, and so at nearly every click.
    """
    ((key, values),) = lists.items()
    language = get_language() or ""
    return SafeString("".join(rendered(name, language, (key, value)) for value in values))


@register.filter
def iki_token(seat: int) -> SafeString:
    return iki_icon(f"token-{seat}")


@register.filter
def iki_offer(thing: Described) -> SafeString:
    """Its pictures, with a plus on what is given away, which could be taken for a price."""
    if isinstance(thing, Deal) and thing.pay == NOTHING and thing.take != NOTHING:
        return format_html('<span class="gift">{}</span>', iki_glyphs(thing))
    return iki_glyphs(thing)


@register.filter
def iki_thing(thing: Thing) -> SafeString:
    """A button's attributes. It makes its move if it can, and otherwise says what it is, or why."""
    move, why = thing.press
    if thing.readable and not thing.press.can:
        action = format_html('popovertarget="about-{}"', thing.id)
    elif move:
        action = format_html('form="act" name="move" value="{}"', move)
    else:
        action = SafeString('type="button"')
    return format_html(
        'id="{}" class="{}" {} aria-label="{}"',
        thing.id,
        f"{classes(thing=True, can=thing.press.can, cannot=why)} {thing.marks}".strip(),
        action,
        f"{thing.label} {why}".strip(),
    )


@register.simple_tag
def iki_reader(thing: Thing, name: str) -> str:
    """Opens a thing's panel while pressing the thing itself would be a move."""
    if not thing.press.can:
        return ""
    return format_html(
        '<button id="read-{0}" class="read" popovertarget="about-{0}" aria-label="{1}"></button>',
        thing.id,
        _("Read about: %s") % name,
    )


@register.filter
def iki_in_words(face: Card | Building, deck: Deck) -> str:
    return named_text(face, deck)

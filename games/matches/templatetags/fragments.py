"""Parts of a display that repeat from move to move and from match to match, rendered once."""

import re
from collections.abc import Hashable

from django import template
from django.conf import settings
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = template.Library()

# This stands on both sides of each fragment, and rendering.py cuts a frame into parts there.
BOUNDARY = "<!---->"
LINE_BREAK = re.compile(r"\n\s*")  # with the indentation after it


class Cache:
    """It is bounded by characters, because one fragment is a thousand times the size of another.

    When the newer half is full the older half is dropped, so whatever is in use stays. Threads need
    no lock, since the worst that a race can do is to have something rendered again.
    """

    KEY_SIZE = 500  # what a key is taken to hold

    def __init__(self, characters: int) -> None:
        self._half, self._size = characters // 2, 0
        self._newer: dict[Hashable, SafeString] = {}
        self._older: dict[Hashable, SafeString] = {}

    def get(self, key: Hashable) -> SafeString | None:
        html = self._newer.get(key)
        if html is None and (html := self._older.pop(key, None)) is not None:
            self.set(key, html)
        return html

    def set(self, key: Hashable, html: SafeString) -> None:
        self._newer[key] = html
        self._size += len(html) + self.KEY_SIZE
        if self._size > self._half:
            self._older, self._newer, self._size = self._newer, {}, 0


cache = Cache(characters=10_000_000)


def rendered(name: str, language: str | None, *values: tuple[str, Hashable]) -> SafeString:
    """The template sees nothing but these values, so they and the language are the whole key.

    `language` must be the active one. The viewer's time zone is not in the key, so a fragment never
    gets it: format a time before passing it in.
    """
    key = name, language, values
    if (html := cache.get(key)) is None:
        context = template.Context(dict(values), use_l10n=False)
        with timezone.override(None):
            text = template.Engine.get_default().get_template(name).render(context)
        html = SafeString(BOUNDARY + LINE_BREAK.sub(" ", text.strip()) + BOUNDARY)
        if not settings.DEBUG:  # where a template may be edited at any moment
            cache.set(key, html)
    return html


class Fragment(template.Node):
    def __init__(self, name: str, values: dict[str, FilterExpression]) -> None:
        self.name, self.values = name, values

    def render(self, context: template.Context) -> SafeString:
        values = [(key, value.resolve(context)) for key, value in self.values.items()]
        return rendered(self.name, get_language(), *values)


@register.tag
def fragment(parser: Parser, token: Token) -> Fragment:
    """`{% fragment "name" key=value %}` is `{% include "name" with key=value only %}`, remembered.

    Pass immutable values that compare by content: never a model, whose fields may change. Use it
    only where an HTML comment may stand, and so not inside a tag.
    """
    _, name, *bits = token.split_contents()
    return Fragment(name.strip('"'), token_kwargs(bits, parser))

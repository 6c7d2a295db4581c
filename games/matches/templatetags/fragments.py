"""Parts of a display that repeat from move to move and from match to match, rendered once."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.conf import settings
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

register = template.Library()


@lru_cache(maxsize=0 if settings.DEBUG else 20_000)
def rendered(name: str, language: str, *values: tuple[str, Hashable]) -> SafeString:
    """The template sees nothing but these values, so they and the language are the whole key."""
    context = template.Context(dict(values), use_l10n=False)
    return mark_safe(template.Engine.get_default().get_template(name).render(context).strip())


class Fragment(template.Node):
    def __init__(self, name: str, values: dict[str, FilterExpression]) -> None:
        self.name, self.values = name, values

    def render(self, context: template.Context) -> SafeString:
        values = [(key, value.resolve(context)) for key, value in self.values.items()]
        return rendered(self.name, get_language(), *values)


@register.tag
def fragment(parser: Parser, token: Token) -> Fragment:
    """`{% fragment "name" key=value %}` is `{% include "name" with key=value only %}`, remembered.

    Pass immutable values that compare by content: never a model, whose fields may change.
    """
    _, name, *bits = token.split_contents()
    return Fragment(name.strip('"'), token_kwargs(bits, parser))

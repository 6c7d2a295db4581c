"""The rules are plain Python, so their errors are translated here."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext

from games.rules.errors import RulesError, Term
from okiya_site.common.refusals import Invalid


@contextmanager
def by_the_rules() -> Iterator[None]:
    """Turn a game's own refusal into the player's language."""
    try:
        yield
    except RulesError as error:
        words = error.words
        terms = {name: gettext(word) for name, word in words.items() if isinstance(word, Term)}
        raise Invalid(gettext(error.template) % (words | terms)) from error

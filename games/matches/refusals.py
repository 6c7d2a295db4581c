"""Why the site will not do what a player asks. `str()` is the sentence to show them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext

from games.rules.errors import RulesError


class Refusal(Exception):
    pass


class NotYours(Refusal):
    """This player may not do that."""


class TooLate(Refusal):
    """Things have moved on since the player looked."""


class TooFast(Refusal):
    """A rate limit."""


class Invalid(Refusal):
    """Malformed, or against the rules."""


@contextmanager
def by_the_rules() -> Iterator[None]:
    """Turn a game's own refusal into the player's language."""
    try:
        yield
    except RulesError as error:
        words = {name: word and gettext(word) for name, word in error.words.items()}
        raise Invalid(gettext(error.template) % words) from error

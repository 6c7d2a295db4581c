"""Why the site will not do what a player asks. `str()` is the sentence to show them."""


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

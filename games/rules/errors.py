"""Why the rules refuse something, in words that the site can translate."""


def gettext_noop(message: str) -> str:
    """Mark a sentence for `makemessages`. The site translates it when it is shown."""
    return message


class Term(str):
    """A marked word in a blank. Any other blank may be a player's text, and is not translated."""


class RulesError(ValueError):
    """`template` is a marked sentence, and `words` fill its blanks."""

    def __init__(self, template: str, /, **words: str) -> None:
        super().__init__(template % words if words else template)
        self.template = template
        self.words = words


class Malformed(RulesError):
    """The text is not a move, position or option at all."""


class IllegalMove(RulesError):
    """The move is well formed, but may not be played here."""

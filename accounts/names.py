"""Which names a player may have, and how a name or an address is read when it is typed."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_LENGTH = 20
# Not the joiners U+200C and U+200D, which some scripts need.
UNSEEN = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def clean(typed: str) -> str:
    """The name without the spaces round it, or the @ that people know from other sites."""
    return _visible(typed).removeprefix("@").strip()


def split(typed: str) -> list[str]:
    """The names in a list that has commas or spaces between them."""
    words = _visible(typed).replace(",", " ").split()
    return [name for word in words if (name := clean(word))]


def clean_address(typed: str) -> str:
    """The address in lower case, also out of `Name <address>` or a `mailto:` link."""
    text = _visible(typed).lower()
    if bracketed := re.fullmatch(r"[^<>]*<([^<>]+)>", text):
        text = bracketed[1].strip()
    return text.removeprefix("mailto:")


def clean_real(typed: str) -> str:
    """A real name on one line, without the unseen marks that could reverse the text around it."""
    return " ".join(UNSEEN.sub("", typed).split())


def is_readable(text: str) -> bool:
    return not any(c == "\ufffd" or unicodedata.category(c) in ("Cc", "Cs") for c in text)


def _visible(typed: str) -> str:
    """Pasted text has invisible marks round it, and some keyboards type full-width letters."""
    text = unicodedata.normalize("NFKC", typed)
    unseen = "".join({c for c in text if c.isspace() or unicodedata.category(c) == "Cf"})
    return text.strip(unseen) or text.strip()  # marks alone are refused as such


def validate_name(name: str) -> None:
    # Plain ASCII leaves no room for invisible characters or look-alikes from other scripts.
    if not re.fullmatch(r"[A-Za-z0-9_-]+", name):
        raise ValidationError(
            _("Use only the letters A to Z, digits, - and _, with no accents or spaces."),
            code="characters",
        )
    if len(name) < 2 or not name[0].isalnum():
        raise ValidationError(
            _("A name has at least two characters, and begins with a letter or digit."),
            code="shape",
        )

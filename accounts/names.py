"""Which names a player may have."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_LENGTH = 20


def validate_name(name: str) -> None:
    # Plain ASCII leaves no room for invisible characters or look-alikes from other scripts.
    if not re.fullmatch(r"[A-Za-z0-9_-]+", name):
        raise ValidationError(
            _("Use only A to Z, digits, - and _, so that no name can pass for another."),
            code="characters",
        )
    if len(name) < 2 or not name[0].isalnum():
        raise ValidationError(
            _("A name has at least two characters, and begins with a letter or digit."),
            code="shape",
        )

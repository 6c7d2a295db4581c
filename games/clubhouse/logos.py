"""Changing the club's logo. `seen` is the fingerprint of the one that the admin's page showed."""

import hashlib

from django.db import transaction
from django.utils.translation import gettext as _
from PIL.Image import Image

from accounts.models import Club, User
from games.clubhouse import pictures
from games.clubhouse.models import Picture
from games.moderation import powers
from games.moderation.services import log
from okiya_site.common.refusals import TooLate


def replace(*, by: User, logo: Image, seen: str | None = None) -> None:
    forms = pictures.forms_of(logo)  # before the transaction, for which moves would wait
    fingerprint = hashlib.sha256(b"".join(forms.values())).hexdigest()[:16]
    with transaction.atomic():
        if _change(by, fingerprint, seen):
            Picture.objects.bulk_create(
                Picture(name=name, fingerprint=fingerprint, png=png) for name, png in forms.items()
            )
            log.record(log.Kind.LOGO, by=by, reason="")


@transaction.atomic
def remove(*, by: User, seen: str | None = None) -> None:
    if _change(by, "", seen):
        log.record(log.Kind.REMOVE_LOGO, by=by, reason="")


def _change(by: User, fingerprint: str, seen: str | None) -> bool:
    """False if that is the logo already."""
    powers.require(powers.administers(by))
    club = Club.locked()
    if club.logo == fingerprint:
        return False
    if seen not in (None, club.logo):
        raise TooLate(_("The logo was changed after you opened the page. Check it, and try again."))
    club.logo = fingerprint
    club.save(update_fields=["logo"])
    Picture.objects.all().delete()
    return True

"""What concerns the whole site: the pause, the banner and the settings."""

from collections.abc import Iterable

from django.contrib.admin.utils import label_for_field
from django.db import transaction
from django.template.defaultfilters import yesno
from django.utils.functional import lazy
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.models import Club, User
from games.competitions import interruptions
from games.matches.tasks import sweep_vacations
from games.moderation import powers
from games.moderation.services import log
from okiya_site.common.after_commit import enqueue
from okiya_site.common.refusals import TooLate


@transaction.atomic
def pause(*, by: User, reason: str) -> None:
    if not _change(by, correspondence_paused=True):
        raise TooLate(_("Correspondence is paused already."))
    log.record(log.Kind.PAUSE, by=by, reason=reason)
    interruptions.note_pause()
    enqueue(sweep_vacations.s())


@transaction.atomic
def resume(*, by: User, reason: str) -> None:
    if not _change(by, correspondence_paused=False):
        raise TooLate(_("Correspondence is not paused."))
    log.record(log.Kind.RESUME, by=by, reason=reason)
    interruptions.note_resumption()
    enqueue(sweep_vacations.s())


@transaction.atomic
def post_banner(*, by: User, reason: str, banner: str, seen: int | None = None) -> None:
    if not _change(by, banner=banner):
        raise TooLate(_("That banner is showing already."))
    log.check_nothing_since(seen, log.ABOUT_THE_BANNER)
    log.record(log.Kind.POST_BANNER, by=by, reason=reason, detail=banner)


@transaction.atomic
def remove_banner(*, by: User, reason: str, seen: int | None = None) -> None:
    if not _change(by, banner=""):
        raise TooLate(_("There is no banner."))
    log.check_nothing_since(seen, log.ABOUT_THE_BANNER)
    log.record(log.Kind.REMOVE_BANNER, by=by, reason=reason)


@transaction.atomic
def configure(*, by: User, reason: str, **settings: str | bool) -> None:
    """`settings` are the fields of `Club` that are to change."""
    powers.require(powers.administers(by))
    if not (settings and _change(by, **settings)):
        raise TooLate(_("You did not change anything."))
    detail = lazy(_described, str)(Club.get(), settings)
    log.record(log.Kind.SETTINGS, by=by, reason=reason, detail=detail)


def _described(site: Club, changed: Iterable[str]) -> str:
    values = {
        "language": site.get_language_display(),
        "sign_up": site.get_sign_up_display(),
        "private": yesno(site.private),
        "organisers": site.get_organisers_display(),
    }
    return " · ".join(
        _("%(setting)s: %(value)s")
        % {
            "setting": label_for_field(name, Club),
            "value": values.get(name) or Truncator(getattr(site, name)).chars(60) or "–",
        }
        for name in changed
    )


def _change(by: User, **fields: object) -> bool:
    """Writes only these columns, so that admins do not undo each other. False if they were so."""
    powers.require(powers.moderates(by))
    Club.objects.get_or_create(pk=1)
    return bool(Club.objects.exclude(**fields).update(**fields))

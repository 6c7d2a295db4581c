from typing import Any

from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from accounts.notifications import notices
from games.moderation.models import Action
from okiya_site.common.refusals import Invalid, TooLate

Kind = Action.Kind
ABOUT_THE_BANNER = Q(kind__in=[Kind.POST_BANNER, Kind.REMOVE_BANNER])
# These are aimed at no player, and explain themselves.
NEED_NO_REASON = {Kind.SETTINGS, Kind.LOGO, Kind.REMOVE_LOGO, Kind.ANNOUNCE}


def record(
    kind: Kind, *, by: User | None, reason: StrOrPromise, detail: StrOrPromise = "", **subject: Any
) -> None:
    """Call in the action's transaction, so that nothing is done without a reason on record.

    A reason or detail that the site words must be lazy, so that each moderator can read it.
    """
    if not reason.strip() and kind not in NEED_NO_REASON:
        raise Invalid(_("Give a reason."))
    texts = notices.stored({"reason": reason, "detail": detail})
    translations = {field: text for field, text in texts.items() if isinstance(text, dict)}
    english = {field: text[settings.LANGUAGE_CODE] for field, text in translations.items()}
    Action.objects.create(kind=kind, by=by, translations=translations, **texts | english, **subject)


def check_nothing_since(seen: int | None, about: Q) -> None:
    """`seen` is the latest entry that the moderator's page knew of, so that two do not both act.

    Call it under the lock of whatever is acted on.
    """
    if seen is not None and Action.objects.filter(about, pk__gt=seen).exists():
        raise TooLate(_("Nothing was done. If it is still needed, press the button again."))

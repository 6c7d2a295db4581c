from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.moderation.models import Action
from okiya_site.common.refusals import Invalid, TooLate

Kind = Action.Kind
ABOUT_THE_BANNER = Q(kind__in=[Kind.POST_BANNER, Kind.REMOVE_BANNER])
NEED_NO_REASON = {Kind.SETTINGS}  # they are aimed at nobody, and their detail says it all


def record(kind: Kind, *, by: User | None, reason: str, **subject: Any) -> None:
    """Call in the action's transaction, so that nothing is done without a reason on record."""
    if not reason.strip() and kind not in NEED_NO_REASON:
        raise Invalid(_("Give a reason."))
    Action.objects.create(kind=kind, by=by, reason=reason, **subject)


def check_nothing_since(seen: int | None, about: Q) -> None:
    """`seen` is the latest entry that the moderator's page knew of, so that two do not both act.

    Call it under the lock of whatever is acted on.
    """
    if seen is not None and Action.objects.filter(about, pk__gt=seen).exists():
        raise TooLate(_("Nothing was done. If it is still needed, press the button again."))

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.matches.refusals import Invalid
from games.moderation.models import Action

Kind = Action.Kind


def record(kind: Kind, *, by: User | None, reason: str, **subject: Any) -> None:
    """Call in the action's transaction, so that nothing is done without a reason on record."""
    if not reason.strip():
        raise Invalid(_("Give a reason."))
    Action.objects.create(kind=kind, by=by, reason=reason, **subject)

"""The browsers in which a player is logged in."""

from collections.abc import Sequence
from typing import Any

from allauth.usersessions.adapter import DefaultUserSessionsAdapter
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.notifications import nudges

# The first mark found wins, since each also claims to be some of those below it.
BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser/": "Samsung Internet",
    "Firefox/": "Firefox",
    "FxiOS/": "Firefox",
    "Chrome/": "Chrome",
    "CriOS/": "Chrome",
    "Safari/": "Safari",
}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def name(user_agent: str) -> str:
    browser, system = (
        next((word for mark, word in marks.items() if mark in user_agent), "")
        for marks in (BROWSERS, SYSTEMS)
    )
    if browser and system:
        return _("%(browser)s on %(system)s") % {"browser": browser, "system": system}
    return browser or system or _("Unknown device")


class Adapter(DefaultUserSessionsAdapter):  # type: ignore[misc]
    @transaction.atomic
    def end_sessions(self, sessions: Sequence[Any]) -> None:
        super().end_sessions(sessions)
        for user_id in {session.user_id for session in sessions}:
            nudges.recheck_sessions(user_id)

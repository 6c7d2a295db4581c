"""Who a session is logged in as, also on a socket that outlives its request, and ending them."""

from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db.models import BigIntegerField, CharField, DateTimeField, Exists, F
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from accounts.notifications import nudges
from okiya_site.common.statements import Slot, Statement

LOGGED_IN_AT, FRESH_SECONDS = "logged_in_at", 300

_SECRETS_IF_OPEN = Statement(
    lambda: User.objects.filter(
        Exists(
            Session.objects.filter(
                pk=Slot("key", CharField()), expire_date__gt=Slot("now", DateTimeField())
            )
        ),
        pk=Slot("id", BigIntegerField()),
        is_active=True,
    ).values_list("password", "sessions_ended")
)


class SignedOut(Exception):
    pass


def note_login(request: HttpRequest, **signal: object) -> None:
    request.session[LOGGED_IN_AT] = timezone.now().timestamp()


def is_fresh(session: SessionBase) -> bool:
    """Whether it began so lately that its password need not be asked for again."""
    return bool(timezone.now().timestamp() - session.get(LOGGED_IN_AT, 0) < FRESH_SECONDS)


def end_all(user: User) -> None:
    """Log this player out everywhere, for good."""
    User.objects.filter(pk=user.pk).update(sessions_ended=F("sessions_ended") + 1)
    user.refresh_from_db(fields=["sessions_ended"])
    nudges.recheck_sessions(user.pk)


def ended_by_suspension(session: SessionBase) -> User | None:
    """The suspended player whose session this was, if nothing else had ended it before."""
    suspended = User.objects.filter(is_active=False, deleted_at=None)
    if not (user := suspended.filter(pk=session[auth.SESSION_KEY]).first()):
        return None
    until_then = user.session_hash_at(max(0, user.sessions_ended - 1))
    return user if session.get(auth.HASH_SESSION_KEY) == until_then else None


def user_of_session(key: str | None) -> User | None:
    """Who this session is logged in as now, by Django's own test."""
    if not key:
        return None
    session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    # Django would delete a session with an old password's hash. The request that is changing
    # the password may be about to renew this very one.
    session.flush = session.cycle_key = lambda: None
    request = HttpRequest()
    request.session = session
    user = auth.get_user(request)
    return user if isinstance(user, User) else None


class SocketSession:
    def __init__(self, key: str | None) -> None:
        user = user_of_session(key)
        self._key, self._secrets = key, user and (user.password, user.sessions_ended)
        self.user_id = user.pk if user else None
        self.is_member = bool(user and not user.is_guest)

    def holds(self) -> bool:
        """Whether it is as it was on connecting. One query, unless something has changed."""
        if not self.user_id:
            return True
        found = _SECRETS_IF_OPEN.rows(key=self._key, id=self.user_id, now=timezone.now())
        if found == [self._secrets]:
            return True
        user = user_of_session(self._key)
        if not user or user.pk != self.user_id:
            return False
        self._secrets = user.password, user.sessions_ended
        return True

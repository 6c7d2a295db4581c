"""Who is on a socket, which outlives the request that logged them in."""

from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db.models import BigIntegerField, CharField, DateTimeField, Exists
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from relay.statements import Slot, Statement

_PASSWORD_IF_OPEN = Statement(
    lambda: User.objects.filter(
        Exists(
            Session.objects.filter(
                pk=Slot("key", CharField()), expire_date__gt=Slot("now", DateTimeField())
            )
        ),
        pk=Slot("id", BigIntegerField()),
        is_active=True,
    ).values_list("password")
)


class SignedOut(Exception):
    pass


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
        self._key, self._password = key, user and user.password
        self.user_id = user.pk if user else None

    def holds(self) -> bool:
        """Whether it is as it was on connecting. One query, unless something has changed."""
        if not self.user_id:
            return True
        found = _PASSWORD_IF_OPEN.rows(key=self._key, id=self.user_id, now=timezone.now())
        if found == [(self._password,)]:
            return True
        user = user_of_session(self._key)
        if not user or user.pk != self.user_id:
            return False
        self._password = user.password
        return True

"""Django's sessions in the database, read by SQL that is built once, since every request does."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import CharField, DateTimeField
from django.utils import timezone

from okiya_site.common.statements import Slot, Statement

_DATA = Statement(
    lambda: Session.objects.filter(
        pk=Slot("key", CharField()), expire_date__gt=Slot("now", DateTimeField())
    ).values_list("session_data")
)


class SessionStore(db.SessionStore):
    """Stored sessions are signed with this class's name, so it must stay the same as Django's."""

    def load(self) -> dict[str, Any]:
        if rows := _DATA.rows(key=self.session_key, now=timezone.now()):
            return self.decode(rows[0][0])
        return super().load()  # which also forgets the key

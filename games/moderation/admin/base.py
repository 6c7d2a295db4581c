from datetime import datetime
from typing import cast

from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import date_format

from accounts.models import User
from games.moderation import powers


def actor(request: HttpRequest) -> User:
    """The admin lets nobody in who has not logged in."""
    return cast(User, request.user)


def is_row_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 19


def short_date(moment: datetime) -> str:
    """For a list with many columns."""
    return date_format(timezone.localdate(moment), "SHORT_DATE_FORMAT")


class ForModerators:
    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return powers.moderates(actor(request))


class ReadOnly(ForModerators):
    """For pages and inlines of records that only services may write."""

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

"""The members as a CSV file, which the import can read back."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.moderation import activity
from okiya_site.common.personal_data import each
from okiya_site.common.spreadsheets import as_text, csv_lines


def members_csv(members: QuerySet[User]) -> Iterator[str]:
    """The language and time zone are those of now, though the rows are read as they are sent."""
    zone = timezone.get_current_timezone()
    headings = [_("Username"), _("Real name"), _("E-mail"), _("Member since"), _("Last active")]
    statuses = _("Suspended"), _("Superuser"), _("Moderator"), _("Member")

    def row(member: Any) -> list[str]:
        texts = map(as_text, (member.username, member.real_name, member.email))
        # In the one form that every spreadsheet reads as the same date.
        days = (
            str(timezone.localdate(at, zone)) for at in (member.date_joined, member.last_active)
        )
        holds = not member.is_active, member.is_superuser, member.is_staff, True
        return [*texts, *days, statuses[holds.index(True)]]

    rows = map(row, each(activity.with_last_active(members), by="username"))
    return csv_lines(chain([[*headings, _("Status")]], rows))

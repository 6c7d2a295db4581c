"""What moderation stores about a player."""

import re

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, Q, QuerySet

from accounts.models import User
from accounts.personal import name_once_deleted
from games.matches.models import Match
from games.moderation.models import Action, Report
from games.moderation.services import access
from okiya_site.common.personal_data import Json, each, pick, pick_each

# Those whose reason is written for the player. The rest of the log is the moderators' own.
SANCTIONS = ["warn", "mute", "suspend", "rename", "remove_entrant"]
REPORT = "match reason text created_at closed_at"


def export(player: User) -> Json:
    reports = Report.objects.filter(reporter=player).select_related("player")
    sanctions = Action.objects.filter(player=player, kind__in=SANCTIONS)
    return {
        "reports": (
            pick(report, REPORT) | {"about": report.player.username} for report in each(reports)
        ),
        "sanctions": pick_each(sanctions, "kind reason until created_at"),
    }


def erase(player: User) -> None:
    """A name can be an ordinary word, so it is replaced only in records that concern them."""
    known_as = {player.username, player.real_name, *access.former_names(player)} - {""}
    names = sorted(known_as, key=len, reverse=True)  # one may begin with another
    mention = re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, names))})(?![\w-])", re.IGNORECASE)
    new_name = name_once_deleted(player)

    def replace(rows: QuerySet[Model], *fields: str, **also: object) -> None:
        for row in rows:
            texts = {field: getattr(row, field) for field in fields}
            if any(map(mention.search, texts.values())):
                cleaned = {field: mention.sub(new_name, text) for field, text in texts.items()}
                rows.filter(pk=row.pk).update(**cleaned, **also)

    made = Report.objects.filter(reporter=player)
    made.update(text="")
    concerning = Q(player=player) | Q(by=player) | Q(match__in=Match.objects.of(player.pk))
    reported = Q(kind=Action.Kind.CLOSE_REPORT, player__in=made.values("player"))
    replace(Action.objects.filter(concerning | reported), "reason", "detail", translations={})
    replace(Report.objects.filter(player=player), "text", "note")
    replace(made, "note")
    users = ContentType.objects.get_for_model(User)
    edits = LogEntry.objects.filter(content_type=users, object_id=str(player.pk))
    edits.update(object_repr=new_name)

from typing import Any

from django import template

from accounts import social
from accounts.models import Club, User
from accounts.requests import PlayerRequest
from games.competitions.services import games_without_a_league
from games.matches.models import Match
from games.moderation import overview, powers
from games.moderation.admin.club import club_buttons
from okiya_site.common import counting

register = template.Library()


@register.inclusion_tag("admin/moderation/_overview.html")
def site_overview(request: PlayerRequest) -> dict[str, Any]:
    if not powers.moderates(request.user):
        return {}
    return {
        "user": request.user,
        "club": Club.get(),
        "members": counting.roughly("members", User.objects.members()),
        "online": social.count_online(),
        "playing": Match.objects.playing().count(),
        "open_reports": powers.reports_for(request.user).filter(closed_at=None).count(),
        "days": overview.matches_a_day(),
        "parts": overview.parts(),
        "outbox": overview.troubled_outbox(),
        "push_troubles": overview.push_troubles(),
        "buttons": club_buttons(request),
        "ready_seasons": games_without_a_league(),
        "log": powers.log_for(request.user)[:5],
    }

"""A frame is the table rendered for one viewpoint, ready to send to a page."""

from typing import TypedDict

from django.utils import timezone

from games.matches.models import Match
from games.matches.rendering import Parts, Table


class Frame(TypedDict):
    type: str
    revision: int
    html: str


def render(match: Match, viewer_id: int | None, shared: Parts | None = None) -> Frame:
    table = Table(match, viewer_id, shared=shared)
    with timezone.override(table.seat.player.zone if table.seat else None):
        return {"type": "frame", "revision": match.revision, "html": table.render()}

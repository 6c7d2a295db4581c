"""A frame is the display rendered for one viewpoint, ready to send to a page."""

from typing import TypedDict

from django.utils import timezone

from games.matches.models import Match
from games.matches.rendering import Display, Parts


class Frame(TypedDict):
    type: str
    revision: int
    html: str


def render(match: Match, viewer_id: int | None, shared: Parts | None = None) -> Frame:
    display = Display(match, viewer_id, shared=shared)
    with timezone.override(display.seat.player.zone if display.seat else None):
        return {"type": "frame", "revision": match.revision, "html": display.render()}

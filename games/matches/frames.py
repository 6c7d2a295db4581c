"""A frame is the table rendered for one viewpoint, ready to send to a page.

A broadcast says only that a match has changed. Each process then renders each viewpoint that it
is serving once, however many sockets share it.
"""

import asyncio
from typing import Self, TypedDict
from weakref import WeakValueDictionary

from django.utils import timezone

from games.matches.models import Match
from games.matches.table import Table
from relay.threads import in_thread


class Frame(TypedDict):
    type: str
    revision: int
    html: str


def settled(match_id: int) -> Match:
    """The match and its seats as of one revision, without taking its lock."""
    while True:
        match = Match.objects.with_seats().get(pk=match_id)
        if revision_of(match_id) == match.revision:
            return match


def revision_of(match_id: int) -> int:
    return Match.objects.values_list("revision", flat=True).get(pk=match_id)


def render(match_id: int, viewer_id: int | None) -> Frame:
    match = settled(match_id)
    table = Table(match, viewer_id)
    with timezone.override(table.seat.player.zone if table.seat else None):
        return {"type": "frame", "revision": match.revision, "html": table.render()}


class Viewpoint:
    """One player's view of a match, or that of all its spectators. It lives as their sockets do."""

    _open: WeakValueDictionary[tuple[int, int | None], Self] = WeakValueDictionary()

    def __init__(self, match_id: int, player_id: int | None) -> None:
        self._match_id, self._player_id = match_id, player_id
        self._latest: Frame | None = None
        self._rendering = asyncio.Lock()

    @classmethod
    def shared(cls, match_id: int, player_id: int | None) -> Self:
        return cls._open.setdefault((match_id, player_id), cls(match_id, player_id))

    async def frame(self, at_least: int) -> Frame:
        async with self._rendering:
            if not self._latest or self._latest["revision"] < at_least:
                self._latest = await in_thread(render, self._match_id, self._player_id)
            return self._latest

"""Calls that are answered once there is something to do."""

from functools import partial
from typing import Annotated

from ninja import Query, Router
from pydantic import BaseModel, Field

from accounts import news
from games.api import callers, replies
from games.api.callers import AsyncBearer, Call
from games.api.errors import or_error
from games.api.models import Token
from games.api.waiting import Look, until_enough
from games.lobby.models import Challenge
from games.matches import door, frames
from games.matches.models import Match

USUAL_SECONDS = 25
LISTED = 200
Seconds = Annotated[float, Field(ge=0, le=50)]  # proxies often give up at 60

router = Router(tags=["Waiting"], auth=AsyncBearer())


class Work(BaseModel):
    matches: list[replies.Summary] = Field(description="Where you are to move, most urgent first")
    challenges: list[replies.Challenge] = Field(description="Those that you have not answered")


@router.get("/matches/{int:id}/wait", response=or_error(replies.Match))
async def wait_for_turn(
    request: Call, id: int, version: int | None = None, timeout: Query[Seconds] = USUAL_SECONDS
) -> replies.Match:
    """The match, once you are to move, it is over, or `timeout` seconds have passed.

    With `version`, it comes once the match has any other version instead, which suits a spectator.
    """
    return await until_enough(partial(_at_match, request.auth, id, version), timeout)


@router.get("/me/wait", response=or_error(Work))
async def wait_for_work(request: Call, timeout: Query[Seconds] = USUAL_SECONDS) -> Work:
    """Answers once you are to move in any match, or are challenged, or after `timeout` seconds."""
    return await until_enough(partial(_for_work, request.auth), timeout)


def _at_match(token: Token, match_id: int, version: int | None) -> Look[replies.Match]:
    callers.still_here(token)
    match = frames.settled(match_id)
    due = match.waiting_for_id == token.player_id if version is None else match.version != version
    reply = replies.Match.seen_by(match, token.player_id)
    return Look(reply, due or not match.is_playing, {door.group(match_id)})


def _for_work(token: Token) -> Look[Work]:
    callers.still_here(token)
    running = Match.objects.being_played_by(token.player_id)
    matches = running.filter(waiting_for=token.player_id).defer("setup", "state").with_seats()
    challenges = Challenge.objects.waiting().involving(token.player_id, accepted=False)
    work = Work(
        matches=[replies.Summary.of(match) for match in matches.by_deadline()],
        challenges=[
            replies.Challenge.of(challenge)
            for challenge in challenges.with_places().order_by("created_at")[:LISTED]
        ],
    )
    # The player's own group hears of everything but the moves of a live match.
    live = running.live().values_list("pk", flat=True)
    groups = {news.group(token.player_id), *map(door.group, live)}
    return Look(work, bool(work.matches or work.challenges), groups)

"""Calls that are answered once there is something to do."""

from functools import partial

from ninja import Query, Router
from pydantic import BaseModel, Field

from accounts.notifications import nudges
from games.api import callers, replies
from games.api.callers import Bearer, Call
from games.api.calls import challenges
from games.api.errors import or_error
from games.api.models import Token
from games.api.waiting import Look, until_enough
from games.lobby.models import Status
from games.matches import services, storage
from games.matches.models import Match

router = Router(tags=["Waiting"], auth=Bearer(is_async=True))


class Patience(BaseModel):
    timeout: float = Field(25, ge=0, le=50, description="Seconds")  # proxies often give up at 60


class Work(BaseModel):
    matches: list[replies.Summary] = Field(description="Where you are to move, most urgent first")
    challenges: list[replies.Challenge] = Field(description="Those that you have not answered")


@router.get("/matches/{int:id}/wait", response=or_error(replies.Match))
async def wait_for_turn(
    request: Call, id: int, patience: Query[Patience], version: int | None = None
) -> replies.Match:
    """The match, once you are to move, it is over, or `timeout` seconds have passed.

    With `version`, it comes once the match has any other version instead, which suits a spectator.
    """
    return await until_enough(partial(_at_match, request.auth, id, version), patience.timeout)


@router.get("/challenges/{id}/wait", response=or_error(replies.Challenge))
async def wait_for_answer(request: Call, id: str, patience: Query[Patience]) -> replies.Challenge:
    """The challenge, once it has started or is closed, or after `timeout` seconds."""
    return await until_enough(partial(_at_challenge, request.auth, id), patience.timeout)


@router.get("/me/wait", response=or_error(Work))
async def wait_for_work(request: Call, patience: Query[Patience]) -> Work:
    """Answers once you are to move in any match, or are challenged, or after `timeout` seconds."""
    return await until_enough(partial(_for_work, request.auth), patience.timeout)


def _at_match(token: Token, match_id: int, version: int | None) -> Look[replies.Match]:
    callers.still_here(token)
    callers.sees(token, match_id)
    match = storage.settled(match_id)
    due = match.waiting_for_id == token.player_id if version is None else match.version != version
    reply = replies.Match.seen_by(match, token.player_id)
    return Look(reply, due or not match.is_playing, {services.group(match_id)})


def _at_challenge(token: Token, code: str) -> Look[replies.Challenge]:
    callers.still_here(token)
    challenge = challenges.find(token, code)
    return Look(challenge, challenge.status != Status.WAITING, {nudges.group(token.player_id)})


def _for_work(token: Token) -> Look[Work]:
    callers.still_here(token)
    callers.sees(token)
    running = Match.objects.being_played_by(token.player_id)
    matches = running.filter(waiting_for=token.player_id).defer("setup", "state").with_seats()
    work = Work(
        matches=[replies.Summary.of(match) for match in matches.by_deadline()],
        challenges=challenges.waiting_with(token.player_id, accepted=False),
    )
    # The player's own group hears of everything but the moves of a live match.
    live = running.live().values_list("pk", flat=True)
    groups = {nudges.group(token.player_id), *map(services.group, live)}
    return Look(work, bool(work.matches or work.challenges), groups)

"""A player's matches, streamed. Between batches no database connection is held."""

from collections.abc import AsyncIterator
from datetime import datetime
from typing import Self

from django.http import StreamingHttpResponse
from ninja import Query, Router
from pydantic import BaseModel, Field

from accounts.models import User
from games.api import callers, replies
from games.api.callers import Bearer, Call
from games.api.errors import or_error
from games.api.models import Token
from games.boards.registry import entry_of
from games.matches.models import Match, Seat
from okiya_site.common.threads import aside, in_thread

BATCH = 20
NDJSON = "application/x-ndjson"

router = Router(tags=["Players"], auth=Bearer(is_async=True))


class Resuming(BaseModel):
    before: int | None = Field(None, ge=0, lt=2**63)


class Move(BaseModel):
    seat: int | None = Field(description="Null for a new deal")
    move: str
    played_at: datetime


class Record(replies.Summary):
    setup: replies.Setup | None = Field(description="Null while any of it is secret")
    moves: list[Move]

    @classmethod
    def in_full(cls, match: Match) -> Self:
        game = match.terms.rules
        setup = game.load(match.setup)
        secret = match.is_playing and game.seen_by(setup, None) != setup
        # Moves are read after their match, and so may have run ahead of it.
        moves = list(match.moves.all())[: match.steps]
        return cls.of(
            match,
            setup=None if secret else entry_of(game.slug).setup_schema.of(setup),
            moves=[Move(seat=m.seat, move=m.text, played_at=m.played_at) for m in moves],
        )


@router.get(
    "/players/{name}/matches",
    response=or_error(Record),
    openapi_extra={"responses": {200: {"content": {NDJSON: {}}}}},
)
async def export_matches(
    request: Call, name: str, resuming: Query[Resuming]
) -> StreamingHttpResponse:
    """Every match, newest first, as one JSON object a line. `before` resumes below that id."""
    player = await in_thread(User.objects.named(name).get)
    # Django would gzip each batch by itself, and some clients stop reading after the first.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    lines = _lines(request.auth, player, resuming.before)
    return StreamingHttpResponse(lines, NDJSON, headers=headers)


async def _lines(token: Token, player: User, before: int | None) -> AsyncIterator[str]:
    while records := await aside(_batch, token, player, before):
        yield "".join(f"{record.model_dump_json()}\n" for record in records)
        before = records[-1].id


def _batch(token: Token, player: User, before: int | None) -> list[Record]:
    callers.still_here(token)
    seats = Seat.objects.filter(player=player).order_by("-match_id")
    if before is not None:
        seats = seats.filter(match__lt=before)
    ids = list(seats.values_list("match", flat=True)[:BATCH])
    matches = Match.objects.filter(pk__in=ids).defer("state").with_seats().prefetch_related("moves")
    return [Record.in_full(match) for match in matches.order_by("-pk")]

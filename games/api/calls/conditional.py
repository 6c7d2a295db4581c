from typing import Annotated, Self

from ninja import Router
from pydantic import BaseModel, Field, StrictInt

from games.api.bodies import Word
from games.api.callers import Call
from games.api.errors import or_error
from games.matches import services, storage
from games.matches.conditional import editing
from games.matches.conditional.display import Saved
from games.matches.conditional.lines import MAX_LINES, MAX_MOVES

router = Router(tags=["Matches"])


class NewConditionalMoves(BaseModel):
    version: StrictInt = Field(description="Of the match that the lines start from")
    lines: list[Annotated[list[Word], Field(max_length=MAX_MOVES)]] = Field(
        max_length=MAX_LINES,
        description="Each has the next moves of both players, and ends with your reply",
        examples=[[["b3", "c3", "d1", "c1"], ["d4", "a1"]]],
    )


class ConditionalMoves(BaseModel):
    version: int
    lines: list[list[str]]
    played: list[str] = Field(
        description="Since your own last move: each move that was answered, and then your reply"
    )

    @classmethod
    def of(cls, match_id: int, player_id: int) -> Self:
        saved = Saved(services.own_seat(storage.settled(match_id), player_id))
        played = [move.text for move in saved.played]
        return cls(version=saved.match.version, lines=saved.lines, played=played)


@router.get("/{int:id}/conditional-moves", response=or_error(ConditionalMoves))
def get_conditional_moves(request: Call, id: int) -> ConditionalMoves:
    """Your own saved lines, which nobody else can read."""
    return ConditionalMoves.of(id, request.auth.player_id)


@router.post("/{int:id}/conditional-moves", response=or_error(ConditionalMoves))
def set_conditional_moves(request: Call, id: int, body: NewConditionalMoves) -> ConditionalMoves:
    """Replace all your lines in a correspondence match of Okiya. An empty list removes them."""
    player_id = request.auth.player_id
    editing.replace_all(match_id=id, player_id=player_id, version=body.version, new=body.lines)
    return ConditionalMoves.of(id, player_id)

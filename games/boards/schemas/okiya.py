from typing import Self

from pydantic import BaseModel, Field

from games.rules.okiya.garden import CELL_NAMES
from games.rules.okiya.position import deal_text
from games.rules.okiya.series import Format, Series


class OkiyaSetup(BaseModel):
    deal: str = Field(description="The tile on each cell, as sixteen hexadecimal digits")
    opener: int = Field(description="The seat that moves first")

    @classmethod
    def of(cls, series: Series) -> Self:
        return cls(deal=deal_text(series.current.position.deal), opener=series.current.opener)


class OkiyaFirstGame(BaseModel):
    """How the first game of a pair ended, which is what the second has to beat."""

    position: str = Field(description="Its deal and moves")
    winner: int | None = Field(description="A seat, or null after a draw")
    tiles_left: int = Field(description="At one win each, the win that left more takes the match")

    @classmethod
    def of(cls, series: Series) -> Self | None:
        if series.format is not Format.PAIR or len(series.duels) == 1:
            return None
        first = series.duels[0]
        game = first.position
        return cls(position=str(game), winner=first.winner, tiles_left=game.tiles_left)


class OkiyaState(OkiyaSetup):
    """The current game, or the last one once the match is over."""

    moves: list[str]
    position: str = Field(description="The deal and the moves, as `okiya solve` reads them")
    game_number: int
    first_game: OkiyaFirstGame | None = Field(description="Null until a pair's second game")

    @classmethod
    def of(cls, series: Series) -> Self:
        position = series.current.position
        return cls(
            deal=deal_text(position.deal),
            opener=series.current.opener,
            moves=[CELL_NAMES[cell] for cell in position.moves],
            position=str(position),
            game_number=len(series.duels),
            first_game=OkiyaFirstGame.of(series),
        )

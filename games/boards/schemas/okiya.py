from typing import Self

from pydantic import BaseModel, Field

from games.rules.okiya.garden import CELL_NAMES
from games.rules.okiya.position import deal_text
from games.rules.okiya.series import Series


class OkiyaSetup(BaseModel):
    deal: str = Field(description="The tile on each cell, as sixteen hexadecimal digits")
    opener: int = Field(description="The seat that moves first")

    @classmethod
    def of(cls, series: Series) -> Self:
        return cls(deal=deal_text(series.current.position.deal), opener=series.current.opener)


class OkiyaState(OkiyaSetup):
    """The current game, or the last one once the match is over."""

    moves: list[str]
    position: str = Field(description="The deal and the moves, as `okiya solve` reads them")
    game_number: int

    @classmethod
    def of(cls, series: Series) -> Self:
        position = series.current.position
        return cls(
            deal=deal_text(position.deal),
            opener=series.current.opener,
            moves=[CELL_NAMES[cell] for cell in position.moves],
            position=str(position),
            game_number=len(series.duels),
        )

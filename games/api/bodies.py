"""What callers send. Only the shape is checked here; the services judge the rest."""

from typing import Annotated

from pydantic import BaseModel, Field, StrictBool, StrictInt

from games.matches.terms import Terms, TimeControl
from games.rules.game import GAMES

Word = Annotated[str, Field(max_length=100)]
GameName = Annotated[str, Field(pattern=f"^({'|'.join(GAMES)})$", examples=list(GAMES))]
OPTIONS = " ".join(
    f"{game.name} has `{option.name}`: {', '.join(choice.value for choice in option.choices)}."
    for game in GAMES.values()
    for option in game.options
)


class NewClock(BaseModel):
    """Either `seconds` a game plus `increment` a turn, or `days` or `hours` a turn."""

    seconds: StrictInt = 0
    increment: StrictInt = 0
    days: StrictInt = 0
    hours: StrictInt = Field(0, description="4, 8 or 12. A player's night does not count")


class NewTerms(BaseModel):
    game: GameName
    rated: StrictBool
    clock: NewClock = Field(examples=[{"seconds": 180, "increment": 2}])
    options: dict[Word, Word] = Field(
        {},
        max_length=10,
        description=f"The first value of each is its default. {OPTIONS}",
        examples=[{"format": "single"}, {"format": "pair"}],
    )

    @property
    def terms(self) -> Terms:
        return Terms(self.game, self.options, TimeControl(**self.clock.model_dump()), self.rated)


class NewChallenge(NewTerms):
    opponents: list[Word | None] = Field(
        max_length=10,
        description="Names. A null is a seat for whoever is given the challenge's id",
        examples=[["Sparrow"]],
    )
    closes_on_decline: StrictBool = Field(
        True, description="With false, a table of three or more frees that seat and waits on"
    )


class EarlyStart(BaseModel):
    bot: Word | None = Field(None, description="To take each empty seat", examples=["Tedai"])


class NewPlan(BaseModel):
    """With nothing but the version, the plan is cleared."""

    version: StrictInt = Field(description="Of the match that the plan was made from")
    ranking: list[Word] = Field([], max_length=10, examples=[["way 2", "way 3"]])
    ask: StrictBool = Field(False, description="To be asked instead, and not urged to plan")
    repeats: StrictBool = Field(False, description="To keep the plan for every time")


class NewMove(BaseModel):
    version: StrictInt = Field(description="Of the match that the move was chosen from")
    move: Word = Field(examples=["c4"])

from typing import Self

from django.http import Http404
from ninja import Query, Router
from pydantic import BaseModel, Field

from accounts.models import User
from games.api.bodies import GameName
from games.api.callers import Call
from games.api.errors import or_error
from games.ladder import models
from games.ladder.ladders import LADDERS
from games.ladder.services import rating_of
from games.ladder.standings import ranked, standings
from games.rules.game import GAMES, default_game

PAGE_SIZE = 50

router = Router(tags=["Players"])


class OfGame(BaseModel):
    game: GameName = default_game()


class Paging(BaseModel):
    page: int = Field(1, ge=1, le=100_000)


class Bot(BaseModel):
    name: str
    rating: int


class Rating(BaseModel):
    rating: int
    matches: int
    provisional: bool

    @classmethod
    def of(cls, row: models.Rating, **more: object) -> Self:
        return cls(rating=row.points, matches=row.matches, provisional=row.provisional, **more)


class Player(BaseModel):
    name: str
    bot: bool = Field(description="One of the site's own")
    program: bool = Field(description="An account that is run by a program")
    ratings: dict[str, Rating] = Field(description="By ladder")

    @classmethod
    def of(cls, player: User) -> Self:
        ratings = {
            slug: Rating.of(rating_of(player, ladder))
            for slug, ladder in LADDERS.items()
            if not player.is_bot or GAMES[ladder.game].bot_named(player.username)
        }
        return cls(
            name=player.username, bot=player.is_bot, program=player.is_program, ratings=ratings
        )


class Standing(Rating):
    rank: int
    player: str
    opponents_needed: int = Field(
        description="How many more people they must play, to be ranked among the established"
    )


class LadderPage(BaseModel):
    standings: list[Standing]
    next_page: int | None


@router.get("/bots", response=or_error(list[Bot]))
def list_bots(request: Call, of: Query[OfGame]) -> list[Bot]:
    """Weakest first."""
    return [Bot(name=bot.name, rating=bot.rating) for bot in GAMES[of.game].bots]


@router.get("/me", response=or_error(Player))
def get_me(request: Call) -> Player:
    """The player whose token this is."""
    return Player.of(request.auth.player)


@router.get("/players/{name}", response=or_error(Player))
def get_player(request: Call, name: str) -> Player:
    return Player.of(User.objects.named(name).get())


@router.get("/ladders", response=or_error(list[str]))
def list_ladders(request: Call) -> list[str]:
    return list(LADDERS)


@router.get("/ladders/{name}", response=or_error(LadderPage))
def get_ladder(request: Call, name: str, paging: Query[Paging]) -> LadderPage:
    """Fifty players a page, from the top. Equals share a rank."""
    if not (ladder := LADDERS.get(name)):
        raise Http404
    page = paging.page
    rows = list(standings(ladder)[(page - 1) * PAGE_SIZE : page * PAGE_SIZE + 1])
    return LadderPage(
        standings=[
            Standing.of(
                each.rating,
                rank=each.rank,
                player=each.rating.player.username,
                opponents_needed=each.opponents_needed,
            )
            for each in ranked(ladder, rows[:PAGE_SIZE])
        ],
        next_page=page + 1 if len(rows) > PAGE_SIZE else None,
    )

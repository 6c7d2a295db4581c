"""Matches and challenges as callers get them."""

from datetime import datetime
from typing import TYPE_CHECKING, Any, Self, Union

from django.utils.translation import gettext
from pydantic import BaseModel, Field

from games.boards.registry import ENTRIES, entry_of
from games.lobby import models as lobby
from games.matches import models as matches
from games.matches import plans

if TYPE_CHECKING:  # it cannot follow a union that is made from a list
    State = Any
    Setup = Any
else:
    State = Union[*(entry.state_schema for entry in ENTRIES)]
    Setup = Union[*(entry.setup_schema for entry in ENTRIES)]


class Terms(BaseModel):
    game: str
    rated: bool
    clock: dict[str, int]
    options: dict[str, str]


class Seat(BaseModel):
    player: str
    bot: bool
    program: bool
    score: int
    rank: int | None = Field(description="1 for the winner, and for both in a draw")
    rating: int
    rating_change: int | None
    seconds_left: float | None = Field(description="On a live clock, as this turn began")
    left: bool = Field(description="Its player has resigned, or has lost or given up the seat")
    unrated: bool = Field(description="The others are rated as if this seat were not there")

    @classmethod
    def of(cls, seat: matches.Seat) -> Self:
        timed = seat.match.terms.is_live and not seat.player.is_bot
        return cls(
            player=seat.player.username,
            bot=seat.player.is_bot,
            program=seat.player.is_program,
            score=seat.score,
            rank=seat.rank,
            rating=seat.rating,
            rating_change=seat.rating_change,
            seconds_left=seat.time_left.total_seconds() if timed else None,
            left=bool(seat.left_by),
            unrated=seat.unrated,
        )


class Summary(Terms):
    """A match without its position."""

    id: int
    status: matches.Status
    version: int
    seats: list[Seat]
    to_move: list[str] = Field(description="Empty while a stand-in plays for someone")
    deadline: datetime | None
    absent: list[str] = Field(description="Those for whom a live match's clocks are waiting")
    compulsory: bool = Field(description="In a competition: it cannot be aborted")
    ending: str | None
    annulled: bool
    started_at: datetime
    ended_at: datetime | None

    @classmethod
    def of(cls, match: matches.Match, **more: Any) -> Self:
        awaited = match.seat_of(match.waiting_for_id)
        return cls(
            **terms_of(match),
            id=match.pk,
            status=matches.Status(match.status),
            version=match.version,
            seats=[Seat.of(seat) for seat in match.seats],
            to_move=[awaited.player.username] if awaited else [],
            deadline=match.deadline,
            absent=[seat.player.username for seat in match.absentees if match.awaits_players],
            compulsory=match.compulsory,
            ending=match.ending or None,
            annulled=bool(match.annulled_at),
            started_at=match.started_at,
            ended_at=match.ended_at,
            **more,
        )


class Plan(BaseModel):
    """A decision that lies ahead of the caller, and what they have said about it."""

    name: str
    occasion: int = Field(description="In IKI, the month")
    orders: list[str] = Field(description="What can be ranked")
    needed: int = Field(description="How many to rank to be sure, as things stand")
    ranking: list[str]
    ask: bool
    repeats: bool
    misfit: str | None = Field(description="Why the caller is being asked in spite of the ranking")

    @classmethod
    def of(cls, plan: plans.Plan) -> Self:
        decision = plan.decision
        return cls(
            name=decision.name,
            occasion=decision.occasion,
            orders=list(decision.orders),
            needed=decision.needed + len(decision.taken),
            ranking=list(plan.ranking),
            ask=plan.asks,
            repeats=plan.repeats,
            misfit=gettext(decision.misfit) if plan.has_failed else None,
        )


class FollowedPlan(BaseModel):
    name: str
    occasion: int
    orders: list[str]


class Match(Summary):
    seat: int | None = Field(description="The caller's place in `seats`")
    legal_moves: list[str] = Field(description="Empty unless the caller is to move")
    state: State
    plans: list[Plan] = Field(description="The caller's own, by correspondence")
    followed_plans: list[FollowedPlan] = Field(description="Since the caller last ended a turn")

    @classmethod
    def seen_by(cls, match: matches.Match, player_id: int) -> Self:
        game, own = match.terms.rules, match.seat_of(player_id)
        seat = own.number if own else None
        seen = game.seen_by(match.load(), seat)
        legal = game.legal_moves(seen) if match.waiting_for_id == player_id else []
        state = entry_of(game.slug).state_schema.of(seen)
        return cls.of(
            match,
            seat=seat,
            legal_moves=legal,
            state=state,
            plans=[Plan.of(plan) for plan in plans.of(own)] if own else [],
            followed_plans=own.followed_plans if own else [],
        )


class Place(BaseModel):
    player: str | None = Field(description="Null while it is free")
    program: bool
    accepted: bool


class Challenge(Terms):
    id: str
    match: int | None = Field(description="Null until it has started")
    status: lobby.Status
    challenger: str
    seats: list[Place]
    expires_at: datetime

    @classmethod
    def of(cls, challenge: lobby.Challenge) -> Self:
        return cls(
            **terms_of(challenge),
            id=challenge.pk,
            match=challenge.match_id,
            status=lobby.Status(challenge.status),
            challenger=challenge.challenger.username,
            seats=[
                Place(
                    player=str(place) or None,
                    program=bool(place.player and place.player.is_program),
                    accepted=place.accepted,
                )
                for place in challenge.places
            ],
            expires_at=challenge.expires_at,
        )


def terms_of(row: matches.HasTerms) -> dict[str, Any]:
    if row.terms.is_live:
        clock = {"seconds": row.clock_seconds, "increment": row.clock_increment}
    else:
        clock = {"hours": row.clock_hours} if row.clock_hours else {"days": row.clock_days}
    return {"game": row.game, "rated": row.rated, "clock": clock, "options": row.options}

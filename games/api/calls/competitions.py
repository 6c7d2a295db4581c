from enum import StrEnum
from itertools import groupby
from typing import Self

from ninja import Router, Status
from pydantic import AwareDatetime, BaseModel, Field, StrictBool, StrictInt

from games.api import replies
from games.api.bodies import NewTerms, Word
from games.api.callers import Call
from games.api.errors import or_error
from games.competitions import arenas, listings, models, services

LISTED = 100


class CompetitionStatus(StrEnum):
    # The OpenAPI description knows a type by its name alone, and a match has a `Status` too.
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class NewCompetition(NewTerms):
    name: Word = Field(examples=["Tuesday arena"])
    kind: models.Kind
    starts_at: AwareDatetime | None = Field(None, description="Without it, call `start`")
    minutes: StrictInt | None = Field(None, description="An arena's length", examples=[60])
    repeats: StrictBool = Field(False, description="Whether a league has season after season")
    listed: StrictBool = Field(True, description="If not, entering it takes its `key`")


class EntrantStanding(BaseModel):
    player: str
    rank: int
    points: float
    tie_break: float
    state: models.State


class Division(BaseModel):
    standings: list[EntrantStanding]
    matches: list[int]


class Competition(replies.Terms):
    id: int
    name: str
    kind: models.Kind
    status: CompetitionStatus
    organiser: str
    starts_at: AwareDatetime | None
    ends_at: AwareDatetime | None = Field(description="When an arena stops, or a league closes")
    minutes: int | None
    repeats: bool
    season: int
    previous: int | None = Field(description="The id of the season before")
    key: str | None = Field(description="For its organiser, if it is entered by link")
    divisions: list[Division] = Field(description="The top one first. An arena has one")

    @classmethod
    def seen_by(cls, row: models.Competition, player_id: int) -> Self:
        return cls(
            **replies.terms_of(row),
            id=row.pk,
            name=row.name,
            kind=models.Kind(row.kind),
            status=CompetitionStatus(row.status),
            organiser=row.organiser.username,
            starts_at=row.starts_at,
            ends_at=row.planned_end,
            minutes=row.minutes or None,
            repeats=row.repeats,
            season=row.season,
            previous=row.previous_id,
            key=row.key if row.key and row.organiser_id == player_id else None,
            divisions=_divisions(row),
        )


def _divisions(row: models.Competition) -> list[Division]:
    columns = "division", "player__username", "rank", "points", "tie_break", "state"
    entrants = list(row.entrants.by_standing().values_list(*columns))
    started = list(row.pairings.exclude(match=None).order_by("pk").values_list("division", "match"))
    divisions = [
        Division(
            standings=[
                EntrantStanding(**dict(zip(EntrantStanding.model_fields, e[1:], strict=True)))
                for e in of
            ],
            matches=[match_id for division, match_id in started if division == number],
        )
        for number, of in groupby(entrants, key=lambda entrant: entrant[0])
    ]
    return divisions or [Division(standings=[], matches=[])]


router = Router(tags=["Competitions"])
ONE = or_error(Competition)


@router.get("", response=or_error(list[Competition]))
def list_competitions(request: Call) -> list[Competition]:
    """Those that are open or running, your own first."""
    current = listings.current(request.auth.player_id).select_related("organiser")
    return [_reply(request, each) for each in current[:LISTED]]


@router.post("", response=or_error(Competition, 201))
def make_competition(request: Call, body: NewCompetition) -> Status[Competition]:
    """You are its organiser, and are not entered until you join."""
    made = services.create(
        organiser=request.auth.player,
        terms=body.terms,
        minutes=body.minutes or 0,
        **body.model_dump(include={"name", "kind", "starts_at", "repeats", "listed"}),
    )
    return Status(201, _reply(request, made))


@router.get("/{id}", response=ONE)
def get_competition(request: Call, id: int) -> Competition:
    """In an arena, this counts as being present for 15 seconds."""
    row = models.Competition.objects.get(pk=id)
    arenas.attend(row, request.auth.player_id)
    return _reply(request, row)


@router.post("/{id}/join", response=ONE)
def join_competition(request: Call, id: int, key: Word = "") -> Competition:
    """In an arena, this also ends a pause, and counts as being present for 15 seconds."""
    return _reply(request, services.join(competition_id=id, player=request.auth.player, key=key))


@router.post("/{id}/leave", response=ONE)
def leave_competition(request: Call, id: int) -> Competition:
    """In a running arena this is a pause. In a running league it forfeits your matches."""
    return _reply(request, services.leave(competition_id=id, player=request.auth.player))


@router.post("/{id}/start", response=ONE)
def start_competition(request: Call, id: int) -> Competition:
    return _reply(request, services.start(competition_id=id, by=request.auth.player))


@router.post("/{id}/cancel", response=ONE)
def cancel_competition(request: Call, id: int) -> Competition:
    return _reply(request, services.cancel(competition_id=id, by=request.auth.player))


def _reply(request: Call, row: models.Competition) -> Competition:
    return Competition.seen_by(row, request.auth.player_id)

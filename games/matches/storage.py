"""Reading and writing a match with its seats and players, as every move and every frame must.

These statements are compiled once, because the ORM takes longer to build them than the database
takes to run them. Everything else uses the ORM.
"""

from typing import Any

from django.db.models import BigIntegerField, QuerySet

from accounts.models import User
from games.matches.models import Match, Move, Seat
from okiya_site.common import statements
from okiya_site.common.statements import Slot, Statement, columns, instance

_ID = Slot("id", BigIntegerField())
_LARGEST_ID = 2**63 - 1
# The set-up is large, never changes, and is fetched by whatever replays the match.
_COLUMNS = tuple(name for name in columns(Match) if name != "setup")


def _match() -> QuerySet[Match]:
    return Match.objects.filter(pk=_ID)


_MATCH = Statement(lambda: _match().values_list(*_COLUMNS))
_LOCKED = Statement(lambda: _match().select_for_update().values_list(*_COLUMNS))
_REVISION = Statement(lambda: _match().values_list("revision"))
# What a move or a frame asks of a player. Anything else is fetched when it is read.
_NEEDED = {"id", "username", "is_active", "is_bot", "is_program", "is_guest"}
_NEEDED |= {"time_zone", "night_starts"}
_PLAYER = tuple(name for name in columns(User) if name in _NEEDED)
_SEATS = Statement(
    lambda: Seat.objects.filter(match=_ID).values_list(
        *columns(Seat), *(f"player__{name}" for name in _PLAYER)
    )
)


def lock(match_id: int) -> Match:
    """Read the match and hold its row lock until the transaction ends."""
    match = _load(_LOCKED, match_id)
    match.stored_columns = _columns_of(match)
    return match


def save(match: Match) -> None:
    """Write the columns of a locked match and its seats that have changed, as a new revision.

    The other columns are left alone, because a few of them may change without the lock.
    """
    match.revision += 1
    old, match.stored_columns = match.stored_columns, _columns_of(match)
    for row, was, now in zip((match, *match.seats), old, match.stored_columns, strict=True):
        names = _COLUMNS if row is match else columns(Seat)
        statements.update(row, [name for name in names if now[name] != was[name]])


def add_move(move: Move) -> None:
    statements.insert(move)


def settled(match_id: int) -> Match:
    """Read the match and its seats as of one revision, without taking its lock."""
    while True:
        match = _load(_MATCH, match_id)
        if _REVISION.rows(id=match_id) == [(match.revision,)]:
            return match


def _load(statement: Statement, match_id: int) -> Match:
    if match_id > _LARGEST_ID or not (rows := statement.rows(id=match_id)):
        raise Match.DoesNotExist
    match, width = instance(Match, rows[0], _COLUMNS), len(columns(Seat))
    match.seats = []
    for row in _SEATS.rows(id=match_id):
        seat = instance(Seat, row[:width])
        seat.match, seat.player = match, instance(User, row[width:], _PLAYER)
        match.seats.append(seat)
    return match


def _columns_of(match: Match) -> list[dict[str, Any]]:
    return [vars(row).copy() for row in (match, *match.seats)]

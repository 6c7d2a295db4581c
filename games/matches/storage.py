"""Reading a match with its seats and players, as every move and every frame must."""

from django.db.models import BigIntegerField, QuerySet

from accounts.models import User
from games.matches.models import Match, Seat
from okiya_site.common.statements import Slot, Statement, columns, instance

_ID = Slot("id", BigIntegerField())
_LARGEST_ID = 2**63 - 1


def _match() -> QuerySet[Match]:
    return Match.objects.filter(pk=_ID)


_MATCH = Statement(lambda: _match().values_list(*columns(Match)))
_LOCKED = Statement(lambda: _match().select_for_update().values_list(*columns(Match)))
_REVISION = Statement(lambda: _match().values_list("revision"))
# What a move or a frame asks of a player. Anything else is fetched when it is read.
_NEEDED = {"id", "username", "is_active", "is_bot", "is_program", "is_guest", "time_zone"}
_PLAYER = tuple(name for name in columns(User) if name in _NEEDED)
_SEATS = Statement(
    lambda: Seat.objects.filter(match=_ID).values_list(
        *columns(Seat), *(f"player__{name}" for name in _PLAYER)
    )
)


def locked(match_id: int) -> Match:
    return _load(_LOCKED, match_id)


def settled(match_id: int) -> Match:
    """The match and its seats as of one revision, without taking its lock."""
    while True:
        match = _load(_MATCH, match_id)
        if _REVISION.rows(id=match_id) == [(match.revision,)]:
            return match


def _load(statement: Statement, match_id: int) -> Match:
    if match_id > _LARGEST_ID or not (rows := statement.rows(id=match_id)):
        raise Match.DoesNotExist
    match, width = instance(Match, rows[0]), len(columns(Seat))
    match.seats = []
    for row in _SEATS.rows(id=match_id):
        seat = instance(Seat, row[:width])
        seat.match, seat.player = match, instance(User, row[width:], _PLAYER)
        match.seats.append(seat)
    return match

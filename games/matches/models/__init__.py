from games.matches.models.columns import (
    BY_CORRESPONDENCE,
    LIVE,
    Absence,
    Ending,
    HasTerms,
    Result,
    Status,
)
from games.matches.models.conditional import ConditionalMoves
from games.matches.models.match import Match, MatchQuerySet, Seat
from games.matches.models.record import ChatLine, Move
from games.matches.models.site import Heartbeat, Prepared, Vacation

__all__ = [
    "BY_CORRESPONDENCE",
    "LIVE",
    "Absence",
    "ChatLine",
    "ConditionalMoves",
    "Ending",
    "HasTerms",
    "Heartbeat",
    "Match",
    "MatchQuerySet",
    "Move",
    "Prepared",
    "Result",
    "Seat",
    "Status",
    "Vacation",
]

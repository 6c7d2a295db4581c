"""The ways that a match ends. Called only inside the door, so each happens once."""

from datetime import datetime

from games.ladder import services as ladder
from games.matches import turns
from games.matches.models import Ending, Match, Result, Seat, Status
from games.rules.game import Ranks


def finish(
    match: Match, ranks: Ranks, ending: Ending, now: datetime, by: Seat | None = None
) -> None:
    _close(match, Status.FINISHED, ending, now, by)
    for seat, rank in zip(match.seats, ranks, strict=True):
        seat.rank = rank
        seat.result = Result.LOSS if rank > 1 else Result.WIN if max(ranks) > 1 else Result.DRAW
    if match.rated:
        players = [seat.player for seat in match.seats]
        rows = ladder.rate(
            match_id=match.pk, ladder=match.terms.ladder, players=players, ranks=ranks
        )
        for seat, row in zip(match.seats, rows, strict=True):
            if row:
                seat.rating, seat.rating_change = row.before, row.change


def forfeit(match: Match, loser: Seat, ending: Ending, now: datetime) -> None:
    ranks = tuple(len(match.seats) if seat == loser else 1 for seat in match.seats)
    finish(match, ranks, ending, now, by=loser)


def abort(match: Match, ending: Ending, now: datetime, by: Seat | None = None) -> None:
    _close(match, Status.ABORTED, ending, now, by)


def time_out(match: Match, late: Seat, now: datetime) -> None:
    if match.claim_at or not match.under_way:
        lapse(late, now)
    if match.under_way:
        forfeit(match, late, Ending.TIME, now)
    else:
        abort(match, Ending.NO_SHOW, now, by=late)


def lapse(seat: Seat, now: datetime) -> None:
    """Count this against the player's conduct, unless it cost only a bot its time."""
    if len(seat.match.people) > 1 and not seat.player.is_bot:
        seat.lapsed_at = now


def _close(match: Match, status: Status, ending: Ending, now: datetime, by: Seat | None) -> None:
    turns.stop(match, now)
    match.status, match.ending, match.ended_at = status, ending, now
    match.ended_by = by.number if by else None
    match.version += 1
    for seat in match.seats:
        seat.offers_draw = False

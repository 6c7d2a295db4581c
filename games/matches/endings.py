"""The ways in which a match ends, or goes on without someone.

These change a locked match in memory, and return the `Change` with which `services` stores it.
"""

from collections.abc import Sequence
from datetime import datetime

from games.ladder import early_losses
from games.ladder import services as ladder
from games.matches import arrivals, notifications, replay, turns
from games.matches.changes import Change
from games.matches.clocks import WAIT_FOR_PLAYERS
from games.matches.models import Ending, Match, Result, Seat, Status
from games.rules.game import Ranks

MISSES_THAT_LOSE_A_SEAT = 3


def finish(
    match: Match, ranks: Ranks, ending: Ending, now: datetime, by: Seat | None = None
) -> Change:
    """End the match with these ranks, and move the ratings if it is rated."""
    _close(match, Status.FINISHED, ending, now, by)
    for seat, rank in zip(match.seats, ranks, strict=True):
        seat.rank = rank
        seat.result = Result.LOSS if rank > 1 else Result.WIN if max(ranks) > 1 else Result.DRAW
        if seat.dropped_out:
            seat.result = ""
    players = [seat.player for seat in match.seats]
    if ladder.mixes_programs_and_people(players):  # one was marked as a program during the match
        match.rated = False
    if not all(seat.player.is_active for seat in match.stayers):
        match.rated = False  # one has been suspended, and a worker was about to call the match off
    if ending == Ending.NO_SHOW:
        match.rated = False  # or an organiser could gain points by starting while others are away
    if match.rated and len(match.rated_seats) > 1:
        _rate(match, ranks)
    return Change.FINISHED


def _rate(match: Match, ranks: Ranks) -> None:
    seats = match.rated_seats
    rows = ladder.rate(
        match_id=match.pk,
        ladder=match.terms.ladder,
        players=[seat.player for seat in seats],
        ranks=[ranks[seat.number] for seat in seats],
    )
    for seat, row in zip(seats, rows, strict=True):
        if row:
            seat.rating, seat.rating_change = row.before, row.change


def play_out(match: Match, ranks: Ranks, now: datetime) -> Change:
    """End the match with the game's own ranks, except that whoever left it ranks last."""
    return finish(match, leavers_last(match, ranks), Ending.PLAYED_OUT, now)


def leave(match: Match, leaver: Seat, ending: Ending, now: datetime) -> Change:
    """Make the leaver lose. Where the game allows, a bot plays on so that the others can finish."""
    if match.awaits_players:
        notifications.call_answered(leaver)
    leaver.left_by = ending
    leaver.left_as = sum(bool(seat.left_by) for seat in match.seats)
    leaver.left_in_turn = match.terms.rules.turn(match.load())
    _note_if_early(match, leaver)
    if match.goes_on_without(leaver):
        return _play_on_without(match, leaver, now)
    if not match.terms.rules.has_stand_ins:
        standing = [-seat.score for seat in match.seats]  # equal scores share a rank
    else:
        by_score = sorted(match.seats, key=lambda seat: -seat.score)
        standing = [by_score.index(seat) for seat in match.seats]

    if ending == Ending.CALLED_OFF:
        return abort(match, ending, now)
    return finish(match, leavers_last(match, standing), ending, now, by=leaver)


def back_out(match: Match, seat: Seat, ending: Ending, now: datetime) -> Change:
    """Take a player out of a match that can be aborted, and abort it unless the rest can play."""
    if not match.goes_on_without(seat):
        return abort(match, ending, now, by=seat)
    change = drop_out(match, seat, ending, now)
    if match.awaits_players:
        arrivals.update(match, now)  # the others may have been waiting only for them
        return max(change, Change.DEADLINE_MOVED)
    return change


def drop_out(match: Match, seat: Seat, ending: Ending, now: datetime) -> Change:
    """Leave before play has begun. Nobody wins points from this player, or loses any to them."""
    seat.unrated = True
    early_losses.forget(match_id=match.pk, winner_id=seat.player_id)
    change = leave(match, seat, ending, now)
    if match.is_playing:
        notifications.went_on_without(seat)
    return change


def abort(match: Match, ending: Ending, now: datetime, by: Seat | None = None) -> Change:
    """End the match without a result."""
    _close(match, Status.ABORTED, ending, now, by)
    return Change.FINISHED


def time_out(match: Match, late: Seat, now: datetime) -> Change:
    """Deal with a deadline that has passed. That does not always end the match."""
    if match.awaits_players:
        if match.compulsory:
            return _go_on_without_absentees(match, now)
        # Whoever came has been told that they may leave the page, so they are called back first.
        missing = [seat for seat in match.absentees if not seat.present_until] or match.absentees
        if match.goes_on_without(*missing):
            return _begin_without(match, missing, now)
        if not match.awaits_other_match:
            return abort(match, Ending.NOT_BEGUN, now)
        # The other match's own clocks will end it, so this wait cannot last for ever.
        match.clock = match.clock.wait_until(now + WAIT_FOR_PLAYERS)
        return Change.DEADLINE_MOVED
    if match.compulsory and not late.has_moved:
        return drop_out(match, late, Ending.NO_SHOW, now)
    if match.claim_at or match.can_be_aborted:
        lapse(late, now)
    if match.can_be_aborted:
        return back_out(match, late, Ending.NO_SHOW, now)
    if match.terms.rules.has_stand_ins and not match.terms.is_live:
        late.missed_turns += 1
        notifications.missed_turn(late, left=MISSES_THAT_LOSE_A_SEAT - late.missed_turns)
        if late.missed_turns < MISSES_THAT_LOSE_A_SEAT:
            turns.begin(match, late, now, stand_in=True)
            return Change.NEW_TURN
    return leave(match, late, Ending.TIME, now)


def _begin_without(match: Match, missing: Sequence[Seat], now: datetime) -> Change:
    changes = [drop_out(match, seat, Ending.NOT_BEGUN, now) for seat in missing]
    arrivals.last_call(match, now)
    return max([Change.DEADLINE_MOVED, *changes])


def _go_on_without_absentees(match: Match, now: datetime) -> Change:
    """End a compulsory match's wait. Whoever is not there, and has not moved, loses."""
    no_shows = [seat for seat in match.absentees if not seat.has_moved]
    if no_shows == match.stayers:
        return abort(match, Ending.NOT_BEGUN, now)
    for seat in match.absentees:
        seat.absence = ""
        notifications.call_answered(seat)
    for seat in no_shows:
        if drop_out(match, seat, Ending.NO_SHOW, now) is Change.FINISHED:
            return Change.FINISHED
    turns.start_clocks(match, now)
    return Change.NEW_TURN


def lapse(seat: Seat, now: datetime) -> None:
    """Count this against the player, unless it cost only a bot its time, or no clock ran."""
    match = seat.match
    if seat in match.stayers and len(match.stayers) > 1 and not match.awaits_players:
        seat.lapsed_at = now


def leavers_last(match: Match, standing: Sequence[int]) -> Ranks:
    """Those who stayed by their standing, lowest first. Then the leavers, the earliest last."""
    keys = [
        (1, -seat.left_as) if seat.left_by else (0, standing[seat.number]) for seat in match.seats
    ]
    return tuple(1 + sum(other < key for other in keys) for key in keys)


def _note_if_early(match: Match, leaver: Seat) -> None:
    """This cannot wait for the end, when a stand-in's turns would pass for the leaver's own."""
    if leaver.unrated or not (match.rated and match.stayers):
        return
    played_for_them = min(leaver.missed_turns, MISSES_THAT_LOSE_A_SEAT - 1)
    if not replay.has_played(match, leaver.number, turns=early_losses.TURNS + played_for_them):
        winner_ids = [seat.player_id for seat in match.stayers]
        early_losses.note(match_id=match.pk, loser_id=leaver.player_id, winner_ids=winner_ids)


def _play_on_without(match: Match, leaver: Seat, now: datetime) -> Change:
    for seat in match.seats:  # leaving is not consent, and the others may now think otherwise
        seat.offers_draw, seat.may_offer_draw = False, True
    if leaver == match.mover:
        match.clock = match.clock.charge(now)
        turns.begin(match, leaver, now)
        return Change.NEW_TURN
    if len(match.stayers) == 1:  # nobody is left to claim against the mover
        match.clock = match.clock.ignore_absence()
    return Change.DETAIL


def _close(match: Match, status: Status, ending: Ending, now: datetime, by: Seat | None) -> None:
    match.clock, match.waiting_for = match.clock.stop(now), None
    match.status, match.ending, match.ended_at = status, ending, now
    match.ended_by = by.number if by else None
    match.version += 1
    match.fingerprint = ""
    for seat in match.seats:
        seat.offers_draw = False

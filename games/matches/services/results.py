"""Endings that somebody asks for, and offers of a draw."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.ladder import services as ladder
from games.matches import endings, storage
from games.matches.changes import Change
from games.matches.models import Ending, Match, Seat, Status
from games.matches.services.locking import after_change, locked, own_seat
from okiya_site.common import transactions
from okiya_site.common.refusals import Invalid, TooLate

FAIR_WAIT = timedelta(seconds=20)  # after this, aborting is the fault of whoever has not moved


def resign(*, match_id: int, player_id: int | None) -> Match:
    with locked(match_id) as (match, now):
        seat = own_seat(match, player_id)
        return after_change(match, endings.leave(match, seat, Ending.RESIGNATION, now))


def abort(*, match_id: int, player_id: int | None) -> Match:
    """End a match in which not everyone has moved. It counts against whoever held it up."""
    with locked(match_id) as (match, now):
        seat = own_seat(match, player_id)
        _check_may_abort(match)
        _blame_for_abort(seat, now, goes_on=False)
        return after_change(match, endings.abort(match, Ending.ABORT, now, by=seat))


def back_out(*, match_id: int, player_id: int | None) -> Match:
    """Like `abort`, but where the others can play on it gives up only this player's seat."""
    with locked(match_id) as (match, now):
        seat = own_seat(match, player_id)
        _check_may_abort(match)
        _blame_for_abort(seat, now, goes_on=match.goes_on_without(seat))
        return after_change(match, endings.back_out(match, seat, Ending.ABORT, now))


def _check_may_abort(match: Match) -> None:
    _check_not_compulsory(match)
    if match.under_way:
        raise TooLate(_("Everyone has moved, so the match can no longer be aborted."))
    if match.is_rated_against_bots:
        raise TooLate(_("A rated match against bots cannot be aborted. Play on, or resign."))


def _blame_for_abort(seat: Seat, now: datetime, *, goes_on: bool) -> None:
    match = seat.match
    if any(other.left_by for other in seat.opponents):  # it is not the table that they agreed to
        return
    has_waited = seat != match.mover and now >= (match.clock_started_at or now) + FAIR_WAIT
    if goes_on or not has_waited:  # where it goes on, a slow mover still has their time
        endings.lapse(seat, now)
    elif match.mover and match.terms.is_live:
        endings.lapse(match.mover, now)


def stop_waiting(*, match_id: int, player_id: int | None) -> Match:
    """Unlike `abort`, this cannot count against someone whose opponent came a moment ago."""
    with locked(match_id) as (match, now):
        seat = own_seat(match, player_id)
        _check_not_compulsory(match)
        if not match.awaits_players:
            raise TooLate(_("Everyone is here now, and the match has begun."))
        return after_change(match, endings.back_out(match, seat, Ending.ABORT, now))


def claim_win(*, match_id: int, player_id: int | None) -> Match:
    """Treat the mover of a live match as having left, once they have been gone long enough."""
    with locked(match_id) as (match, now):
        seat, gone = own_seat(match, player_id), match.mover
        if not gone or gone == seat or not match.claim_at or now < match.claim_at:
            raise TooLate(_("Your opponent has not been gone long enough."))
        endings.lapse(gone, now)
        return after_change(match, endings.leave(match, gone, Ending.WALK_OUT, now))


def offer_draw(*, match_id: int, player_id: int | None, only_accept: bool = False) -> Match:
    """Offer a draw, or in a game without draws to abandon the match. It also accepts one."""
    with locked(match_id) as (match, now):
        seat = own_seat(match, player_id)
        if seat.offers_draw:  # a second press, which is answered like the first
            return after_change(match, Change.DETAIL)
        if only_accept and not any(other.offers_draw for other in seat.opponents):
            raise TooLate(_("That offer is no longer open."))
        if reason := why_no_draw_offer(seat):
            raise Invalid(reason)
        seat.offers_draw, seat.may_offer_draw, seat.draw_declined = True, False, False
        if not all(each.offers_draw for each in match.stayers):
            change = Change.DETAIL
        elif match.terms.rules.has_draws:
            change = endings.finish(match, (1,) * len(match.seats), Ending.AGREEMENT, now)
        else:
            change = endings.abort(match, Ending.ABANDONED, now)
        return after_change(match, change)


def decline_draw(*, match_id: int, player_id: int | None) -> Match:
    with locked(match_id) as (match, _now):
        _decline_offers(own_seat(match, player_id))
        return after_change(match, Change.DETAIL)


def why_no_draw_offer(seat: Seat) -> str | None:
    match = seat.match
    if len(match.stayers) < (len(match.seats) if match.terms.rules.has_draws else 2):
        return _("Bots always play to the end.")
    if match.compulsory and not match.terms.rules.has_draws:
        return _("A competition’s match cannot be called off.")
    if not match.under_way:
        return _("That can be offered once everyone has moved.")
    if not seat.may_offer_draw and not any(other.offers_draw for other in seat.opponents):
        return _("You can offer that again after your next move.")
    return None


def answer_offers_by_moving(seat: Seat) -> None:
    seat.may_offer_draw, seat.draw_declined = True, False
    if not seat.offers_draw:
        _decline_offers(seat)


def _decline_offers(seat: Seat) -> None:
    for other in seat.opponents:
        if other.offers_draw:
            other.offers_draw, other.draw_declined = False, True


@transactions.brief()
def annul(*, match_id: int) -> Match:
    """Strike a finished match from the record, and return its points."""
    match = storage.lock(match_id)
    if match.is_playing:
        raise TooLate(_("This match is not over yet."))
    if match.annulled_at:
        raise TooLate(_("This match has been annulled already."))
    if match.status != Status.FINISHED:
        raise Invalid(_("An aborted match has no result to annul."))
    match.annulled_at = timezone.now()
    seats = match.rated_seats
    players, ranks = [seat.player for seat in seats], [seat.rank or 0 for seat in seats]
    ladder.annul(match_id=match_id, ladder=match.terms.ladder, players=players, ranks=ranks)
    return after_change(match, Change.ANNULLED)


def _check_not_compulsory(match: Match) -> None:
    if match.compulsory:
        raise TooLate(_("A competition’s match cannot be aborted. You can resign it."))

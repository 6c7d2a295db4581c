"""What can be done to a match. Views, sockets, tasks and the admin all call these."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notifications import nudges
from games.ladder import services as ladder
from games.matches import (
    advancing,
    arrivals,
    door,
    endings,
    notifications,
    prepared_deals,
    storage,
    turns,
)
from games.matches.models import Ending, Match, Move, Seat, Status
from games.matches.terms import Terms
from okiya_site.common.refusals import Invalid, NotYours, TooLate

chance = SystemRandom()
FAIR_WAIT = timedelta(seconds=20)  # after this, aborting is the fault of whoever has not moved


@dataclass(frozen=True)
class Opening:
    """A set-up, and the moves that are laid out on it before play begins."""

    setup: Any
    moves: Sequence[str] = ()


@transaction.atomic
def start(
    *,
    terms: Terms,
    players: Sequence[User],
    rematch_of: Match | None = None,
    opening: Opening | None = None,
    await_players: bool = False,
) -> Match:
    """With `await_players`, a live match between people calls them, and its clocks wait."""
    game, now = terms.rules, timezone.now()
    match = Match(**terms.columns(), started_at=now, assisted=bool(opening))
    opening = opening or Opening(_set_up(terms, len(players), rematch_of))
    state, given = opening.setup, []
    for number, move in enumerate(opening.moves, 1):
        seat_number = game.to_move(state)
        given.append(Move(match=match, number=number, seat=seat_number, text=move, played_at=now))
        state = game.play(state, move)
    match.setup, match.state = game.dump(opening.setup), game.dump(state)
    match.steps = match.given_moves = len(given)

    ratings = [ladder.rating_of(player, terms.ladder) for player in players]
    match.seats = [
        Seat(match=match, number=n, player=r.player, rating=r.points, provisional=r.provisional)
        for n, r in enumerate(ratings)
    ]
    if await_players and terms.is_live and len(match.people) > 1:
        arrivals.begin(match)
    advancing.begin_game(match, state)
    turns.begin(match, advancing.next_seat(match, state), now)
    match.save()
    Seat.objects.bulk_create(match.seats)
    Move.objects.bulk_create(given)

    if match.bot_due_at:
        door.ask_bot(match)
    notifications.turn_passed(match)
    for seat in match.people:
        nudges.nudge(seat.player_id)
    for seat in match.absentees:
        notifications.call(seat)
    return match


def play(
    *, match_id: int, player_id: int | None, version: int, move: str, lag: timedelta = timedelta()
) -> Match:
    with door.changing(match_id, lags={player_id: lag}) as (match, now):
        seat = _own_seat(match, player_id)
        _check_version(match, version)
        if match.waiting_for_id != player_id:
            raise NotYours(_("It is not your turn."))
        if match.awaits_players:
            arrivals.moved(seat, now)
        advancing.advance(match, move, now, chance, lag)
        if match.handed_over:  # a whole turn answers an offer, and a click within one does not
            seat.may_offer_draw, seat.draw_declined = True, False
            if not seat.offers_draw:
                _decline_offers(seat)
        advancing.follow_orders(match, now, chance)
    if not match.awaits_players:
        return match
    arrivals.review(match_id)  # outside the door, because players are locked before their match
    return storage.settled(match_id)


def play_for_bot(*, match_id: int, version: int, moves: Sequence[str]) -> None:
    with door.changing(match_id, in_web_process=False) as (match, now):
        _check_version(match, version)
        for move in moves:
            advancing.advance(match, move, now, chance)
        advancing.follow_orders(match, now, chance)


def take_back(*, match_id: int, player_id: int | None, version: int | None = None) -> Match:
    with door.changing(match_id) as (match, now):
        check_may_be_helped(match, player_id)
        if version not in (None, match.version):
            raise TooLate(_("The board had changed, so nothing was taken back."))
        advancing.take_back(match, _own_seat(match, player_id), now)
    return match


def rank_order(
    *,
    match_id: int,
    player_id: int | None,
    move: str,
    ranked: bool | None = None,
    version: int | None = None,
) -> Match:
    """Put a move last among the player's standing orders, or take it out. None switches."""
    with door.changing(match_id) as (match, now):
        seat, orders = _own_seat(match, player_id), match.terms.rules.orders_at(len(match.seats))
        if match.terms.is_live or move not in [choice.value for choice in orders]:
            raise Invalid(_("That cannot be chosen beforehand."))
        if version is not None and _has_chosen_since(seat, version):
            raise TooLate(_("That choice has been made since, so your ranking was left as it was."))
        if move not in seat.orders and ranked is not False:
            seat.orders = [*seat.orders, move]
        elif not ranked:
            seat.orders = [each for each in seat.orders if each != move]
        advancing.follow_orders(match, now, chance)
    return match


def repeat_orders(*, match_id: int, player_id: int | None, repeats: bool | None = None) -> Match:
    """Keep the standing orders, or use them once. None switches."""
    with door.changing(match_id) as (match, _now):
        seat = _own_seat(match, player_id)
        seat.repeats_orders = not seat.repeats_orders if repeats is None else repeats
    return match


def resign(*, match_id: int, player_id: int | None) -> Match:
    with door.changing(match_id) as (match, now):
        endings.leave(match, _own_seat(match, player_id), Ending.RESIGNATION, now)
    return match


def abort(*, match_id: int, player_id: int | None) -> Match:
    with door.changing(match_id) as (match, now):
        seat = _own_seat(match, player_id)
        if match.under_way:
            raise TooLate(_("Everyone has moved, so the match can no longer be aborted."))
        if seat == match.mover or now < (match.clock_started_at or now) + FAIR_WAIT:
            endings.lapse(seat, now)
        elif match.mover and match.terms.is_live:
            endings.lapse(match.mover, now)
        endings.abort(match, Ending.ABORT, now, by=seat)
    return match


def stop_waiting(*, match_id: int, player_id: int | None) -> Match:
    """Unlike `abort`, this cannot count against someone whose opponent came a moment ago."""
    with door.changing(match_id) as (match, now):
        seat = _own_seat(match, player_id)
        if not match.awaits_players:
            raise TooLate(_("Everyone is here now, and the match has begun."))
        endings.abort(match, Ending.ABORT, now, by=seat)
    return match


def claim_win(*, match_id: int, player_id: int | None) -> Match:
    with door.changing(match_id) as (match, now):
        seat, gone = _own_seat(match, player_id), match.mover
        if not gone or gone == seat or not match.claim_at or now < match.claim_at:
            raise TooLate(_("Your opponent has not been gone long enough."))
        endings.lapse(gone, now)
        endings.leave(match, gone, Ending.WALK_OUT, now)
    return match


def offer_draw(*, match_id: int, player_id: int | None, only_accept: bool = False) -> Match:
    """Offer a draw, or in a game without draws to abandon the match. It also accepts one."""
    with door.changing(match_id) as (match, now):
        seat = _own_seat(match, player_id)
        if seat.offers_draw:
            return match
        if only_accept and not any(other.offers_draw for other in seat.opponents):
            raise TooLate(_("That offer is no longer open."))
        if reason := why_no_draw_offer(seat):
            raise Invalid(reason)
        seat.offers_draw, seat.may_offer_draw, seat.draw_declined = True, False, False
        if all(each.offers_draw for each in match.stayers):
            if match.terms.rules.has_draws:
                endings.finish(match, (1,) * len(match.seats), Ending.AGREEMENT, now)
            else:
                endings.abort(match, Ending.ABANDONED, now)
    return match


def decline_draw(*, match_id: int, player_id: int | None) -> Match:
    with door.changing(match_id) as (match, _now):
        _decline_offers(_own_seat(match, player_id))
    return match


def annul(*, match_id: int) -> Match:
    """Strike a finished match from the record, and return its points."""
    with door.amending(match_id) as match:
        if match.annulled_at:
            raise TooLate(_("This match has been annulled already."))
        if match.status != Status.FINISHED:
            raise Invalid(_("An aborted match has no result to annul."))
        match.annulled_at = timezone.now()
        ladder.annul(match_id=match_id, against_people=len(match.people) > 1)
    return match


def why_no_draw_offer(seat: Seat) -> str | None:
    match = seat.match
    if len(match.stayers) < (len(match.seats) if match.terms.rules.has_draws else 2):
        return _("Bots play every match out.")
    if not match.under_way:
        return _("That can be offered once everyone has moved.")
    if not seat.may_offer_draw and not any(other.offers_draw for other in seat.opponents):
        return _("You can offer that again after your next move.")
    return None


def check_may_be_helped(match: Match, player_id: int | None) -> None:
    _own_seat(match, player_id)
    if not match.allows_assists:
        raise NotYours(_("Hints and take-backs are for casual games of Okiya against a bot."))


def _set_up(terms: Terms, seats: int, rematch_of: Match | None) -> Any:
    game, prepared = terms.rules, prepared_deals.take(terms.rules, terms.options)
    if rematch_of:
        finished = rematch_of.status == Status.FINISHED
        ranks = tuple(seat.rank or 0 for seat in rematch_of.seats) if finished else None
        if (state := game.set_up_rematch(rematch_of.load(), ranks, chance, prepared)) is not None:
            return state
    return game.set_up(seats, terms.options, chance, prepared)


def _own_seat(match: Match, player_id: int | None) -> Seat:
    seat = match.seat_of(player_id)
    if not seat or seat.left_by or not seat.player.is_active:
        raise NotYours(_("You are not playing in this match."))
    return seat


def _check_version(match: Match, version: int) -> None:
    if version != match.version:
        raise TooLate(_("The board had changed, so that move was not played."))


def _has_chosen_since(seat: Seat, version: int) -> bool:
    """Whether they have played a move that can be ranked. Each player's move is one version."""
    match = seat.match
    latest = match.moves.exclude(seat=None).order_by("-number")[: max(0, match.version - version)]
    choices = {order.value for order in match.terms.rules.standing_orders}
    return any(move.seat == seat.number and move.text in choices for move in latest)


def _decline_offers(seat: Seat) -> None:
    for other in seat.opponents:
        if other.offers_draw:
            other.offers_draw, other.draw_declined = False, True

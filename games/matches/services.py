"""What can be done to a match. Views, sockets, tasks and the admin all call these."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import news
from accounts.models import User
from games.ladder import services as ladder
from games.matches import door, endings, stock, telling, turns
from games.matches.models import Ending, Match, Move, Seat, Status
from games.matches.refusals import Invalid, NotYours, TooLate, by_the_rules
from games.matches.terms import Terms

chance = SystemRandom()
FAIR_WAIT = timedelta(seconds=20)  # after this, aborting is the fault of whoever has not moved


@transaction.atomic
def start(*, terms: Terms, players: Sequence[User], rematch_of: Match | None = None) -> Match:
    game, now = terms.rules, timezone.now()
    prepared = stock.take(game, terms.options)
    if rematch_of:
        ranks = tuple(seat.rank or 0 for seat in rematch_of.seats)
        finished = rematch_of.status == Status.FINISHED
        state = game.set_up_rematch(
            rematch_of.load(), ranks if finished else None, chance, prepared
        )
    else:
        state = game.set_up(len(players), terms.options, chance, prepared)

    match = Match(**terms.columns(), setup=game.dump(state), state=game.dump(state), started_at=now)
    ratings = [ladder.rating_of(player, terms.ladder) for player in players]
    match.seats = [
        Seat(match=match, number=n, player=r.player, rating=r.points, provisional=r.provisional)
        for n, r in enumerate(ratings)
    ]
    turns.wind_clocks(match)
    turns.begin(match, _next_seat(match, state), now)
    match.save()
    Seat.objects.bulk_create(match.seats)

    if match.bot_due_at:
        door.ask_bot(match)
    telling.turn_passed(match)
    for seat in match.people:
        news.nudge(seat.player_id)
    return match


def play(
    *, match_id: int, player_id: int | None, version: int, move: str, lag: timedelta = timedelta()
) -> Match:
    with door.changing(match_id, lags={player_id: lag}) as (match, now):
        _own_seat(match, player_id)
        _check_version(match, version)
        if match.waiting_for_id != player_id:
            raise NotYours(_("It is not your turn."))
        _advance(match, move, now, lag)
    return match


def play_for_bot(*, match_id: int, version: int, move: str) -> None:
    with door.changing(match_id, in_web_process=False) as (match, now):
        _check_version(match, version)
        _advance(match, move, now)


def resign(*, match_id: int, player_id: int | None) -> Match:
    with door.changing(match_id) as (match, now):
        endings.forfeit(match, _own_seat(match, player_id), Ending.RESIGNATION, now)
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


def claim_win(*, match_id: int, player_id: int | None) -> Match:
    with door.changing(match_id) as (match, now):
        seat, gone = _own_seat(match, player_id), match.mover
        if not gone or gone == seat or not match.claim_at or now < match.claim_at:
            raise TooLate(_("Your opponent has not been gone long enough."))
        endings.lapse(gone, now)
        endings.forfeit(match, gone, Ending.WALK_OUT, now)
    return match


def offer_draw(*, match_id: int, player_id: int | None) -> Match:
    """Offer a draw, which is also how one is accepted."""
    with door.changing(match_id) as (match, now):
        seat = _own_seat(match, player_id)
        if reason := why_no_draw_offer(seat):
            raise Invalid(reason)
        seat.offers_draw, seat.may_offer_draw = True, False
        if all(each.offers_draw for each in match.seats):
            endings.finish(match, (1,) * len(match.seats), Ending.AGREEMENT, now)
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
    if any(other.player.is_bot for other in seat.opponents):
        return _("Bots play every match out.")
    if not seat.match.under_way:
        return _("A draw can be offered once everyone has moved.")
    if not seat.may_offer_draw and not any(other.offers_draw for other in seat.opponents):
        return _("You can offer a draw again after your next move.")
    return None


def _own_seat(match: Match, player_id: int | None) -> Seat:
    seat = match.seat_of(player_id)
    if not seat or not seat.player.is_active:
        raise NotYours(_("You are not playing in this match."))
    return seat


def _check_version(match: Match, version: int) -> None:
    if version != match.version:
        raise TooLate(_("The board had changed, so that move was not played."))


def _next_seat(match: Match, state: Any) -> Seat:
    number = match.terms.rules.to_move(state)
    assert number is not None, "a running match must wait for someone"
    return match.seats[number]


def _decline_offers(seat: Seat) -> None:
    for other in seat.opponents:
        other.offers_draw = False


def _advance(match: Match, move: str, now: datetime, lag: timedelta = timedelta()) -> None:
    """Play the mover's move and any of chance's that follow, then hand over or finish."""
    game, before = match.terms.rules, match.load()
    seat = _next_seat(match, before)
    with by_the_rules():
        state = game.play(before, move)
    played: list[tuple[int | None, str]] = [(seat.number, move)]
    while drawn := game.chance_move(state, chance):
        state = game.play(state, drawn)
        played.append((None, drawn))

    Move.objects.bulk_create(
        Move(match=match, number=number, seat=by, text=text, played_at=now)
        for number, (by, text) in enumerate(played, match.steps + 1)
    )
    match.state, match.steps = game.dump(state), match.steps + len(played)
    for each, score in zip(match.seats, game.scores(state), strict=True):
        each.score = score
    seat.may_offer_draw = True
    _decline_offers(seat)

    if ranks := game.ranks(state):
        endings.finish(match, ranks, Ending.PLAYED_OUT, now)
        return
    match.version += 1
    turn_ended = game.turn(state) != game.turn(before)
    if turn_ended or game.to_move(state) != seat.number:
        turns.charge(match, now, lag=lag, with_increment=turn_ended)
        seat.has_moved = True
        pause = timedelta()
        if game.game_number(state) != game.game_number(before):
            turns.wind_clocks(match)
            pause = turns.BETWEEN_GAMES
        turns.begin(match, _next_seat(match, state), now, pause)
    elif not seat.player.is_bot:
        turns.expect(match, now)

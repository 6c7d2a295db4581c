"""Playing a move on a match that the door has locked."""

from datetime import datetime, timedelta
from random import Random
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from games.matches import endings, replay, turns
from games.matches.errors import by_the_rules
from games.matches.models import Match, Move, Seat
from okiya_site.common import statements
from okiya_site.common.refusals import Invalid


def next_seat(match: Match, state: Any) -> Seat:
    number = match.terms.rules.to_move(state)
    assert number is not None, "a running match must wait for someone"
    return match.seats[number]


def begin_game(match: Match, state: Any) -> None:
    turns.wind_clocks(match)
    match.fingerprint = match.terms.rules.fingerprint(state) if match.counts else ""


def advance(
    match: Match, move: str, now: datetime, chance: Random, lag: timedelta = timedelta()
) -> None:
    """Play the mover's move and any of chance's that follow, then hand over or finish."""
    game, before = match.terms.rules, match.load()
    seat = next_seat(match, before)
    with by_the_rules():
        state = game.play(before, move)
    played: list[tuple[int | None, str]] = [(seat.number, move)]
    while drawn := game.chance_move(state, chance):
        state = game.play(state, drawn)
        played.append((None, drawn))

    for number, (by, text) in enumerate(played, match.steps + 1):
        statements.insert(Move(match_id=match.pk, number=number, seat=by, text=text, played_at=now))
    match.state, match.steps = game.dump(state), match.steps + len(played)
    for each, score in zip(match.seats, game.scores(state), strict=True):
        each.score = score
    # However the choice was made, a ranking meant for it must not be played the next time.
    if not seat.repeats_orders and any(move == order.value for order in game.standing_orders):
        seat.orders = []

    if ranks := game.ranks(state):
        endings.play_out(match, ranks, now)
        return
    match.version += 1
    turn_ended = game.turn(state) != game.turn(before)
    if turn_ended or game.to_move(state) != seat.number:
        turns.charge(match, now, lag=lag, with_increment=turn_ended)
        seat.has_moved = True
        pause = timedelta()
        if game.game_number(state) != game.game_number(before):
            begin_game(match, state)
            pause = turns.BETWEEN_GAMES
        turns.begin(match, next_seat(match, state), now, pause)
    elif not match.bot_due_at:
        turns.carry_on(match, now)


def take_back(match: Match, seat: Seat, now: datetime) -> None:
    """Go back to before this seat's last move, but never to before a deal."""
    played = match.moves.filter(number__gt=match.given_moves)
    last = played.filter(Q(seat=seat.number) | Q(seat=None)).last()
    if not last or last.seat is None:
        raise Invalid(_("You have no move to take back in this game."))
    played.filter(number__gte=last.number).delete()
    match.steps = last.number - 1
    match.state = match.terms.rules.dump(replay.state_after(match, match.steps))
    match.version, match.assisted = match.version + 1, True
    turns.charge(match, now)
    turns.begin(match, seat, now)


def follow_orders(match: Match, now: datetime, chance: Random) -> None:
    """Play for each mover in turn who has ranked this choice beforehand."""
    while (seat := match.mover) and seat.orders and not match.bot_due_at:
        legal = match.terms.rules.legal_moves(match.load())
        if not (move := next((order for order in seat.orders if order in legal), None)):
            return
        advance(match, move, now, chance)

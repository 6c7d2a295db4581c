"""Playing a move, for a person or a bot, and the replies that were prepared for it.

`play` shows the whole way, and the file reads on from there.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import SystemRandom
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from games.matches import arrivals, endings, plans, replay, storage, time_warnings, turns
from games.matches.changes import Change
from games.matches.clocks import BETWEEN_GAMES, NO_TIME
from games.matches.conditional import replies
from games.matches.errors import by_the_rules
from games.matches.models import Match, Move, Seat
from games.matches.services.locking import after_change, locked, own_seat
from games.matches.services.results import answer_offers_by_moving
from games.matches.services.waiting import review_arrivals
from okiya_site.common.refusals import Invalid, NotYours, TooLate

chance = SystemRandom()


def play(
    *, match_id: int, player_id: int | None, version: int, move: str, lag: timedelta = NO_TIME
) -> Match:
    """Play a person's move, and return the match as it is stored afterwards.

    `version` is that of the position from which the move was made. If the match has moved on since,
    the move is refused, so one that is sent twice is played once. A `Refusal` changes nothing.
    """
    with locked(match_id, lags={player_id: lag}) as (match, now):
        seat = own_seat(match, player_id)
        _check_version(match, version)
        if match.waiting_for_id != player_id:
            raise NotYours(_("It is not your turn."))
        if match.awaits_players:
            arrivals.moved(seat, now)
        if match.warned:
            time_warnings.note_move(match)
        change = _make_move(match, move, now, lag)
        if change is Change.NEW_TURN:  # a whole turn answers an offer, and a click in one does not
            answer_offers_by_moving(seat)
            seat.followed_plans = []
        change = max(change, _play_conditional_moves(match, seat, now))
        change = max(change, follow_orders(match, now))
        after_change(match, plans.join(seat, change, now))
    if not match.awaits_players:
        return match
    review_arrivals(match_id)  # afterwards, because players are locked before their match
    return storage.settled(match_id)


def _make_move(match: Match, move: str, now: datetime, lag: timedelta = NO_TIME) -> Change:
    """Play the mover's move and any of chance's that follow, then hand over or finish."""
    game, before = match.terms.rules, match.load()
    seat = seat_to_move(match, before)
    with by_the_rules():
        state = game.play(before, move)
    if move == game.undo_move:
        replay.erase_last_move(match)
    else:
        _record(match, seat.number, move, now)
    while drawn := game.chance_move(state, chance):
        state = game.play(state, drawn)
        _record(match, None, drawn, now)

    match.keep(state)
    _note_who_played(seat, before, state)
    for each, score in zip(match.seats, game.scores(state), strict=True):
        each.score = score

    if ranks := game.ranks(state):
        return endings.play_out(match, ranks, now)
    match.version += 1
    turn_ended = game.turn(state) != game.turn(before)
    if not turn_ended and game.to_move(state) == seat.number:
        turns.carry_on(match, now)
        return Change.SAME_TURN

    plans.lapse(match, before)
    match.clock = match.clock.press(now, lag, increment=turn_ended)
    delay = NO_TIME
    if game.game_number(state) != game.game_number(before):
        begin_game(match, state)
        delay = BETWEEN_GAMES
    turns.begin(match, seat_to_move(match, state), now, delay)
    return Change.NEW_TURN


def _note_who_played(seat: Seat, before: Any, state: Any) -> None:
    """Keep what the moves do not show: a stand-in's part, and the turns that nobody played."""
    match, game = seat.match, seat.match.terms.rules
    if forced := game.forced_turns(before, state):
        match.forced_turns = [*match.forced_turns, *forced]
    if match.is_bots_turn and not seat.player.is_bot:
        spans, start = list(seat.stand_in_spans), game.log_length(before)
        if spans and spans[-1][1] == start:
            start, _stop = spans.pop()
        seat.stand_in_spans = [*spans, [start, game.log_length(state)]]


def _play_conditional_moves(match: Match, moved: Seat | None, now: datetime) -> Change:
    """Play the replies that were saved for the last move. Each counts as any other move does."""
    change = Change.DETAIL
    for seat, reply in replies.due(match, moved):
        change = _make_move(match, reply, now)
        answer_offers_by_moving(seat)
    return change


def follow_orders(match: Match, now: datetime) -> Change:
    """Play for each mover in turn who has ranked this choice beforehand."""
    change = Change.DETAIL
    while moves := plans.follow(match):
        change = max(change, *(_make_move(match, move, now) for move in moves))
    return change


def play_for_bot(*, match_id: int, version: int, moves: Sequence[str]) -> None:
    """Play the moves that a bot has chosen, unless the match has moved on while it thought."""
    with locked(match_id, in_web_process=False) as (match, now):
        _check_version(match, version)
        changes = [_make_move(match, move, now) for move in moves]
        changes.append(_play_conditional_moves(match, None, now))
        after_change(match, max(*changes, follow_orders(match, now)))


def take_back(*, match_id: int, player_id: int | None, version: int | None = None) -> Match:
    """Go back to before this player's last move, but never to before a deal."""
    with locked(match_id) as (match, now):
        check_may_be_helped(match, player_id)
        if version not in (None, match.version):
            raise TooLate(_("The board had changed, so nothing was taken back."))
        seat, played = own_seat(match, player_id), match.moves.filter(number__gt=match.given_moves)
        last = played.filter(Q(seat=seat.number) | Q(seat=None)).last()
        if not last or last.seat is None:
            raise Invalid(_("You have no move to take back in this game."))
        played.filter(number__gte=last.number).delete()
        match.steps = last.number - 1
        match.keep(replay.state_after(match, match.steps))
        replies.forget(match)
        match.version, match.assisted = match.version + 1, True
        match.clock = match.clock.charge(now)
        turns.begin(match, seat, now)
        return after_change(match, Change.NEW_TURN)


def check_may_be_helped(match: Match, player_id: int | None) -> None:
    own_seat(match, player_id)
    if not match.allows_assists:
        raise NotYours(_("Hints and take-backs are for casual Okiya matches against a bot."))


def _check_version(match: Match, version: int) -> None:
    if version != match.version:
        raise TooLate(_("The board had changed, so that move was not played."))


def seat_to_move(match: Match, state: Any) -> Seat:
    number = match.terms.rules.to_move(state)
    assert number is not None, "a running match must wait for someone"
    return match.seats[number]


def _record(match: Match, seat: int | None, text: str, now: datetime) -> None:
    match.steps += 1
    storage.add_move(
        Move(match_id=match.pk, number=match.steps, seat=seat, text=text, played_at=now)
    )


def begin_game(match: Match, state: Any) -> None:
    match.clock = match.clock.new_game()
    match.fingerprint = match.terms.rules.fingerprint(state) if match.counts else ""

"""Every change to a match. Views, sockets, tasks and the admin all call these.

Each change has the same three steps: lock the match, change it in memory, and call `after_change`,
which stores it and sets off whatever follows. `play` shows the whole way, and the file reads on
from there.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.ladder import services as ladder
from games.matches import (
    arrivals,
    bots,
    endings,
    notifications,
    outages,
    plans,
    prepared_deals,
    replay,
    signals,
    stalls,
    storage,
    time_warnings,
    turns,
)
from games.matches.changes import Change
from games.matches.clocks import BETWEEN_GAMES, MAX_REFUND, NO_TIME
from games.matches.conditional import replies
from games.matches.errors import by_the_rules
from games.matches.models import Ending, Match, Move, Seat, Status
from games.matches.terms import Terms
from okiya_site.common import availability, transactions
from okiya_site.common.after_commit import broadcast
from okiya_site.common.refusals import Invalid, NotYours, TooLate

chance = SystemRandom()
FAIR_WAIT = timedelta(seconds=20)  # after this, aborting is the fault of whoever has not moved


# A move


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
            _answer_offers_by_moving(seat)
            seat.followed_plans = []
        change = max(change, _play_conditional_moves(match, seat, now))
        change = max(change, _follow_orders(match, now))
        after_change(match, plans.join(seat, change, now))
    if not match.awaits_players:
        return match
    review_arrivals(match_id)  # afterwards, because players are locked before their match
    return storage.settled(match_id)


def _make_move(match: Match, move: str, now: datetime, lag: timedelta = NO_TIME) -> Change:
    """Play the mover's move and any of chance's that follow, then hand over or finish."""
    game, before = match.terms.rules, match.load()
    seat = _seat_to_move(match, before)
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
        _begin_game(match, state)
        delay = BETWEEN_GAMES
    turns.begin(match, _seat_to_move(match, state), now, delay)
    return Change.NEW_TURN


def _play_conditional_moves(match: Match, moved: Seat | None, now: datetime) -> Change:
    """Play the replies that were saved for the last move. Each counts as any other move does."""
    change = Change.DETAIL
    for seat, reply in replies.due(match, moved):
        change = _make_move(match, reply, now)
        _answer_offers_by_moving(seat)
    return change


# What follows a change


def after_change(match: Match, change: Change) -> Match:
    """Store a locked match, and set off what follows. A change that does not end here is lost.

    Notices commit with the match. Broadcasts and tasks wait for the commit, and may then fail
    without harm, because pings and sweeps find whatever they would have told of.
    """
    before = match.stored_columns[0]
    storage.save(match)
    broadcast(group(match.pk), {"type": "match_changed", "revision": match.revision})
    if change is Change.DEADLINE_MOVED:
        on_deadline_moved(match)
    elif change is Change.SAME_TURN:
        on_same_turn(match)
    elif change is Change.SAME_PLAYER:
        notifications.turn_over(match)
    elif change is Change.NEW_TURN:
        on_new_turn(match)
    elif change is Change.FINISHED:
        on_finished(match)
    elif change is Change.ANNULLED:
        on_annulled(match)
    if before["warned"] and change is not Change.DETAIL:
        time_warnings.revise(before["waiting_for_id"])
    if not (match.terms.is_live and match.is_playing):
        notifications.refresh_lists(match)
    return match


def on_deadline_moved(match: Match) -> None:
    notifications.deadline_moved(match)


def on_same_turn(match: Match) -> None:
    if match.is_bots_turn:
        bots.ask(match)


def on_new_turn(match: Match) -> None:
    if match.is_bots_turn:
        bots.ask(match)
    notifications.new_turn(match)


def on_finished(match: Match) -> None:
    replies.drop_lines(match)
    notifications.match_over(match)
    signals.match_finished.send(Match, match=match)


def on_annulled(match: Match) -> None:
    signals.match_annulled.send(Match, match=match)


def group(match_id: int) -> str:
    """Name the channel group that hears of each new revision of a match."""
    return f"match.{match_id}"


# The lock


@contextmanager
def locked(
    match_id: int,
    *,
    in_web_process: bool = True,
    lags: Mapping[int | None, timedelta] | None = None,
) -> Iterator[tuple[Match, datetime]]:
    """Open a transaction, and give the block a running match under its row lock, and the time.

    A deadline that has passed is dealt with first. If that ends the match, the block never runs,
    and the ending is committed before `TooLate` is raised. `lags` has the measured lag of a player
    who is moving, by their id.
    """
    with _transaction(match_id, in_web_process) as (match, now, served):
        _end_stall(match, served, now)
        # A worker may be running while the site is not, so it judges by the last heartbeat.
        judged_at = now if in_web_process else served.site
        _time_out_if_overdue(match, now, judged_at, (lags or {}).get(match.waiting_for_id))
        if match.is_playing:
            yield match, now
            return
    raise TooLate(_("This match is over."))


@transactions.brief()
def flag(match_id: int) -> None:
    """Deal with a deadline that passed while the site was up. The sweep calls this.

    A match whose row is locked is skipped, since whoever holds it will do the same.
    """
    if Match.objects.filter(pk=match_id).select_for_update(skip_locked=True).exists():
        with _transaction(match_id, in_web_process=False) as (match, now, served):
            _end_stall(match, served, now)
            _time_out_if_overdue(match, now, judged_at=served.site)


def _time_out_if_overdue(
    match: Match, now: datetime, judged_at: datetime | None, lag: timedelta | None = None
) -> None:
    """Unless their lag is known, the mover gets the largest refund: a move may be on its way."""
    allowed = MAX_REFUND if lag is None else lag
    if match.mover and judged_at and match.clock.is_overdue(judged_at, allowed):
        after_change(match, endings.time_out(match, match.mover, now))


@contextmanager
def _transaction(
    match_id: int, in_web_process: bool
) -> Iterator[tuple[Match, datetime, outages.Served]]:
    """The heartbeat is read under the lock, because the wait for that may have been an outage."""
    if in_web_process:
        availability.check()
    try:
        for may_catch_up in in_web_process, False:
            with stalls.noticed(match_id), transactions.brief():
                match = storage.lock(match_id)
                now, served = timezone.now(), outages.served()
                if not (may_catch_up and outages.is_out_of_step(served.site, now)):
                    yield match, now, served
                    return
            outages.beat()  # with the match released, since its lock comes after the heartbeat's
    except availability.DATABASE_FAILURES as error:
        if in_web_process and not transactions.met_a_lock(error):
            availability.pause(refusing=True)
        raise


def _end_stall(match: Match, served: outages.Served, now: datetime) -> None:
    """Give back any time for which somebody else's lock has kept this match out of reach."""
    if not (since := served.stalled.get(match.pk)):
        return
    stalls.forget(match.pk)
    if match.is_playing:
        match.clock = match.clock.after_outage(since, now)
        after_change(match, Change.DEADLINE_MOVED)


# The beginning


@dataclass(frozen=True)
class Opening:
    """A set-up, and the moves that are laid out on it before play begins."""

    setup: Any
    moves: Sequence[str] = ()


@dataclass(frozen=True)
class Origin:
    """The competition that arranges a match. The match is compulsory, and its first seat begins."""

    name: str
    path: str


@transaction.atomic
def start(
    *,
    terms: Terms,
    players: Sequence[User],
    rematch_of: Match | None = None,
    opening: Opening | None = None,
    origin: Origin | None = None,
    await_players: bool = False,
) -> Match:
    """Create a match, with the players seated in this order, and start its first turn.

    With `await_players`, a live match between people calls them, and its clocks wait. This knows
    nothing of their other challenges, so the rest of the site calls the lobby's `start_match`.
    """
    game, now = terms.rules, timezone.now()
    match = Match(**terms.columns(), started_at=now, assisted=bool(opening))
    if origin:
        match.origin, match.origin_name, match.compulsory = origin.path, origin.name, True
    opening = opening or Opening(_set_up(terms, len(players), rematch_of, in_order=bool(origin)))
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
    if terms.time_control.hours:
        for seat in match.people:
            seat.night_zone, seat.night_starts = seat.player.zone.key, seat.player.night_starts
    if await_players and terms.is_live and len(match.people) > 1:
        arrivals.begin(match)
    _begin_game(match, state)
    turns.begin(match, _seat_to_move(match, state), now)
    match.save()
    Seat.objects.bulk_create(match.seats)
    Move.objects.bulk_create(given)

    on_new_turn(match)
    notifications.refresh_lists(match)
    for seat in match.absentees:
        notifications.call(seat)
    return match


def review_arrivals(match_id: int, *, in_web_process: bool = True) -> None:
    """Start a waiting match's clocks if everyone is there, and otherwise show who is not."""
    seen = storage.settled(match_id)
    if arrivals.is_up_to_date(seen):
        return
    if in_web_process:
        outages.catch_up()  # before any lock, because crediting an outage takes them all
    with stalls.noticed(match_id), transactions.brief():
        # So that two matches with a player in common cannot both find them free.
        people = User.objects.filter(pk__in=[seat.player_id for seat in seen.people])
        list(people.order_by("pk").select_for_update(no_key=True).values_list("pk"))
        with suppress(TooLate), locked(match_id, in_web_process=False) as (match, now):
            if match.awaits_players:
                arrivals.update(match, now)
                after_change(match, Change.DEADLINE_MOVED)


def set_aside(match_id: int) -> None:
    """Make a match against bots wait while its player meets a person. Lock that player first."""
    with suppress(TooLate), locked(match_id, in_web_process=False) as (match, now):
        arrivals.set_aside(match, now)
        after_change(match, Change.DEADLINE_MOVED)


# Other ways in which the position changes


def play_for_bot(*, match_id: int, version: int, moves: Sequence[str]) -> None:
    """Play the moves that a bot has chosen, unless the match has moved on while it thought."""
    with locked(match_id, in_web_process=False) as (match, now):
        _check_version(match, version)
        changes = [_make_move(match, move, now) for move in moves]
        changes.append(_play_conditional_moves(match, None, now))
        after_change(match, max(*changes, _follow_orders(match, now)))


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


def rank_order(
    *,
    match_id: int,
    player_id: int | None,
    move: str,
    ranked: bool | None = None,
    version: int | None = None,
) -> Match:
    """Put an order last in the player's plan, or take it out. None switches."""
    with locked(match_id) as (match, now):
        seat = own_seat(match, player_id)
        plans.rank(seat, plans.find(seat, plans.decision_of(move), version), move, ranked)
        return after_change(match, plans.join(seat, _follow_orders(match, now), now))


def set_plan(
    *,
    match_id: int,
    player_id: int | None,
    version: int | None,
    name: str,
    ranking: Sequence[str] = (),
    asks: bool = False,
    repeats: bool | None = None,
) -> Match:
    """Replace the player's plan for the decision of that name. By default, it is cleared."""
    with locked(match_id) as (match, now):
        seat = own_seat(match, player_id)
        plans.replace(seat, plans.find(seat, name, version), ranking, asks=asks, repeats=repeats)
        return after_change(match, plans.join(seat, _follow_orders(match, now), now))


def repeat_orders(*, match_id: int, player_id: int | None, repeats: bool | None = None) -> Match:
    """Keep the standing orders, or use them once. None switches."""
    with locked(match_id) as (match, _now):
        seat = own_seat(match, player_id)
        seat.repeats_orders = not seat.repeats_orders if repeats is None else repeats
        return after_change(match, Change.DETAIL)


def _follow_orders(match: Match, now: datetime) -> Change:
    """Play for each mover in turn who has ranked this choice beforehand."""
    change = Change.DETAIL
    while moves := plans.follow(match):
        change = max(change, *(_make_move(match, move, now) for move in moves))
    return change


# Endings that somebody asks for


def resign(*, match_id: int, player_id: int | None) -> Match:
    with locked(match_id) as (match, now):
        seat = own_seat(match, player_id)
        return after_change(match, endings.leave(match, seat, Ending.RESIGNATION, now))


def abort(*, match_id: int, player_id: int | None) -> Match:
    """End a match in which not everyone has moved. It counts against whoever held it up."""
    with locked(match_id) as (match, now):
        seat = own_seat(match, player_id)
        _check_not_compulsory(match)
        if match.under_way:
            raise TooLate(_("Everyone has moved, so the match can no longer be aborted."))
        if match.is_rated_against_bots:
            raise TooLate(_("A rated match against bots cannot be aborted. Play on, or resign."))
        if seat == match.mover or now < (match.clock_started_at or now) + FAIR_WAIT:
            endings.lapse(seat, now)
        elif match.mover and match.terms.is_live:
            endings.lapse(match.mover, now)
        return after_change(match, endings.abort(match, Ending.ABORT, now, by=seat))


def stop_waiting(*, match_id: int, player_id: int | None) -> Match:
    """Unlike `abort`, this cannot count against someone whose opponent came a moment ago."""
    with locked(match_id) as (match, now):
        seat = own_seat(match, player_id)
        _check_not_compulsory(match)
        if not match.awaits_players:
            raise TooLate(_("Everyone is here now, and the match has begun."))
        return after_change(match, endings.abort(match, Ending.ABORT, now, by=seat))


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
    players, ranks = [s.player for s in match.seats], [s.rank or 0 for s in match.seats]
    ladder.annul(match_id=match_id, ladder=match.terms.ladder, players=players, ranks=ranks)
    return after_change(match, Change.ANNULLED)


# Checks and small steps


def why_no_draw_offer(seat: Seat) -> str | None:
    match = seat.match
    if len(match.stayers) < (len(match.seats) if match.terms.rules.has_draws else 2):
        return _("Bots play every match out.")
    if match.compulsory and not match.terms.rules.has_draws:
        return _("A competition’s match cannot be abandoned.")
    if not match.under_way:
        return _("That can be offered once everyone has moved.")
    if not seat.may_offer_draw and not any(other.offers_draw for other in seat.opponents):
        return _("You can offer that again after your next move.")
    return None


def check_may_be_helped(match: Match, player_id: int | None) -> None:
    own_seat(match, player_id)
    if not match.allows_assists:
        raise NotYours(_("Hints and take-backs are for casual games of Okiya against a bot."))


def _set_up(terms: Terms, seats: int, rematch_of: Match | None, *, in_order: bool) -> Any:
    game, prepared = terms.rules, prepared_deals.take(terms.rules, terms.options)
    if in_order:
        return game.set_up_in_order(seats, terms.options, chance, prepared)
    if rematch_of:
        finished = rematch_of.status == Status.FINISHED
        ranks = tuple(seat.rank or 0 for seat in rematch_of.seats) if finished else None
        if (state := game.set_up_rematch(rematch_of.load(), ranks, chance, prepared)) is not None:
            return state
    return game.set_up(seats, terms.options, chance, prepared)


def own_seat(match: Match, player_id: int | None) -> Seat:
    seat = match.seat_of(player_id)
    if not seat or seat.left_by or not seat.player.is_active:
        raise NotYours(_("You are not playing in this match."))
    return seat


def _check_not_compulsory(match: Match) -> None:
    if match.compulsory:
        raise TooLate(_("A competition’s match cannot be aborted. You can resign it."))


def _check_version(match: Match, version: int) -> None:
    if version != match.version:
        raise TooLate(_("The board had changed, so that move was not played."))


def _seat_to_move(match: Match, state: Any) -> Seat:
    number = match.terms.rules.to_move(state)
    assert number is not None, "a running match must wait for someone"
    return match.seats[number]


def _record(match: Match, seat: int | None, text: str, now: datetime) -> None:
    match.steps += 1
    storage.add_move(
        Move(match_id=match.pk, number=match.steps, seat=seat, text=text, played_at=now)
    )


def _begin_game(match: Match, state: Any) -> None:
    match.clock = match.clock.new_game()
    match.fingerprint = match.terms.rules.fingerprint(state) if match.counts else ""


def _answer_offers_by_moving(seat: Seat) -> None:
    seat.may_offer_draw, seat.draw_declined = True, False
    if not seat.offers_draw:
        _decline_offers(seat)


def _decline_offers(seat: Seat) -> None:
    for other in seat.opponents:
        if other.offers_draw:
            other.offers_draw, other.draw_declined = False, True

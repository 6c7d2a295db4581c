"""Creating a match."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.ladder import services as ladder
from games.matches import arrivals, notifications, prepared_deals, turns
from games.matches.models import Match, Move, Seat, Status
from games.matches.origins import Origin
from games.matches.services import moves
from games.matches.services.locking import on_new_turn
from games.matches.services.moves import begin_game, seat_to_move
from games.matches.terms import Terms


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
    origin: Origin | None = None,
    await_players: bool = False,
    unrated_seats: Collection[int] = (),
) -> Match:
    """Create a match, with the players seated in this order, and start its first turn.

    With `await_players`, a live match between people calls them, and its clocks wait. This knows
    nothing of their other challenges, so the rest of the site calls the lobby's `start_match`.
    """
    game, now = terms.rules, timezone.now()
    match = Match(**terms.columns(), started_at=now, assisted=bool(opening))
    if origin:
        match.origin, match.compulsory = origin.path, True
        match.origin_name, match.origin_season = origin.name, origin.season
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
    for number in unrated_seats:
        match.seats[number].unrated = True
    if terms.time_control.hours:
        for seat in match.people:
            seat.night_zone, seat.night_starts = seat.player.zone.key, seat.player.night_starts
    if await_players and terms.is_live and len(match.people) > 1:
        arrivals.begin(match)
    begin_game(match, state)
    turns.begin(match, seat_to_move(match, state), now)
    match.save()
    Seat.objects.bulk_create(match.seats)
    Move.objects.bulk_create(given)

    on_new_turn(match)
    notifications.refresh_lists(match)
    for seat in match.absentees:
        notifications.call(seat)
    return match


def _set_up(terms: Terms, seats: int, rematch_of: Match | None, *, in_order: bool) -> Any:
    game, prepared = terms.rules, prepared_deals.take(terms.rules, terms.options)
    if in_order:
        return game.set_up_in_order(seats, terms.options, moves.chance, prepared)
    if rematch_of:
        finished = rematch_of.status == Status.FINISHED
        ranks = tuple(seat.rank or 0 for seat in rematch_of.seats) if finished else None
        if (
            state := game.set_up_rematch(rematch_of.load(), ranks, moves.chance, prepared)
        ) is not None:
            return state
    return game.set_up(seats, terms.options, moves.chance, prepared)

"""What is wrong with one match. Results are worked out afresh, not by the code that stored them."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.utils import timezone

from games.matches import clocks
from games.matches.models import Ending, Match, Result, Status
from games.rules.errors import RulesError

CLOCK_DRIFT = timedelta(minutes=1)  # between the site's machines


def faults(match: Match) -> Iterator[str]:
    if [seat.number for seat in match.seats] != list(range(len(match.seats))):
        yield "its seats are not numbered from 0"
        return
    yield from _numbering(match)
    try:
        state = match.load()
        yield from _replay(match)
        yield from _scores(match, state)
        yield from _way_on(match, state) if match.is_playing else _ending(match, state)
        yield from _result(match, state)
    except Exception as error:  # damaged data can break a game's code in any way
        yield f"it cannot be read ({error!r})"


def _numbering(match: Match) -> Iterator[str]:
    numbers = [move.number for move in match.moves.all()]
    if len(numbers) != match.steps:
        yield f"it counts {match.steps} moves and has {len(numbers)}"
    for due, number in enumerate(numbers, 1):
        if number != due:
            yield f"move {due} is missing" if number > due else f"move {number} is one too many"
            return


def _replay(match: Match) -> Iterator[str]:
    game = match.terms.rules
    state = game.load(match.setup)
    for move in match.moves.all():
        if move.seat != game.to_move(state):
            yield f"move {move.number} is by the wrong seat"
            return
        try:
            state = game.play(state, move.text)
        except RulesError:
            yield f"move {move.number} is against the rules"
            return
    # Through `load`, because an earlier release may have stored it in an earlier form.
    if game.dump(state) != game.dump(match.load()):
        yield "its moves do not lead to its stored state"


def _scores(match: Match, state: Any) -> Iterator[str]:
    stored, due = tuple(seat.score for seat in match.seats), match.terms.rules.scores(state)
    if stored != due:
        yield f"its scores are {stored} and should be {due}"


def _way_on(match: Match, state: Any) -> Iterator[str]:
    number = match.terms.rules.to_move(state)
    if number is None:
        yield "it is running, but its game waits for nobody"
        return
    if match.to_move != number:
        yield f"it waits for seat {match.to_move}, but seat {number} is to move"
        return
    mover = match.seats[number]
    may_wait = len(match.people) > 1 or (match.is_set_aside and not match.rated)
    if match.awaits_players and not (match.terms.is_live and may_wait):
        yield "it waits for its players, which only a live match between people does"
    if match.bot_due_at:
        if match.waiting_for_id != (mover.player_id if mover.player.is_bot else None):
            yield "a bot is to move, but it waits for someone else"
        if match.bot_due_at > timezone.now() + clocks.BOT_PATIENCE + CLOCK_DRIFT:
            yield "its bot's turn is put off too long"
        if match.deadline or match.stopped:
            yield "a bot is on the clock"
    elif mover.player.is_bot or mover.left_by:
        yield "a bot is to move, and none will be asked"
    elif match.waiting_for_id != mover.player_id:
        yield "it waits for someone other than its mover"
    elif match.stopped and (match.deadline or match.terms.is_live):
        yield "its clock is marked as stopped, and cannot be"
    elif not match.stopped and not (match.deadline and match.clock_started_at):
        yield "its mover's clock is not running"


def _ending(match: Match, state: Any) -> Iterator[str]:
    if not (match.ending and match.ended_at):
        yield "it is over, but does not say how and when it ended"
    elif (match.ending == Ending.PLAYED_OUT) != bool(match.terms.rules.ranks(state)):
        yield f"its position does not fit its ending, {match.ending}"
    if match.to_move is not None or match.waiting_for_id or match.deadline or match.bot_due_at:
        yield "it is over, but still waits for a move"
    if match.awaits_players:
        yield "it is over, but still waits for its players"


def _result(match: Match, state: Any) -> Iterator[str]:
    stored = [(seat.rank, seat.result) for seat in match.seats]
    due: list[tuple[int | None, str]] = [(None, "")] * len(stored)
    if match.status == Status.FINISHED:
        ranks = _ranks(match, state)
        first = Result.DRAW if set(ranks) == {1} else Result.WIN
        due = [(rank, (first if rank == 1 else Result.LOSS).value) for rank in ranks]
        for seat in match.seats:
            if seat.dropped_out:
                due[seat.number] = ranks[seat.number], ""
    if stored != due:
        yield f"its result is {stored} and should be {due}"


def _ranks(match: Match, state: Any) -> list[int]:
    if match.ending == Ending.AGREEMENT:
        return [1] * len(match.seats)
    game = match.terms.rules
    # Only in a game with stand-ins does the order of the seats settle equal scores.
    by_score = [(-s, n if game.has_stand_ins else 0) for n, s in enumerate(game.scores(state))]
    standing = game.ranks(state) or by_score
    order = [(bool(seat.left_by), -seat.left_as, standing[seat.number]) for seat in match.seats]
    return [sorted(order).index(place) + 1 for place in order]

"""Judging moves, and rating a first attempt once."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.ladder import elo
from games.matches.errors import by_the_rules
from games.rules.okiya.garden import CELL_NAMES, Cell, parse_cell
from games.study.puzzles.models import Attempt, Puzzle, Puzzler, Result
from okiya_site.common.refusals import Invalid


def legal_move(puzzle: Puzzle, step: int, move: str) -> Cell:
    """A slip onto a tile that may not be taken is refused, and is no mistake."""
    if not 0 <= step < puzzle.steps:
        raise Invalid(_("This puzzle has no such move."))
    with by_the_rules():
        return puzzle.after(2 * step).play(parse_cell(move)).moves[-1]


def play(attempt: Attempt, step: int, move: str) -> None:
    """A move from any other step than the attempt's own, as from an old tab, is ignored."""
    if not attempt.is_open or step != attempt.step:
        return
    cell = legal_move(attempt.puzzle, step, move)
    if cell != attempt.puzzle.line[2 * step]:
        attempt.result, attempt.mistake = Result.FAILED, CELL_NAMES[cell]
        return
    attempt.step += 1
    if attempt.step == attempt.puzzle.steps:
        attempt.result = Result.SOLVED


def give_up(attempt: Attempt) -> None:
    if attempt.is_open:
        attempt.result = Result.GAVE_UP


def keep_day(attempt: Attempt, today: date) -> None:
    """A daily puzzle counts for the streak if it was opened in time, and begun by the next day."""
    day = attempt.puzzle.day
    if not (day and attempt.is_open):
        return
    if day >= today:  # tomorrow's is out already further east, and may be sent by a friend
        attempt.day = day
    elif not attempt.step and today - day > timedelta(days=1):
        attempt.day = None


@contextmanager
def first_attempt(player: User, puzzle: Puzzle, *, rated: bool = True) -> Iterator[Attempt]:
    """The attempt, to change under the player's lock. It is rated as it ends."""
    with transaction.atomic():
        puzzler = Puzzler.objects.select_for_update().get_or_create(player=player)[0]
        attempt = Attempt.objects.get_or_create(player=player, puzzle=puzzle)[0]
        keep_day(attempt, timezone.localdate(timezone=player.zone))
        was_open = attempt.is_open
        yield attempt
        if was_open and not attempt.is_open:
            if rated:
                _rate(puzzler, attempt)
                puzzler.solved += attempt.result == Result.SOLVED
            puzzler.may_run_short = True
            puzzler.save()
        attempt.save()


def adopt(player: User, earlier: Attempt) -> None:
    """Make theirs what they did before logging in, unrated. A result that they have stays."""
    with first_attempt(player, earlier.puzzle, rated=False) as attempt:
        if attempt.is_open:
            attempt.result, attempt.mistake = earlier.result, earlier.mistake
            attempt.step = max(attempt.step, earlier.step) if earlier.is_open else earlier.step
            attempt.day = attempt.day or earlier.day


def _rate(puzzler: Puzzler, attempt: Attempt) -> None:
    """As a game between the player and the puzzle."""
    puzzle = Puzzle.objects.select_for_update(no_key=True).get(pk=attempt.puzzle_id)
    sides = puzzler, puzzle
    ranks = (1, 2) if attempt.result == Result.SOLVED else (2, 1)
    entrants = [
        elo.Entrant(side.rating, rank, side.provisional)
        for side, rank in zip(sides, ranks, strict=True)
    ]
    changes = elo.changes(entrants)
    for side, change in zip(sides, changes, strict=True):
        side.rating += change or 0
        side.attempts += 1
    attempt.change = changes[0]
    puzzle.save(update_fields=["rating", "attempts"])

from functools import cached_property
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.ladder import elo
from games.rules.okiya.garden import CELL_NAMES, parse_cell
from games.rules.okiya.position import Position
from games.rules.okiya.puzzles import Goal, Line, Problem

PROVISIONAL_ATTEMPTS = 20


class Rated(models.Model):
    rating = models.IntegerField(_("rating"), default=elo.START)
    attempts = models.PositiveIntegerField(_("rated attempts"), default=0)

    class Meta:
        abstract = True

    @property
    def provisional(self) -> bool:
        return self.attempts < PROVISIONAL_ATTEMPTS


class Puzzle(Rated):
    """A *step* is one of the player's moves, counted from 0. A *ply* is a move by either side."""

    position = models.CharField(_("position"), max_length=64, unique=True)
    goal = models.CharField(
        _("goal"),
        max_length=4,
        choices=[(Goal.WIN.value, _("Find the win")), (Goal.HOLD.value, _("Avoid losing"))],
    )
    solution = models.CharField(_("solution"), max_length=48)
    day = models.DateField(_("daily puzzle of"), null=True)

    class Meta:
        verbose_name = _("puzzle")
        verbose_name_plural = _("puzzles")
        constraints = [
            # Partial, or SQLite would search it for all the puzzles that have no day.
            models.UniqueConstraint(
                fields=["day"], condition=models.Q(day__isnull=False), name="one_puzzle_a_day"
            )
        ]
        indexes = [
            models.Index(fields=["rating", "id"], name="puzzles_by_rating"),
            models.Index(fields=["attempts", "rating"], name="puzzles_by_attempts"),
        ]

    def __str__(self) -> str:
        return _("Puzzle %d") % self.pk

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.pk])

    @classmethod
    def of(cls, problem: Problem) -> Self:
        return cls(
            position=str(problem.start),
            goal=problem.goal,
            solution=" ".join(CELL_NAMES[cell] for cell in problem.solution),
            rating=problem.grade,
        )

    @cached_property
    def start(self) -> Position:
        return Position.parse(self.position)

    @cached_property
    def line(self) -> Line:
        return tuple(map(parse_cell, self.solution.split()))

    @property
    def steps(self) -> int:
        return (len(self.line) + 1) // 2

    def after(self, plies: int) -> Position:
        return Position(self.start.deal, self.start.moves + self.line[:plies])


class Puzzler(Rated):
    """A player's standing. Its row lock puts their moves in order."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    solved = models.PositiveIntegerField(default=0)
    may_run_short = models.BooleanField(default=False, db_index=True)  # until a worker has looked

    def __str__(self) -> str:
        return str(self.player)


class Result(models.TextChoices):
    OPEN = "open"
    SOLVED = "solved"
    FAILED = "failed"
    GAVE_UP = "gave_up"


class Attempt(models.Model):
    """A player's first attempt at a puzzle. Later ones leave no trace."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    puzzle = models.ForeignKey(Puzzle, models.PROTECT)
    step = models.PositiveSmallIntegerField(default=0)  # right moves so far
    result = models.CharField(max_length=7, choices=Result, default=Result.OPEN)
    mistake = models.CharField(max_length=2, blank=True)
    change = models.IntegerField(null=True)  # in the player's rating
    day = models.DateField(null=True)  # of the streak, if this was a daily puzzle opened in time
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("player", "puzzle", name="one_first_attempt")]
        indexes = [
            models.Index(fields=["player", "day"], name="streaks"),
            models.Index(fields=["player", "result"], name="open_attempts"),
        ]

    def __str__(self) -> str:
        return f"{self.puzzle}: {self.result}"

    @property
    def is_open(self) -> bool:
        return self.result == Result.OPEN

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.study.puzzles.models import Puzzle


@admin.register(Puzzle)
class PuzzleAdmin(admin.ModelAdmin[Puzzle]):
    """Read-only, because only the solver can vouch for a puzzle."""

    list_display = ["__str__", "goal", "steps", "rating", "attempts", "day"]
    list_filter = ["goal", ("day", admin.EmptyFieldListFilter)]
    ordering = ["-id"]

    @admin.display(description=_("moves to find"))
    def steps(self, puzzle: Puzzle) -> int:
        return puzzle.steps

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

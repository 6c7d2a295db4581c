"""The puzzles that a fresh install starts with. The finder made them, and a test proves them."""

import csv
from pathlib import Path
from typing import Any

from django.apps import apps as global_apps
from django.apps.registry import Apps

FILE = Path(__file__).with_name("starter.csv")


def rows() -> list[dict[str, str]]:
    return list(csv.DictReader(FILE.read_text(encoding="ascii").splitlines()))


def load(using: str, apps: Apps = global_apps, **kwargs: Any) -> None:
    """Runs after every migration, and after a flush."""
    try:
        puzzle = apps.get_model("puzzles", "Puzzle")
    except LookupError:  # migrated backwards
        return
    puzzles = puzzle.objects.using(using)
    if not puzzles.exists():
        puzzles.bulk_create([puzzle(**row) for row in rows()], ignore_conflicts=True)

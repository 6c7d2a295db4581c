import pytest

from games.study.puzzles.models import Puzzle


@pytest.fixture
def puzzle(db):
    """A win in 3, rated as a newcomer is."""
    puzzle = next(each for each in Puzzle.objects.filter(goal="win") if each.steps == 3)
    puzzle.rating = 1500
    puzzle.save()
    return puzzle

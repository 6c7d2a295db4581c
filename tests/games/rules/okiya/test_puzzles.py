from random import Random

from games.rules.okiya import puzzles
from games.rules.okiya.garden import parse_cell
from games.rules.okiya.position import Position
from games.rules.okiya.puzzles import Goal, Problem
from games.rules.okiya.solver import solve
from games.study.puzzles import starter


def prove(problem):
    """By `solve`, which the finder does not use."""
    position, me = problem.start, problem.start.to_move
    verdict = solve(position)
    good = {me} if problem.goal is Goal.WIN else {me, None}
    assert verdict.winner == (me if problem.goal is Goal.WIN else None)
    assert len(position.legal_moves) >= 3
    for cell in problem.solution:
        if position.to_move == me:
            assert len(position.legal_moves) >= 2
            right = [c for c in position.legal_moves if solve(position.play(c)).winner in good]
            assert right == [cell]
        position = position.play(cell)
    assert position.to_move != me
    if problem.goal is Goal.WIN:  # and no defence lasts longer
        assert (position.outcome.winner, position.tiles_left) == (me, verdict.tiles_left)
    else:
        assert solve(position).winner is None


def test_found_puzzles_have_one_right_move_at_every_step():
    found = puzzles.find(Random(1), 1200, 2000, games=40)
    assert {problem.goal for problem in found} == set(Goal)
    for problem in found:
        assert 1200 <= problem.grade <= 2000
        prove(problem)


def test_every_starter_puzzle_is_sound_and_graded_as_the_finder_would():
    grades = {}
    for row in starter.rows():
        start, line = Position.parse(row["position"]), map(parse_cell, row["solution"].split())
        problem = Problem(start, Goal(row["goal"]), tuple(line), int(row["rating"]))
        prove(problem)
        assert puzzles.pose(start) == problem
        if problem.goal is Goal.WIN:
            grades.setdefault(len(problem.solution), []).append(problem.grade)
    means = [sum(each) / len(each) for _length, each in sorted(grades.items())]
    assert len(means) == puzzles.LONGEST_WIN
    assert means == sorted(means)

"""Playing a puzzle through its page."""

from games.rules.okiya.garden import CELL_NAMES


def right(puzzle, step=0):
    return CELL_NAMES[puzzle.line[2 * step]]


def wrong(puzzle, step=0):
    legal = (CELL_NAMES[cell] for cell in puzzle.after(2 * step).legal_moves)
    return next(name for name in legal if name != right(puzzle, step))


def post(client, puzzle, **fields):
    return client.post(puzzle.get_absolute_url(), fields, follow=True)


def solve(client, puzzle):
    return [post(client, puzzle, step=s, move=right(puzzle, s)) for s in range(puzzle.steps)][-1]


def fail(client, puzzle, step=0):
    return post(client, puzzle, step=step, move=wrong(puzzle, step))


def opened(client, address="/learn/puzzles/"):
    return client.get(address, follow=True).context["puzzle"]

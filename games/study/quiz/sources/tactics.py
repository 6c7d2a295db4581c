"""Okiya tactics. A question's key seeds its garden, and the solver gives its answer."""

from collections.abc import Callable
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.okiya import Face, explanation, sides
from games.rules.okiya.garden import CELL_NAMES, Cell
from games.rules.okiya.position import Position, shuffled_deal
from games.rules.okiya.review import best_line
from games.rules.okiya.series import Duel
from games.rules.okiya.solver import move_values
from games.study.analysis.values import Worth
from games.study.quiz.models import GENERATED
from games.study.quiz.sources.base import Poser

QUESTIONS = 2000
MOVES_PLAYED = 7, 8, 9  # late enough to be solved within a request, and by a person

Values = dict[Cell, int]


class Tactics:
    slug, in_order = "okiya", True

    @property
    def title(self) -> str:
        return str(GENERATED[self.slug])

    def keys(self) -> list[str]:
        return [f"okiya:{number}" for number in range(QUESTIONS)]

    def pose(self, key: str) -> Poser:
        chance, kind = Random(key), KINDS[int(key.removeprefix("okiya:")) % len(KINDS)]
        while True:
            position = _random_play(chance)
            if len(position.legal_moves) >= 4 and (poser := kind(position, chance)):
                return poser


def _random_play(chance: Random) -> Position:
    position = Position(shuffled_deal(chance))
    for _move in range(chance.choice(MOVES_PLAYED)):
        if position.legal_moves:
            position = position.play(chance.choice(position.legal_moves))
    return position


def wins_at_once(position: Position, chance: Random) -> Poser | None:
    if (cell := _only(move_values(position, sight=1), lambda value: value > 0)) is None:
        return None
    ending = explanation(Duel(0, position.play(cell)), sides())
    return _which_tile(position, cell, chance, _("Which tile wins at once for %(mover)s?"), ending)


def forces_a_win(position: Position, chance: Random) -> Poser | None:
    values = move_values(position)
    cell = _only(values, lambda value: value > 0)
    if cell is None or not 2 <= Worth(values[cell], position.tiles_left).moves <= 3:
        return None
    question = _(
        "Which tile wins for %(mover)s, however well %(other)s defends? "
        "If all 16 tiles are taken and nobody has won, it is a draw."
    )
    why = _("No other tile wins for certain. The best moves are: %(line)s.")
    return _which_tile(position, cell, chance, question, why % {"line": _line(position, cell)})


def holds(position: Position, chance: Random) -> Poser | None:
    values = move_values(position)
    if (cell := _only(values, lambda value: value >= 0)) is None or values[cell]:
        return None
    worst = min(values, key=values.__getitem__)
    question = _(
        "Which is the only tile that saves %(mover)s from losing? "
        "If all 16 tiles are taken and nobody has won, it is a draw."
    )
    why = _("It leads to a draw. Every other tile loses, as in this example: %(line)s.")
    return _which_tile(position, cell, chance, question, why % {"line": _line(position, worst)})


def blunders(position: Position, chance: Random) -> Poser | None:
    if (cell := _only(move_values(position, sight=2), lambda value: value < 0)) is None:
        return None
    reply = best_line(position.play(cell))[0]
    question = _("Which tile would let %(other)s win with the very next move?")
    why = _("%(other)s then takes %(cell)s. %(ending)s") % {
        **_names(position),
        "cell": CELL_NAMES[reply],
        "ending": explanation(Duel(0, position.play(cell).play(reply)), sides()),
    }
    return _which_tile(position, cell, chance, question, why)


def counts_the_moves(position: Position, chance: Random) -> Poser | None:
    values = move_values(position)
    cell = max(values, key=values.__getitem__)
    needed = Worth(values[cell], position.tiles_left).moves
    if values[cell] <= 0 or needed > 4:
        return None
    answers = {count: ngettext("%d move", "%d moves", count) % count for count in (1, 2, 3, 4)}
    question = _(
        "If %(other)s defends as well as possible, how many moves must %(mover)s make to win?"
    )
    why = _("The best moves are: %(line)s.") % {"line": _line(position, cell)}
    right = answers.pop(needed)
    return Poser(question % _names(position), right, [*answers.values()], why, str(position))


KINDS = wins_at_once, blunders, forces_a_win, holds, counts_the_moves


def _only(values: Values, fits: Callable[[int], bool]) -> Cell | None:
    cells = [cell for cell, value in values.items() if fits(value)]
    return cells[0] if len(cells) == 1 else None


def _line(position: Position, first: Cell) -> str:
    """This move, then best play to the end."""
    moves = enumerate((first, *best_line(position.play(first))), len(position.moves))
    return ", ".join(f"{sides()[number % 2]} {CELL_NAMES[cell]}" for number, cell in moves)


def _names(position: Position) -> dict[str, str]:
    return {"mover": sides()[position.to_move], "other": sides()[1 - position.to_move]}


def _which_tile(position: Position, cell: Cell, chance: Random, question: str, why: str) -> Poser:
    """All four answers are legal, so the picture's marks give nothing away."""
    others = chance.sample([other for other in position.legal_moves if other != cell], 3)
    right, *wrong = (
        _("%(cell)s, %(tile)s") % {"cell": CELL_NAMES[each], "tile": Face(position.deal[each])}
        for each in (cell, *others)
    )
    return Poser(question % _names(position), right, wrong, why, str(position))

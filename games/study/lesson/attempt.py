"""A step of the lesson, and what came of the learner's tap."""

from django.utils.translation import gettext as _

from games.boards import okiya
from games.boards.okiya import Face, Plot
from games.rules.okiya.garden import CELL_NAMES, Cell
from games.rules.okiya.position import Reason
from games.rules.okiya.series import Duel
from games.study.lesson.steps import Step


class Attempt:
    def __init__(self, step: Step, cell: Cell | None) -> None:
        self.step, self.position = step, step.position
        self.mistake = "" if cell is None else mistake(step, cell)
        self.wrong_cell = CELL_NAMES[cell] if cell is not None and self.mistake else None
        self.is_right = False
        if cell is not None and not self.mistake:
            self.position, self.is_right = self.position.play(cell), True
        self.top = None if self.position.top is None else Face(self.position.top)

    @property
    def rows(self) -> list[list[Plot]]:
        rows = okiya.rows(Duel(0, self.position), okiya.sides())
        return [[self._marked(plot) for plot in row] for row in rows]

    def _marked(self, plot: Plot) -> Plot:
        return plot._replace(marks=f"{plot.marks} wrong") if plot.name == self.wrong_cell else plot


def mistake(step: Step, cell: Cell) -> str:
    """Why this tile is not the answer, or nothing if it is."""
    position = step.position
    if cell in position.moves:
        return _("That place already has a token. Choose a tile.")
    if cell not in position.legal_moves:
        if position.top is None:
            return _("That tile is in the middle. The first one must come from the border.")
        words = Face(position.top).words | {"the_tile": Face(position.deal[cell]).words["the_tile"]}
        return _("That is %(the_tile)s. You need %(a_plant)s or %(a_symbol)s.") % words
    if step.is_met_by(after := position.play(cell)):
        return ""
    if step.goal is Reason.LINE:
        return _("That tile matches, but makes no line. Look for three red tokens in a row.")
    if step.goal is Reason.SQUARE:
        return _("That tile matches, but makes no square. Look for three red tokens in an L.")
    reply = after.legal_moves[0]
    words = Face(position.deal[reply]).words | {"cell": CELL_NAMES[reply]}
    return _("Blue could then take %(the_tile)s at %(cell)s. Try another tile.") % words

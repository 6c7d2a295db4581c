"""How a line of conditional moves is drawn and described. It shows only what the rules do."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.boards import okiya
from games.boards.okiya import Face, Plot
from games.matches.conditional.display import Draft, ShownMove
from games.rules.okiya.garden import parse_cell
from games.rules.okiya.series import Series


def tile_taken(move: ShownMove) -> Face:
    series: Series = move.before
    return Face(series.current.position.deal[parse_cell(move.text)])


class PlanBoard:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.series: Series = draft.state
        self.duel, self.position = self.series.current, self.series.current.position
        self.names = [str(seat) for seat in draft.match.seats]
        self.opponent = str(draft.seat.opponents[0])
        self.top = None if self.position.top is None else Face(self.position.top)

    @property
    def rows(self) -> list[list[Plot]]:
        numbers = {move: number for number, move in enumerate(self.draft.line, 1)}
        saved = self.draft.next_moves

        def marked(plot: Plot) -> Plot:
            if number := numbers.get(plot.name):
                words = _("move %d of this plan") % number
                return plot.noted(str(number), words, mark="planned")
            if plot.name in saved:
                return plot.noted(pgettext("on a tile", "Saved"), _("in a saved plan"))
            return plot

        return [[marked(plot) for plot in row] for row in okiya.rows(self.duel, self.names)]

    @property
    def headline(self) -> str:
        own = self.draft.seat.number
        if self.position.outcome:
            if self.duel.winner is None:
                return _("The game would be a draw")
            wins = self.duel.winner == own
            return _("You would win the game") if wins else _("You would lose the game")
        if self.draft.to_move != own:
            return _("If they take…")
        return _("Then you take…") if self.draft.line else _("If you take…")

    @property
    def prompt(self) -> str:
        if self.position.outcome:
            return okiya.explanation(self.duel, self.names)
        if not self.top:
            return _("Choose any tile on the border.")
        if self.draft.to_move == self.draft.seat.number:
            return _("Choose a tile with %(a_plant)s or %(a_symbol)s.") % self.top.words
        return _("Choose their tile, with %(a_plant)s or %(a_symbol)s.") % self.top.words

    @property
    def news(self) -> str:
        """The last move that has really been played since the page was drawn."""
        if not self.draft.meanwhile:
            return ""
        if any(move.seat is None for move in self.draft.meanwhile):
            return _("That game is over. This is the next one.")
        last = self.draft.meanwhile[-1]
        words = tile_taken(last).words | {"name": self.opponent, "cell": last.text}
        if last.step in self.draft.played_steps:
            return _("%(name)s has moved, and your reply at %(cell)s was played.") % words
        if last.seat == self.draft.seat.number:
            return _("You have taken %(the_tile)s at %(cell)s.") % words
        return _("Meanwhile, %(name)s has taken %(the_tile)s at %(cell)s.") % words

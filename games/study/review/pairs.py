"""What the review says differently of a pair, where tiles left count as well as who wins."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.okiya import Entry
from games.rules.okiya.garden import CELL_NAMES
from games.rules.okiya.pair import DRAW, WIN
from games.rules.okiya.review import GameReview
from games.study.review.mistakes import Mistake


class Slip(NamedTuple):
    """A move of the first game that kept its result, but not its tiles."""

    step: int
    text: str


def slips(entry: Entry, game: GameReview, names: Sequence[str]) -> list[Slip]:
    found = []
    for index, move in enumerate(game.moves):
        if move.best is None:
            continue
        if move.before == WIN:
            sentence = ngettext(
                "Move %(number)d: by taking %(best)s, %(name)s could have won "
                "with %(tiles)d more tile left.",
                "Move %(number)d: by taking %(best)s, %(name)s could have won "
                "with %(tiles)d more tiles left.",
                move.tiles_lost,
            )
        else:
            sentence = ngettext(
                "Move %(number)d: by taking %(best)s, %(name)s could have lost "
                "with %(tiles)d tile fewer left.",
                "Move %(number)d: by taking %(best)s, %(name)s could have lost "
                "with %(tiles)d fewer tiles left.",
                move.tiles_lost,
            )
        step, _cell, seat = entry.moves[index]
        words = {"number": index + 1, "tiles": move.tiles_lost, "best": CELL_NAMES[move.best]}
        found.append(Slip(step, sentence % (words | {"name": names[seat]})))
    return found


class MatchMistake(Mistake):
    """In the second game it is the match that is thrown away, perhaps without losing the game."""

    @property
    def headline(self) -> str:
        if self.move.before == WIN:
            return _("%(name)s threw away a won match with %(played)s") % self.words
        return _("%(name)s threw away a drawn match with %(played)s") % self.words

    @property
    def consequence(self) -> str:
        assert self.move.answer is not None
        if self.move.after == DRAW:
            sentence = _("Now %(rival)s can draw the match with %(answer)s.")
        else:
            sentence = _("Now %(rival)s can win the match with %(answer)s.")
        return sentence % (self.words | {"answer": CELL_NAMES[self.move.answer]})

    @property
    def promise(self) -> str:
        if self.move.before == WIN:
            return _("Playing %(better)s instead wins the match.") % self.words
        return _("Playing %(better)s instead draws the match.") % self.words

    @property
    def choice_left(self) -> str:
        end = self._along(self.move.better)
        assert end.outcome
        if len(self.move.better) == 1:
            return ""
        if end.outcome.winner is None:
            return _("With perfect play, this game is then a draw.")
        winner = self.words["name" if end.outcome.winner == self.before.to_move else "rival"]
        return ngettext(
            "With perfect play, %(winner)s then wins this game with %(tiles)d tile left.",
            "With perfect play, %(winner)s then wins this game with %(tiles)d tiles left.",
            end.tiles_left,
        ) % {"winner": winner, "tiles": end.tiles_left}

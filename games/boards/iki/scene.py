"""What every part of the board is drawn from, and the things in it that can be pointed at."""

from collections.abc import Callable
from typing import NamedTuple

from games.matches.errors import by_the_rules
from games.rules.iki.refusals import refusal
from games.rules.iki.state import Asked, State
from okiya_site.common.refusals import Invalid

Names = tuple[str, ...]  # of the players, by seat


class Press(NamedTuple):
    """What pressing a button would do for this viewer."""

    move: str = ""
    why: str = ""  # the move cannot be made

    @property
    def can(self) -> bool:
        return bool(self.move) and not self.why


NO_MOVE = Press()


class Thing(NamedTuple):
    """A button. If it is `readable`, the panel `about-<id>` says what it does."""

    id: str
    label: str
    press: Press
    marks: str = ""  # CSS classes
    readable: bool = True
    choosing: str = ""  # the words on that panel's button for making the move


class Scene(NamedTuple):
    """What a viewer sees. It is the same for everyone but the player who is being asked."""

    state: State
    names: Names
    at_risk: set[str]  # the houses that the next fire could burn
    asked: Asked | None = None
    objection: Callable[[str], str] | None = None  # to a move that the rules allow, in a lesson

    def asks(self, *questions: Asked) -> bool:
        """Whether the viewer is being asked one of these."""
        return self.asked in questions

    def press(self, move: str) -> Press:
        """The move, with the reason in the viewer's language if the rules would refuse it."""
        if refused := refusal(self.state, move):
            try:
                with by_the_rules():
                    raise refused
            except Invalid as reason:
                return Press(move, str(reason))
        return Press(move, self.objection(move) if self.objection else "")


def classes(**marks: object) -> str:
    return " ".join(mark for mark, on in marks.items() if on)

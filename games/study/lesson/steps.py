"""What the first lesson teaches. The learner is always Red, in one garden throughout."""

from dataclasses import dataclass

from django.utils.translation import gettext_noop

from games.rules.okiya.position import Position, Reason

DEAL = "e4b97ca3815062df"


@dataclass(frozen=True)
class Step:
    moves: str
    title: str
    task: str
    praise: str
    goal: Reason | None = None  # how the move must win; without one, any legal move will do
    unaided: bool = False  # the tiles that may be taken do not stand forward

    @property
    def position(self) -> Position:
        return Position.parse(f"{DEAL} {self.moves}")

    def is_met_by(self, after: Position) -> bool:
        return self.goal is None or (after.outcome and after.outcome.reason) == self.goal


STEPS = (
    Step(
        "",
        gettext_noop("Start at the border"),
        gettext_noop("You are Red. The first tile must come from the border. Take any one."),
        gettext_noop("Your token takes the tile’s place, and Blue must now match that tile."),
    ),
    Step(
        "a1 c4",
        gettext_noop("Match the last tile"),
        gettext_noop("Blue took this tile. Take one with the same plant or the same symbol."),
        gettext_noop("Each tile that you take decides which tiles Blue may take next."),
    ),
    Step(
        "a1 c4 b3 d2",
        gettext_noop("Now without help"),
        gettext_noop("Blue took the maple in the rain. Take any tile with a maple or the rain."),
        gettext_noop("Every turn works like that. Next come the three ways to win."),
        unaided=True,
    ),
    Step(
        "c4 a1 b4 c2 a4 a2",
        gettext_noop("Win with a line"),
        gettext_noop("Four of your tokens in a line win. Take the tile that finishes yours."),
        gettext_noop("Four in a line! A row, a column or a long diagonal wins."),
        Reason.LINE,
    ),
    Step(
        "d3 b3 d2 a2 c3 d1",
        gettext_noop("Win with a square"),
        gettext_noop("Four of your tokens in a square, two by two, also win. Finish yours."),
        gettext_noop("A square! It wins anywhere on the board."),
        Reason.SQUARE,
    ),
    Step(
        "c4 c3 d1 c2 a4 b4 d3 d2",
        gettext_noop("Win by blocking"),
        gettext_noop("A player who cannot move loses. Take a tile that Blue cannot match."),
        gettext_noop("No maple or poem is left, so Blue cannot move and you win."),
        Reason.BLOCKED,
    ),
)

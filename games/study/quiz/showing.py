"""What a page may know of a turn. Nothing here depends on the right answer until one is given."""

from dataclasses import dataclass
from typing import Any

from games.boards import okiya
from games.rules.okiya.position import Position
from games.rules.okiya.series import Duel
from games.study.quiz.models import Turn


@dataclass(frozen=True)
class Option:
    text: str
    mark: str  # "right", "wrong", "removed" or nothing
    share: int | None  # of the other players, in per cent


def options(turn: Turn, answers: list[str]) -> list[Option]:
    marks = dict.fromkeys(turn.removed, "removed")
    if turn.is_answered:
        marks |= {turn.chosen: "wrong", turn.right: "right"}
    shares = [round(100 * votes / sum(turn.votes)) for votes in turn.votes]
    return [
        Option(text, marks.get(place, ""), shares[place] if shares else None)
        for place, text in enumerate(answers)
    ]


def garden(turn: Turn) -> dict[str, Any] | None:
    if not turn.position:
        return None
    position = Position.parse(turn.position)
    rows = okiya.rows(Duel(0, position), okiya.sides())
    return {
        "rows": rows,
        "description": "; ".join(plot.label for row in rows for plot in row),
        "top": okiya.Face(position.top or 0),
        "seat": position.to_move,
        "mover": okiya.sides()[position.to_move],
    }

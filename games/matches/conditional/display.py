"""A player's own conditional moves, as the templates get them."""

import json
import zlib
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.functional import cached_property

from games.matches import replay
from games.matches.conditional import editing, lines
from games.matches.conditional.lines import Line
from games.matches.errors import by_the_rules
from games.matches.models import Match, Seat
from okiya_site.common.refusals import Refusal


class ShownMove(NamedTuple):
    text: str
    step: int  # that it has in the match, or would have
    seat: int | None  # None for chance's
    before: Any  # the state in which it is made


class SavedLine(NamedTuple):
    text: str
    address: str  # of the board with this line on it
    moves: list[ShownMove]
    conflicts: bool  # with the line on the board


class Saved:
    """What this player has saved, and what has been played for them."""

    def __init__(self, seat: Seat) -> None:
        self.seat, self.match = seat, seat.match
        self.own_turn = self.match.mover == seat
        row = editing.saved_by(seat)
        self.lines: list[Line] = row.lines
        self.played_steps: list[int] = row.played
        self.missed = row.missed and self.own_turn

    @property
    def played(self) -> list[ShownMove]:
        """Each reply since their own last move, after the move that it answered."""
        if not (steps := self.played_steps):
            return []
        since = _moves_since(self.match, steps[0] - 2)
        return [move for move in since if move.step in steps or move.step + 1 in steps]

    @property
    def start_address(self) -> str:
        return self.address_of([])

    def address_of(self, line: Line) -> str:
        query = urlencode({"step": self.match.steps, "line": " ".join(line)})
        return f"{reverse('match_plan', args=[self.match.pk])}?{query}"


class Draft(Saved):
    """The line that is being entered on the board. Until it is saved, it lives in the address.

    It was begun after `step` moves of the match. If more have been played since, it keeps what is
    left of it, as a saved line would. A move that breaks the rules is left off, with the `mistake`.
    """

    def __init__(self, seat: Seat, step: int | None, moves: Line) -> None:
        super().__init__(seat)
        self.game, self.mistake = self.match.terms.rules, ""
        is_behind = step is not None and 0 <= step < self.match.steps
        self.meanwhile = _moves_since(self.match, step or 0) if is_behind else []
        played = [move.text for move in self.meanwhile]
        self.was_dropped = any(a != b for a, b in zip(moves, played, strict=False))
        rest = next(iter(lines.after([moves], played)), [])
        self.line, self.state = self._legal_start(rest[: lines.MAX_MOVES + 1])

    def _legal_start(self, moves: Line) -> tuple[Line, Any]:
        try:
            with by_the_rules():
                return lines.play_through(self.game, self.match.load(), moves)
        except Refusal as refusal:
            self.mistake = str(refusal)
            return self._legal_start(moves[:-1])

    @property
    def board_folder(self) -> str:
        return f"boards/{self.match.game}"

    @property
    def text(self) -> str:
        return " ".join(self.line)

    @property
    def address(self) -> str:
        return self.address_of(self.line)

    @property
    def back_address(self) -> str:
        return self.address_of(self.line[:-1])

    @cached_property
    def moves(self) -> list[ShownMove]:
        return _show(self.match, self.match.steps, self.match.load(), self.line)

    @property
    def to_move(self) -> int | None:
        return self.game.to_move(self.state)

    @property
    def is_complete(self) -> bool:
        return lines.ends_with_reply(self.line, own_turn=self.own_turn)

    @property
    def is_saved(self) -> bool:
        return any(lines.starts_with(line, self.line) for line in self.lines)

    @property
    def may_play(self) -> bool:
        """Whether its first move can be made now, with nothing after it left unsaved."""
        return self.own_turn and (self.is_complete or len(self.line) == 1)

    @property
    def next_moves(self) -> set[str]:
        """Those with which a saved line goes on from the position on the board."""
        return {rest[0] for rest in lines.after(self.lines, self.line)}

    @property
    def conflicts(self) -> int:
        return sum(line.conflicts for line in self.saved_lines)

    @cached_property
    def saved_lines(self) -> list[SavedLine]:
        return [
            SavedLine(
                " ".join(line),
                self.address_of(line),
                _show(self.match, self.match.steps, self.match.load(), line),
                self.is_complete and lines.conflict(line, self.line),
            )
            for line in self.lines
        ]

    @property
    def fingerprint(self) -> str:
        """It changes with whatever another tab or the opponent can do to this page."""
        return f"{self.match.version}-{zlib.crc32(json.dumps(self.lines).encode())}"


def _moves_since(match: Match, step: int) -> list[ShownMove]:
    since = match.moves.filter(number__gt=step, number__lte=match.steps)
    return _show(match, step, replay.state_after(match, step), [move.text for move in since])


def _show(match: Match, step: int, state: Any, moves: Line) -> list[ShownMove]:
    game, shown = match.terms.rules, []
    for number, move in enumerate(moves, step + 1):
        before, state = state, game.play(state, move)
        text = lines.as_listed(game, before, move)
        shown.append(ShownMove(text, number, game.to_move(before), before))
    return shown

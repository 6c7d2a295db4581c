"""The review as a finished match's page shows it, at one step."""

from dataclasses import dataclass

from django.db.models import BigIntegerField
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.boards.okiya import Board, MoveLink, Plot
from games.matches.models import Seat
from games.matches.rendering import Display
from games.rules.okiya.garden import CELL_NAMES
from games.rules.okiya.position import Position
from games.rules.okiya.review import GameReview, Tally, after
from games.study.analysis.line import Line
from games.study.guard import is_guarded
from games.study.review import pairs, services
from games.study.review.mistakes import Mistake
from games.study.review.models import Review
from okiya_site.common.statements import Slot, Statement, columns, instance

# Prepared, because the last move of every match waits for it.
_REVIEW = Statement(
    lambda: Review.objects.filter(pk=Slot("id", BigIntegerField())).values_list(*columns(Review))
)


@dataclass(frozen=True)
class Moment:
    """One place in the strip."""

    step: int
    leader: int | None  # a seat
    label: str
    is_mistake: bool


@dataclass(frozen=True)
class ForcedWin:
    """A game that one side could win from its start, whatever the other did."""

    start: Position
    seat: int  # that side's
    winner: str
    loser: str
    viewer_lost: bool


class ReviewedBoard(Board):
    layout = "study/review/_board.html"

    def __init__(self, display: Display) -> None:
        super().__init__(display)
        self.match, self.step = display.match, display.step
        self.analysis_url = Line(self.duel.position, opener=self.duel.opener).address

    @cached_property
    def is_withheld(self) -> bool:
        return is_guarded(self.duel.position)

    @cached_property
    def stored(self) -> Review | None:
        rows = _REVIEW.rows(id=self.match.pk)
        return instance(Review, rows[0]) if rows else None

    @cached_property
    def games(self) -> list[GameReview]:
        """Empty until the worker is done, if it gave up, or while the review is withheld."""
        if not self.stored or self.is_withheld:
            return []
        return [GameReview.load(game) for game in self.stored.games or []]

    @cached_property
    def mistakes(self) -> dict[int, Mistake]:
        """Those of the whole match, by step. Moves that were laid out are nobody's."""
        found = (
            (pairs.MatchMistake if entry.par else Mistake)(entry, index, move, self.names)
            for entry, game in zip(self.record, self.games, strict=False)
            for index, move in enumerate(game.moves)
            if move.is_mistake
        )
        return {each.step: each for each in found if each.step > self.match.given_moves}

    @property
    def mistake(self) -> Mistake | None:
        """The move that was just played, if it was one."""
        return self.mistakes.get(self.step)

    @property
    def game_mistakes(self) -> list[Mistake]:
        return [each for each in self.mistakes.values() if each.entry is self.entry]

    @property
    def sets_par(self) -> bool:
        return self.is_pair and self.number == 1

    @cached_property
    def slips(self) -> list[pairs.Slip]:
        return pairs.slips(self.entry, self.games[0], self.names) if self.sets_par else []

    @property
    def forced_win(self) -> ForcedWin | None:
        """Only where no mistake explains the game. It starts after any moves that were laid out."""
        given = max(0, self.match.given_moves - self.entry.first_step)
        if self.game_mistakes or (seat := self.strip[given].leader) is None:
            return None
        start, viewer = after(self.entry.duel.position, given), self.display.seat
        viewer_lost = viewer is not None and viewer.number != seat
        return ForcedWin(start, seat, self.names[seat], self.names[1 - seat], viewer_lost)

    @property
    def next_mistake(self) -> int | None:
        return next((step for step in self.mistakes if step > self.step), None)

    @property
    def move_links(self) -> list[MoveLink]:
        return [
            link._replace(mark="study/review/_mark.html") if link.step in self.mistakes else link
            for link in super().move_links
        ]

    @property
    def rows(self) -> list[list[Plot]]:
        """The garden, with a mistake and the better move written on it."""
        if not (mistake := self.mistake):
            return super().rows
        notes = {
            mistake.played: ("?", _("the mistake"), "mistaken"),
            mistake.better: (pgettext("on a tile", "Better"), _("the better move"), "better"),
        }
        return [
            [plot.noted(*notes[plot.name]) if plot.name in notes else plot for plot in row]
            for row in super().rows
        ]

    @cached_property
    def strip(self) -> list[Moment]:
        leaders = self.games[self.number - 1].leaders
        return [self._moment(moves, leader) for moves, leader in enumerate(leaders)]

    @property
    def standing(self) -> str:
        if self.duel.position.outcome:
            return ""
        return self._standing(self.strip[self.step - self.entry.first_step].leader)

    @property
    def tallies(self) -> list[tuple[Seat, Tally]]:
        series = self.display.present
        return [(s, services.tally_of(s.number, series, self.games)) for s in self.match.seats]

    def _moment(self, moves: int, player: int | None) -> Moment:
        step, duel = self.entry.first_step + moves, self.entry.duel
        leader = None if player is None else duel.seat_of(player)
        mistake, standing = self.mistakes.get(step), self._standing(leader)
        if not moves:
            return Moment(step, leader, _("Before the first move. %s") % standing, False)
        what = mistake.headline if mistake else CELL_NAMES[duel.position.moves[moves - 1]]
        words = {"number": moves, "what": what, "standing": standing}
        label = _("Move %(number)d: %(what)s. %(standing)s") % words
        return Moment(step, leader, label, bool(mistake))

    def _standing(self, leader: int | None) -> str:
        if self.entry.par:
            drawn = _("With perfect play from here, the match is a draw.")
            won = _("With perfect play from here, %s wins the match.")
        else:
            drawn = _("With perfect play from here, it is a draw.")
            won = _("With perfect play from here, %s wins.")
        return drawn if leader is None else won % self.names[leader]

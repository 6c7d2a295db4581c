"""The parts of IKI's board, as the lesson shows them."""

from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.boards.iki import market, year
from games.boards.iki.asking import Question
from games.boards.iki.attendance import Attendance
from games.boards.iki.board import Common
from games.boards.iki.cues import Cues
from games.boards.iki.holdings import Holdings, Standing, outlook
from games.boards.iki.sheet import Column, Sheet
from games.boards.iki.street import street
from games.boards.iki.summary import summary
from games.rules.iki import moves
from games.rules.iki.bots import KOZO
from games.rules.iki.scoring import score_sheet, standings
from games.rules.iki.state import Asked
from games.study.iki_lesson import coach
from games.study.iki_lesson.progress import LEARNER, Progress
from games.study.iki_lesson.steps import CHAPTERS, NEXT, STEPS


class Player(NamedTuple):
    standing: Standing
    holdings: Holdings


class Contents(NamedTuple):
    title: str
    first_step: int
    is_current: bool


class LessonBoard:
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        state = self.state = progress.state
        self.names = _("Red"), KOZO.name
        common = self.common = Common(state, self.names, Attendance.full(2), stood=False)
        answers = progress.answers.values()
        self.only_tells = NEXT in answers
        scene = common.scene
        if answers and not self.only_tells:
            scene = scene._replace(asked=state.asked, objection=partial(coach.objection, progress))
        self.scene, self.question = scene, Question(scene)
        self.street = street(scene)
        self.slots = year.slots(scene) if scene.asks(Asked.WAY) else ()
        self.market = market.Market(
            market.starters(scene), market.pool(scene, LEARNER), market.buildings(scene)
        )
        self.may_end = moves.END in answers
        self.only_end = self.may_end and len(answers) == 1
        self.may_undo = self.question.may_undo and (self.may_end or progress.is_free)
        self.offers = () if self.only_end and not progress.is_free else self.question.offers
        self.summary = summary(common.log) if self.may_end and self.may_undo else None
        self.players = [self._player(seat) for seat in range(len(self.names))]
        self.standings = tuple(player.standing for player in self.players)
        self.mine = self.players[LEARNER].holdings

    @property
    def headline(self) -> str:
        """Once the learner is playing alone, they are asked just as a match would ask."""
        return _(self.progress.step.title) if self.progress.opens_step else self.question.headline

    @property
    def prompt(self) -> str:
        return coach.words(self.progress) if self.progress.opens_step else self.question.prompt

    @property
    def cues(self) -> Cues:
        """All that followed the last answer, unless months were jumped over."""
        state, before = self.state, (self.progress.before or self.progress).state
        start = len(state.log if self.has_jumped else before.log)
        return Cues(start, state.log[start:], state.deck)

    @property
    def has_jumped(self) -> bool:
        before = self.progress.before
        return bool(before and self.state.turn - before.state.turn > 2 * len(self.names))

    @property
    def sheet(self) -> Sheet | None:
        state = self.state
        if state.asked is not Asked.OVER:
            return None
        names = _("You"), KOZO.name
        columns = tuple(
            Column(seat, names[seat], rank, score_sheet(state, seat))
            for rank, seat in enumerate(standings(state), 1)
        )
        return Sheet(columns, state.history, anyone_left=False, annulled=False)

    @property
    def contents(self) -> list[Contents]:
        found, first = [], 1
        for chapter in CHAPTERS:
            is_current = first <= self.progress.number < first + len(chapter.steps)
            found.append(Contents(_(chapter.title), first, is_current))
            first += len(chapter.steps)
        return found

    @property
    def steps(self) -> int:
        return len(STEPS)

    def _player(self, seat: int) -> Player:
        held = self.common.holdings[seat]
        if seat == LEARNER:
            held = held._replace(outlook=outlook(self.scene, seat))
        score = held.reckoning.score.total
        leads = score > min(each.reckoning.score.total for each in self.common.holdings)
        is_mine = seat == LEARNER
        is_moving = is_mine and self.scene.asked is not None
        return Player(Standing(seat, self.names[seat], score, leads, is_mine, is_moving), held)

"""A match as one viewer sees it. Templates get this, and never the stored state."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from games.ladder import services as ladder
from games.matches import replay, services, vacations
from games.matches.models import Ending, Match, Result, Seat, Status, Vacation
from games.rules.game import Choice


@dataclass(frozen=True)
class Place:
    """A seat, with its score and clock as they are shown."""

    seat: Seat
    score: int
    to_move: bool
    time_left: timedelta | None  # None if this seat has no clock to show
    running: bool


class Table:
    def __init__(self, match: Match, viewer_id: int | None, step: int | None = None) -> None:
        self.match, self.terms = match, match.terms
        self.seat = match.seat_of(viewer_id)
        self.step = match.steps if step is None else max(0, min(step, match.steps))
        self.at_present = self.step == match.steps
        self.now = timezone.now()

    def render(self) -> str:
        return render_to_string("matches/_table.html", {"table": self})

    @property
    def board_folder(self) -> str:
        return f"boards/{self.terms.game}"

    @cached_property
    def present(self) -> Any:
        return self._seen(self.match.load())

    @cached_property
    def state(self) -> Any:
        """The state at the step that is shown."""
        if self.at_present:
            return self.present
        return self._seen(replay.state_after(self.match, self.step))

    def _seen(self, state: Any) -> Any:
        return self.terms.rules.seen_by(state, self.seat.number if self.seat else None)

    @property
    def previous_step(self) -> int:
        return max(0, self.step - 1)

    @property
    def next_step(self) -> int:
        return min(self.match.steps, self.step + 1)

    @property
    def keeps_score(self) -> bool:
        return self.terms.rules.keeps_score(self.present)

    @property
    def may_act(self) -> bool:
        return bool(self.seat and not self.seat.left_by) and self.match.is_playing

    @property
    def my_turn(self) -> bool:
        return self.may_act and self.seat == self.match.mover and not self.match.bot_due_at

    @property
    def may_offer_draw(self) -> bool:
        return bool(self.seat and not services.why_no_draw_offer(self.seat))

    @property
    def draw_offered_by(self) -> Seat | None:
        return next((seat for seat in self.match.seats if seat.offers_draw), None)

    @property
    def claim_ends_it(self) -> bool:
        return len(self.match.people) == len(self.match.seats) and len(self.match.stayers) == 2

    @property
    def orders(self) -> list[tuple[Choice, int]]:
        """What can be chosen beforehand, each with its place in the viewer's ranking or 0."""
        if not (self.seat and self.may_act) or self.terms.is_live:
            return []
        places = {move: place for place, move in enumerate(self.seat.orders, 1)}
        offered = self.terms.rules.orders_at(len(self.match.seats))
        return [(each, places.get(each.value, 0)) for each in offered]

    @property
    def paused_until(self) -> datetime | None:
        starts = self.match.clock_started_at
        return starts if starts and starts > self.now else None

    @property
    def first_move_by(self) -> datetime | None:
        """When the match is aborted unless the mover shows up."""
        mover = self.match.mover
        return self.match.deadline if mover and self.terms.is_live and not mover.has_moved else None

    @cached_property
    def places(self) -> list[Place]:
        """In playing order, ending with the viewer's own."""
        scores, seats = self.terms.rules.scores(self.state), self.match.seats
        after = (self.seat.number if self.seat else 0) + 1
        return [self._place(seat, scores[seat.number]) for seat in seats[after:] + seats[:after]]

    def _place(self, seat: Seat, score: int) -> Place:
        to_move, deadline = seat == self.match.mover, self.match.deadline
        if to_move and deadline and not self.first_move_by:
            return Place(seat, score, to_move, deadline - (self.paused_until or self.now), True)
        has_clock = seat in self.match.stayers and (
            self.terms.is_live or (to_move and self.match.stopped)
        )
        return Place(seat, score, to_move, seat.time_left if has_clock else None, False)

    @cached_property
    def vacation(self) -> Vacation | None:
        return vacations.current(self.match.waiting_for_id)

    @cached_property
    def stakes(self) -> ladder.Stakes | None:
        """What the viewer stands to gain or lose, while they can still abort."""
        if not (self.seat and self.may_act and self.match.rated) or self.match.under_way:
            return None
        opponents = [other.player for other in self.seat.opponents]
        return ladder.stakes(self.seat.player, opponents, self.terms.ladder)

    @property
    def why_no_change(self) -> str:
        """For a match that is over, and was rated but left a rating as it was."""
        if self.match.annulled_at:
            return _("A moderator annulled this match, and any rating points were returned.")
        if any(seat.left_by == Ending.CALLED_OFF for seat in self.match.seats):
            return _("A player was suspended, so this match changes no rating.")
        if self.match.is_playing or not self.match.rated:
            return ""
        if self.match.status == Status.ABORTED:
            return _("An aborted match changes no rating.")
        if not self.seat or self.seat.rating_change:
            return ""
        if self.seat.rating_change is None:
            return _("No rating change: you are established now, so bots no longer count.")
        return _("No rating change: the ratings predicted this result to within half a point.")

    @property
    def headline(self) -> str:
        if mover := self.match.mover:
            if self.my_turn:
                return _("Your turn")
            if self.match.bot_due_at and not mover.player.is_bot:
                return _("A bot is playing for %s") % mover
            return (_("%s is thinking") if self.match.bot_due_at else _("%s to move")) % mover
        if self.match.status == Status.ABORTED:
            return _("Match aborted")
        winners = [seat for seat in self.match.seats if seat.result == Result.WIN]
        if not winners:
            return _("A draw")
        return _("You win") if self.seat in winners else _("%s wins") % ", ".join(map(str, winners))

    @property
    def ending(self) -> str:
        """How the match ended, unless the board itself shows it."""
        by = None if self.match.ended_by is None else self.match.seats[self.match.ended_by]
        sentences: dict[str, str] = {
            Ending.RESIGNATION: _("%(name)s resigned."),
            Ending.TIME: _("%(name)s ran out of time."),
            Ending.WALK_OUT: _("%(name)s left the match."),
            Ending.AGREEMENT: _("The players agreed to it."),
            Ending.ABANDONED: _("The players agreed to abandon it."),
            Ending.ABORT: _("%(name)s left before it began."),
            Ending.NO_SHOW: _("%(name)s made no first move."),
            Ending.CALLED_OFF: _("The site called it off."),
        }
        return sentences.get(self.match.ending, "") % {"name": by}

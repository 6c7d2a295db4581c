"""A match as one viewer sees it.

A `Display` is what the templates get, and they never get the stored state. A `Frame` is a display
that has been rendered, ready to send to the pages that share a `Viewpoint`.
"""

import json
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.ladder import services as ladder
from games.ladder.models import Rating
from games.matches import headlines, plans, rating_remarks, replay, services, vacations
from games.matches.clocks import Phase
from games.matches.conditional.display import Saved
from games.matches.models import Match, Seat, Status, Vacation
from games.matches.origins import Origin
from games.matches.templatetags.fragments import BOUNDARY

# A presenter works out what a game's templates show. The apps above this one fill these in, by the
# game's slug. A presenter may name a `layout` to be used instead of matches/_layout.html.
PRESENTERS: dict[str, Callable[["Display"], object]] = {}
FINISHED_PRESENTERS: dict[str, Callable[["Display"], object]] = {}  # they take over at the end


class Viewpoint(NamedTuple):
    """All that a frame depends on besides the match. A player's time zone comes with their seat."""

    player_id: int | None  # None for spectators
    language: str


class Digest(NamedTuple):
    """What a socket remembers of the last frame that it sent. It is far smaller than the frame."""

    revision: int
    hashes: bytes  # of the parts in order, as an array("q")


class Frame:
    """A rendered display, cut into parts at the edges of its fragments."""

    def __init__(self, viewpoint: Viewpoint, revision: int, parts: list[str]) -> None:
        self.viewpoint, self.revision, self.parts = viewpoint, revision, parts
        self.digest = Digest(revision, array("q", map(hash, parts)).tobytes())
        self._json_since: dict[Digest | None, str] = {}  # most of its pages ask for the same one

    def whole(self) -> dict[str, object]:
        return {"type": "frame", "revision": self.revision, "html": "".join(self.parts)}

    @cached_property
    def whole_json(self) -> str:
        return json.dumps(self.whole())

    def json_since(self, earlier: Digest | None) -> str:
        """The frame, with each part that was in the earlier one replaced by its number there."""
        if earlier not in self._json_since:
            hashes = array("q", earlier.hashes if earlier else b"")
            numbers = {each: number for number, each in enumerate(hashes)}
            message = {
                "type": "frame",
                "revision": self.revision,
                "since": earlier.revision if earlier else None,
                "parts": [numbers.get(hash(part), part) for part in self.parts],
            }
            self._json_since[earlier] = json.dumps(message, separators=(",", ":"))
        return self._json_since[earlier]


def frames(match: Match, viewpoints: Iterable[Viewpoint]) -> list[Frame]:
    return [frame(match, viewpoint) for viewpoint in viewpoints]


def frame(match: Match, viewpoint: Viewpoint) -> Frame:
    """Render the match in the viewer's language and time zone, whichever are active."""
    display = Display(match, viewpoint.player_id)
    zone = display.seat.player.zone if display.seat else None
    with translation.override(viewpoint.language), timezone.override(zone):
        return Frame(viewpoint, match.revision, display.parts())


class Nameplate(NamedTuple):
    seat: int
    name: str
    username: str
    is_program: bool
    rating: int | None
    provisional: bool
    change: int | None


@dataclass(frozen=True)
class Place:
    """A seat as the display shows it."""

    seat: Seat
    score: int
    near: bool
    to_move: bool
    time_left: timedelta | None  # None if this seat has no clock to show
    running: bool
    has_left: bool
    rating_change: int | None

    @property
    def marks(self) -> str:
        side = "near" if self.near else "far"
        return f"{side} to-move" if self.to_move else side

    @property
    def nameplate(self) -> Nameplate:
        seat, player = self.seat, self.seat.player
        return Nameplate(
            seat.number,
            str(seat),
            player.username,
            player.is_program,
            None if player.is_guest else seat.rating,
            seat.provisional,
            self.rating_change,
        )

    @cached_property
    def clock_kind(self) -> str:
        """Which kind of clock stands in this place, if any."""
        terms = self.seat.match.terms
        if self.has_left and terms.rules.has_stand_ins:
            return "stand-in"
        if self.time_left is None:
            return "bot" if self.seat.player.is_bot else ""
        if not terms.is_live:
            return "days"
        return "running" if self.running else "waiting"


class Steps(NamedTuple):
    """Where the replay's buttons lead."""

    shown: int
    back: int
    forward: int
    last: int


class Offer(NamedTuple):
    """Of a draw or, in a game without `draws`, to abandon the match."""

    draws: bool
    by: str  # an opponent who awaits the viewer's answer
    is_own: bool
    is_allowed: bool
    was_declined: bool  # the viewer's own


class Display:
    """A match as one viewer sees it, at the present or as it stood after `step` moves."""

    def __init__(self, match: Match, viewer_id: int | None, step: int | None = None) -> None:
        self.match, self.terms = match, match.terms
        self.seat, self.is_logged_out = match.seat_of(viewer_id), viewer_id is None
        self.steps = _steps(match, step)
        self.step = self.steps.shown
        self.at_present = self.step == match.steps
        self.now, self.clock = timezone.now(), match.clock
        self.is_bots_turn = self.clock.phase is Phase.BOT_TO_MOVE

    def render(self) -> SafeString:
        return SafeString("".join(self.parts()))

    def parts(self) -> list[str]:
        """The markup, cut at the edges of its fragments."""
        layout = getattr(self.board, "layout", "matches/_layout.html")
        context = {"display": self, "match": self.match, "board": self.board, "layout": layout}
        html = render_to_string("matches/_display.html", context)
        return [part for part in html.split(BOUNDARY) if part]

    @cached_property
    def board(self) -> object:
        """The game's presenter, if it has one."""
        presenter = PRESENTERS.get(self.terms.game)
        if self.match.status == Status.FINISHED:
            presenter = FINISHED_PRESENTERS.get(self.terms.game, presenter)
        return presenter(self) if presenter else None

    @property
    def head_templates(self) -> list[str]:
        """The first of these that exists is included in the page's head."""
        return [f"{self.board_folder}/_head.html", "matches/_head.html"]

    @property
    def art_templates(self) -> list[str]:
        return [f"{self.board_folder}/art.svg", "matches/art.svg"]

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
    def title(self) -> str:
        return " – ".join(map(str, self.match.seats))

    @property
    def origin(self) -> Origin | None:
        match = self.match
        if not match.origin:
            return None
        return Origin(match.origin_name, match.origin, match.origin_season)

    @property
    def marks(self) -> str:
        marks = [self.match.status, self.terms.time_control.pace]
        if self.may_act:
            marks.append("seated")
        if self.my_turn and self.at_present:
            marks.append("my-turn")
        if not self.at_present:
            marks.append("replaying")
        return " ".join(marks)

    @cached_property
    def keeps_score(self) -> bool:
        return self.terms.rules.keeps_score(self.present)

    @cached_property
    def may_act(self) -> bool:
        return bool(self.seat and not self.seat.left_by) and self.match.is_playing

    @cached_property
    def my_turn(self) -> bool:
        return self.may_act and self.seat is self.match.mover and not self.is_bots_turn

    @property
    def legal_moves(self) -> Sequence[str]:
        """What the viewer may play. There is nothing out of turn, or at an earlier step."""
        return self.terms.rules.legal_moves(self.state) if self.my_turn and self.at_present else ()

    @property
    def offer(self) -> Offer:
        is_own = bool(self.seat and self.seat.offers_draw)
        by = next((str(s) for s in self.match.seats if s.offers_draw and not is_own), "")
        is_allowed = bool(self.seat and not services.why_no_draw_offer(self.seat))
        was_declined = bool(self.seat and self.seat.draw_declined)
        return Offer(self.terms.rules.has_draws, by, is_own, is_allowed, was_declined)

    @property
    def is_in_full_swing(self) -> bool:
        """A live match that counts, with nothing to say to this player but how to end it."""
        match = self.match
        is_usual = match.under_way and match.counts and not match.claim_at
        return self.may_act and self.terms.is_live and is_usual and not self.why_no_change

    @property
    def has_stand_in(self) -> bool:
        """Whether a bot would play on if the viewer left, as it does while enough people stay."""
        return bool(self.seat and self.match.goes_on_without(self.seat))

    @property
    def goes_on_without_absentees(self) -> bool:
        return self.match.goes_on_without(*self.match.absentees)

    @property
    def claim_ends_it(self) -> bool:
        return len(self.match.people) == len(self.match.seats) and len(self.match.stayers) == 2

    @cached_property
    def plans(self) -> list[plans.Plan]:
        """The viewer's own, for the decisions that lie ahead of them."""
        return plans.of(self.seat) if self.seat else []

    @property
    def may_keep_others_waiting(self) -> bool:
        """Whether the viewer's turn is over, and other people will wait for their next choice."""
        return not self.my_turn and len(self.match.stayers) > 1

    @property
    def is_urged_to_plan(self) -> bool:
        """Their visit is not over until they have planned, or chosen to be asked."""
        return self.may_keep_others_waiting and any(plan.is_wanted for plan in self.plans)

    @cached_property
    def conditional(self) -> Saved | None:
        """The viewer's own conditional moves, where the match can have any."""
        if self.seat and self.at_present and self.match.allows_conditional_moves:
            return Saved(self.seat)
        return None

    @property
    def paused_until(self) -> datetime | None:
        starts = self.match.clock_started_at
        return starts if starts and starts > self.now else None

    @property
    def first_move_by(self) -> datetime | None:
        """When the match is aborted, or lost if it cannot be, unless the mover shows up."""
        return self.clock.deadline if self.clock.phase is Phase.FIRST_MOVE else None

    @property
    def nights(self) -> list[tuple[Seat, datetime, datetime]]:
        """When the mover's clock next stops for the night, and in a duel the other's too.

        Only the players are told, and only as moments, so that nobody's zone is named.
        """
        if not self.seat:
            return []
        seats = self.match.seats
        shown = [seat for seat in seats if len(seats) == 2 or seat is self.match.mover]
        return [(seat, *seat.night.next_from(self.now)) for seat in shown if seat.night]

    @property
    def nights_in_turn(self) -> str:
        """The mover's nights from now to the deadline, as JSON for a script, in milliseconds."""
        night, deadline = self.match.mover and self.match.mover.night, self.match.deadline
        spans = night.within(self.now, deadline) if night and deadline else []
        return json.dumps([[round(at.timestamp() * 1000) for at in span] for span in spans])

    @property
    def waiting(self) -> str:
        return headlines.waiting(self.match, self.seat)

    @property
    def offers_rematch(self) -> bool:
        return bool(self.seat) and all(seat.player.is_active for seat in self.match.seats)

    @property
    def is_between_matches(self) -> bool:
        """Whether the viewer's live competition will give them the next match."""
        return bool(self.seat and self.match.origin) and self.terms.is_live

    @cached_property
    def places(self) -> list[Place]:
        """In playing order, ending with the viewer's own."""
        scores, seats = self.terms.rules.scores(self.state), self.match.seats
        own = self.seat.number if self.seat else 0
        in_order = seats[own + 1 :] + seats[: own + 1]
        return [self._place(seat, scores[seat.number], seat.number == own) for seat in in_order]

    def _place(self, seat: Seat, score: int, near: bool) -> Place:
        to_move, phase = seat is self.match.mover, self.clock.phase
        running = to_move and phase is Phase.RUNNING
        # By correspondence only the mover has a clock, since each turn has a time of its own.
        waits = self.terms.is_live or (to_move and phase is Phase.PAUSED)
        has_clock = running or (waits and not seat.left_by and not seat.player.is_bot)
        time_left = self.clock.time_left(seat.number, self.now) if has_clock else None
        # A first move is off the clock. Where being late for it loses, the clock shows its limit.
        if to_move and self.match.compulsory and (deadline := self.first_move_by):
            running, time_left = True, deadline - self.now
        # A running match's clocks matter at any step. The final ones belong to the last step alone.
        if not (self.at_present or self.match.is_playing):
            time_left = None
        change = seat.rating_change if self.at_present and not self.match.annulled_at else None
        return Place(seat, score, near, to_move, time_left, running, self.has_left(seat), change)

    def has_left(self, seat: Seat) -> bool:
        """Whether this player had left by the step that is shown."""
        if self.at_present or seat.left_in_turn is None:
            return self.at_present and bool(seat.left_by)
        return seat.left_in_turn < self.terms.rules.turn(self.state)

    @cached_property
    def vacation(self) -> Vacation | None:
        return vacations.current(self.match.waiting_for_id)

    @cached_property
    def stakes(self) -> ladder.Stakes | None:
        """What the viewer stands to gain or lose, until everyone has moved."""
        if not (self.seat and self.may_act and self.match.rated) or self.match.under_way:
            return None
        ratings = []
        for seat in self.seat, *(each for each in self.seat.opponents if not each.unrated):
            ratings.append(
                Rating(player=seat.player, points=seat.rating, provisional=seat.provisional)
            )
            ratings[-1].is_fixed = seat.player.is_bot
        return ladder.stakes_with_warning(ratings, self.terms.ladder)

    @cached_property
    def why_no_change(self) -> str:
        return rating_remarks.why_no_change(self.match, self.seat, self.stakes)

    @property
    def headline(self) -> str:
        if self.my_turn:
            return _("Your turn")
        return headlines.headline(self.match, self.seat)

    @property
    def ending(self) -> str:
        return headlines.ending(self.match)


def _steps(match: Match, asked: int | None) -> Steps:
    """A step that was undone gives way to the one before it, so the present needs no query."""
    last = match.steps
    if asked is None or asked >= last:
        return Steps(last, max(last - 1, 0), last, last)
    steps = replay.steps_to_show(match)
    at = max(bisect_right(steps, asked) - 1, 0)
    return Steps(steps[at], steps[max(at - 1, 0)], steps[min(at + 1, len(steps) - 1)], last)

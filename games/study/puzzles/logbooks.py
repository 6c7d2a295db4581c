"""Where first attempts are kept: in the database for a player, in the session for a visitor."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from games.study.guests import guest_left_behind
from games.study.puzzles import choosing, services
from games.study.puzzles.models import Attempt, Puzzle, Result

REMEMBERED = 100  # fewer than a fresh install has, so a visitor never runs out
VISITOR_LEVEL, VISITOR_STRIDE = 1000, 60


class VisitorLog:
    def __init__(self, session: SessionBase) -> None:
        self._session = session
        self._entries = dict(session.get("puzzles", {}))

    def read(self, puzzle: Puzzle) -> Attempt:
        entry = dict(self._entries.get(str(puzzle.pk), {}))
        return Attempt(puzzle=puzzle, day=puzzle.day if entry.pop("in_time", 0) else None, **entry)

    @contextmanager
    def write(self, puzzle: Puzzle) -> Iterator[Attempt]:
        services.keep_day(attempt := self.read(puzzle), timezone.localdate())
        yield attempt
        fields = {name: getattr(attempt, name) for name in ("step", "result", "mistake")}
        self._entries[str(puzzle.pk)] = fields | {"in_time": bool(attempt.day)}
        self._session["puzzles"] = list(self._entries.items())[-REMEMBERED:]

    def hand_over(self, player: User) -> None:
        if self._entries:
            for puzzle in Puzzle.objects.filter(pk__in=list(self._entries)):
                services.adopt(player, self.read(puzzle))
            del self._session["puzzles"]

    def next_puzzle(self) -> Puzzle | None:
        """They start easy, and follow how the visitor does."""
        ended = {pk: e["result"] for pk, e in self._entries.items() if e["result"] != Result.OPEN}
        lead = sum(1 if result == Result.SOLVED else -1 for result in ended.values())
        unplayed = Puzzle.objects.filter(day=None).exclude(pk__in=list(ended))
        return choosing.nearest(unplayed, VISITOR_LEVEL + VISITOR_STRIDE * lead)


class PlayerLog:
    def __init__(self, player: User) -> None:
        self._player = player

    def read(self, puzzle: Puzzle) -> Attempt:
        stored = Attempt.objects.filter(player=self._player, puzzle=puzzle).first()
        return stored or Attempt(puzzle=puzzle)

    def write(self, puzzle: Puzzle) -> AbstractContextManager[Attempt]:
        return services.first_attempt(self._player, puzzle)

    def next_puzzle(self) -> Puzzle | None:
        return choosing.next_for(self._player)


def logbook(request: HttpRequest) -> PlayerLog | VisitorLog:
    visit = VisitorLog(request.session)
    if not isinstance(request.user, User):
        return visit
    visit.hand_over(request.user)  # a session from an earlier release may still hold some
    return PlayerLog(request.user)


def note_opening(request: HttpRequest, puzzle: Puzzle) -> None:
    """Remember that a daily puzzle was opened on its day, since midnight may come before a move.

    A request without cookies may be a crawler's, which must get no session. A browser's first page
    asks again by itself, with the cookie that it has just been given.
    """
    if request.COOKIES and puzzle.day and puzzle.day >= timezone.localdate():
        log = logbook(request)
        if (attempt := log.read(puzzle)).is_open and not attempt.day:
            with log.write(puzzle):
                pass


def carry_over(request: HttpRequest, user: User, **signal: object) -> None:
    """On logging in, what was done as a visitor or a guest becomes the account's."""
    VisitorLog(request.session).hand_over(user)
    if guest := guest_left_behind(request, user):
        for attempt in Attempt.objects.filter(player=guest).select_related("puzzle"):
            services.adopt(user, attempt)

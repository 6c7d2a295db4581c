"""Where first attempts are kept: in the database for a player, in the session for a visitor."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from accounts.models import User
from games.study.puzzles import choosing, services
from games.study.puzzles.models import Attempt, Puzzle, Result

REMEMBERED = 100  # fewer than a fresh install has, so a visitor never runs out
VISITOR_LEVEL, VISITOR_STRIDE = 1000, 60


class VisitorLog:
    def __init__(self, session: SessionBase) -> None:
        self._session = session
        self._entries = dict(session.get("puzzles", {}))

    def __contains__(self, puzzle: Puzzle) -> bool:
        return str(puzzle.pk) in self._entries

    def read(self, puzzle: Puzzle) -> Attempt:
        return Attempt(puzzle=puzzle, **self._entries.get(str(puzzle.pk), {}))

    @contextmanager
    def write(self, puzzle: Puzzle) -> Iterator[Attempt]:
        yield (attempt := self.read(puzzle))
        fields = {name: getattr(attempt, name) for name in ("step", "result", "mistake")}
        self._entries[str(puzzle.pk)] = fields
        self._session["puzzles"] = list(self._entries.items())[-REMEMBERED:]

    def next_puzzle(self) -> Puzzle | None:
        """They start easy, and follow how the visitor does."""
        ended = {pk: e["result"] for pk, e in self._entries.items() if e["result"] != Result.OPEN}
        lead = sum(1 if result == Result.SOLVED else -1 for result in ended.values())
        unplayed = Puzzle.objects.filter(day=None).exclude(pk__in=list(ended))
        return choosing.nearest(unplayed, VISITOR_LEVEL + VISITOR_STRIDE * lead)


class PlayerLog:
    def __init__(self, player: User, before_logging_in: VisitorLog) -> None:
        self._player, self._before = player, before_logging_in

    def read(self, puzzle: Puzzle) -> Attempt:
        stored = Attempt.objects.filter(player=self._player, puzzle=puzzle).first()
        return stored or Attempt(puzzle=puzzle)

    def write(self, puzzle: Puzzle) -> AbstractContextManager[Attempt]:
        return services.first_attempt(self._player, puzzle, rated=puzzle not in self._before)

    def next_puzzle(self) -> Puzzle | None:
        return choosing.next_for(self._player)


def logbook(request: HttpRequest) -> PlayerLog | VisitorLog:
    visit = VisitorLog(request.session)
    return PlayerLog(request.user, visit) if isinstance(request.user, User) else visit

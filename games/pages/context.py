"""What waits for the signed-in player, for the header of every page."""

from functools import cached_property

from django.http import HttpRequest

from accounts.models import Notice
from games.lobby.models import Challenge
from games.matches.models import Match


class Inbox:
    """Lazy, so that partials and admin pages pay nothing for it."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request

    @cached_property
    def turns(self) -> int:
        return Match.objects.waiting_for(self._request.user.pk).count()

    @cached_property
    def challenges(self) -> list[Challenge]:
        unanswered = Challenge.objects.waiting().involving(self._request.user.pk, accepted=False)
        return list(unanswered.with_ratings().order_by("expires_at"))

    @cached_property
    def _unseen(self) -> list[Notice]:
        unseen = Notice.objects.filter(player=self._request.user.pk, seen=False)
        counted_apart = Notice.Kind.YOUR_TURN, Notice.Kind.CHALLENGED
        return list(unseen.exclude(kind__in=counted_apart).order_by("-pk")[:99])

    @property
    def news(self) -> int:
        return len(self._unseen) + len(self.challenges)

    @property
    def from_moderators(self) -> list[Notice]:
        return [notice for notice in self._unseen if notice.kind == Notice.Kind.MODERATION]

    @cached_property
    def live_match(self) -> Match | None:
        """One that is running somewhere other than on this page."""
        page = self._request.headers.get("HX-Current-URL", self._request.path).partition("?")[0]
        running = Match.objects.being_played_by(self._request.user.pk).live().order_by("-id")[:2]
        return next((each for each in running if not page.endswith(each.get_absolute_url())), None)


def inbox(request: HttpRequest) -> dict[str, Inbox]:
    return {"inbox": Inbox(request)}

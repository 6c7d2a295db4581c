"""What waits for the signed-in player, for the header of every page."""

from functools import cached_property

from django.http import HttpRequest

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
        return list(unanswered.select_related("challenger").order_by("expires_at"))

    @cached_property
    def live_match(self) -> Match | None:
        return Match.objects.playing().live().of(self._request.user.pk).order_by("-id").first()


def inbox(request: HttpRequest) -> dict[str, Inbox]:
    return {"inbox": Inbox(request)}

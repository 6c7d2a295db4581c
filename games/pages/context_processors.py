"""What waits for the signed-in player, for the header of every page."""

from functools import cached_property
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Notice
from games.lobby.models import Challenge
from games.matches.models import Absence, Match

LIVE_CONSIDERED = 5  # a program may have hundreds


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
        counted_apart = Notice.Kind.YOUR_TURN, Notice.Kind.CHALLENGED, Notice.Kind.MATCH_READY
        return list(unseen.exclude(kind__in=counted_apart).order_by("-pk")[:99])

    @property
    def news(self) -> int:
        return len(self._unseen) + len(self.challenges)

    @property
    def from_moderators(self) -> list[Notice]:
        return [notice for notice in self._unseen if notice.kind == Notice.Kind.MODERATION]

    @cached_property
    def _live(self) -> list[Match]:
        running = Match.objects.being_played_by(self._request.user.pk).live()
        return list(running.defer("setup", "state").with_seats().order_by("-id")[:LIVE_CONSIDERED])

    @cached_property
    def live_match(self) -> Match | None:
        """The most pressing one that is somewhere other than on this page."""
        elsewhere = [each for each in self._live if not self._is_at(each.get_absolute_url())]
        return min(elsewhere, key=lambda m: (len(m.people) < 2, m.awaits_players), default=None)

    @cached_property
    def call(self) -> str:
        """Why to go to `live_match`, if a person or a rating depends on it."""
        match = self.live_match
        if not match or not (seat := match.seat_of(self._request.user.pk)):
            return ""
        if not (others := [other for other in match.stayers if other != seat]):
            return _("Your rated match against a bot is still running.") if match.rated else ""
        if not match.awaits_players:
            sentence = _("Your match against %s is running.")
        elif seat.absence == Absence.BUSY:
            sentence = _("Your match against %s waits until you are free.")
        elif all(other.absence for other in others):
            sentence = _("Your match against %s has not begun yet.")
        elif any(each.rated and each.under_way for each in self._live):  # against a bot
            sentence = _("%s is ready. Your other, rated match will not wait.")
        else:
            sentence = _("Your match against %s is ready.")
        return sentence % ", ".join(map(str, others))

    @cached_property
    def called_off(self) -> Notice | None:
        """The latest word of a match that will not be played, unless this page says the same."""
        told = (notice for notice in self._unseen if notice.kind == Notice.Kind.CALLED_OFF)
        return next((notice for notice in told if not self._is_at(notice.path)), None)

    def _is_at(self, path: str) -> bool:
        page = self._request.headers.get("HX-Current-URL", self._request.path)
        return urlsplit(page).path == path


def inbox(request: HttpRequest) -> dict[str, Inbox]:
    return {"inbox": Inbox(request)}

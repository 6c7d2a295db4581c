"""What waits for the signed-in player, for the header of every page."""

import zlib
from collections import Counter
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from django.db.models import BigIntegerField, Case, F, QuerySet, Value, When
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import privacy
from accounts.models import Notice
from games.lobby.models import Challenge, Place, Search, Status
from games.matches.models import LIVE, Absence, Match
from okiya_site.common.statements import Slot, Statement

LIVE_CONSIDERED = 5  # a program may have hundreds
CHALLENGES_SHOWN = 10
COUNTED_APART = Notice.Kind.YOUR_TURN, Notice.Kind.CHALLENGED, Notice.Kind.MATCH_READY
PRESSING = Notice.Kind.CALLED_OFF, Notice.Kind.TABLE, Notice.Kind.REMINDER

Item = tuple[str, int, int]  # its kind, its id, and a number that changes when it does


def _items() -> QuerySet[Any, Item]:
    """One player's unseen notices, places in waiting challenges, searches and running matches."""
    player: Any = Slot("player", BigIntegerField())
    notices = Notice.objects.filter(player=player, seen=False).values_list(
        Case(When(kind__in=COUNTED_APART, then=Value("counted_apart")), default=Value("notice")),
        "pk",
        Value(0),
    )
    places = Place.objects.filter(player=player, challenge__status=Status.WAITING).values_list(
        Case(When(accepted=True, then=Value("accepted")), default=Value("invited")), "pk", Value(0)
    )
    matches = Match.objects.being_played_by(player).values_list(
        Case(
            When(LIVE, then=Value("live")),
            When(waiting_for=player, then=Value("your_turn")),
            default=Value("their_turn"),
        ),
        "pk",
        # The moves of a live match show only on its own page.
        Case(When(LIVE, awaits_players=False, then=0), default=F("revision") + 1),
    )
    searches = (
        Search.objects.waiting()
        .filter(player=player)
        .values_list(
            Case(When(live=True, then=Value("live_search")), default=Value("search")),
            "pk",
            Value(0),
        )
    )
    return notices.order_by().union(places.order_by(), searches, matches, all=True)


_ITEMS = Statement(_items)


def fingerprint_of(player_id: int) -> str:
    """Return a short text that changes whenever this player's inbox or list of matches does."""
    return _fingerprint(_ITEMS.rows(player=player_id))


def turns_of(player_id: int) -> int:
    return sum(kind == "your_turn" for kind, _pk, _change in _ITEMS.rows(player=player_id))


def _fingerprint(items: list[Item]) -> str:
    return f"{zlib.crc32(repr(sorted(items)).encode()):x}"


class Inbox:
    """It is lazy, so partials and admin pages pay nothing for it.

    One prepared query says what there is. On most pages that leaves nothing more to read.
    """

    def __init__(self, request: HttpRequest) -> None:
        self._request = request

    @cached_property
    def _items(self) -> list[Item]:
        player_id = self._request.user.pk
        if not player_id or privacy.shuts_out(self._request):
            return []
        return _ITEMS.rows(player=player_id)

    def _ids(self, kind: str) -> list[int]:
        return [pk for its_kind, pk, _change in self._items if its_kind == kind]

    @cached_property
    def counts(self) -> Counter[str]:
        """How many there are of each kind that `_items` names."""
        return Counter(kind for kind, _pk, _change in self._items)

    @property
    def fingerprint(self) -> str:
        """Take it before reading what it vouches for, so that a change in between is not lost."""
        return _fingerprint(self._items)

    @property
    def turns(self) -> int:
        return self.counts["your_turn"]

    @cached_property
    def challenges(self) -> list[Challenge]:
        """The first few of `all_challenges`."""
        return list(self.all_challenges[:CHALLENGES_SHOWN]) if self.counts["invited"] else []

    @property
    def all_challenges(self) -> QuerySet[Challenge]:
        """Those that the player has yet to answer, the soonest to expire first."""
        unanswered = Challenge.objects.waiting().involving(self._request.user.pk, accepted=False)
        return unanswered.with_ratings().order_by("expires_at", "pk")

    @cached_property
    def _unseen(self) -> list[Notice]:
        if not (latest := sorted(self._ids("notice"))[-99:]):
            return []
        return list(Notice.objects.filter(pk__in=latest).order_by("-pk"))

    @property
    def news(self) -> int:
        return len(self._unseen) + self.counts["invited"]

    @property
    def from_moderators(self) -> list[Notice]:
        return [notice for notice in self._unseen if notice.kind == Notice.Kind.MODERATION]

    @cached_property
    def _live(self) -> list[Match]:
        latest = Match.objects.filter(pk__in=sorted(self._ids("live"))[-LIVE_CONSIDERED:])
        return list(latest.defer("setup", "state").with_seats().order_by("-id"))

    @cached_property
    def live_match(self) -> Match | None:
        """The most pressing one that is somewhere other than on this page."""
        if all(self._is_at(reverse("match", args=[pk])) for pk in self._ids("live")):
            return None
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
        elif any(each.rated and not each.can_be_aborted for each in self._live):  # against a bot
            sentence = ngettext(
                "%s is ready. Your rated match against a bot goes on.",
                "%s are ready. Your rated match against a bot goes on.",
                len(others),
            )
        else:
            sentence = _("Your match against %s is ready.")
        return sentence % get_text_list([str(other) for other in others], _("and"))

    @cached_property
    def pressing(self) -> Notice | None:
        """The latest notice that is shown over the page, unless this page says the same."""
        told = (notice for notice in self._unseen if notice.kind in PRESSING)
        return next((notice for notice in told if not self._is_at(notice.path)), None)

    @cached_property
    def alert(self) -> Notice | None:
        """The latest word that someone else is looking for a match."""
        return next((each for each in self._unseen if each.kind == Notice.Kind.SEARCHING), None)

    @cached_property
    def searches(self) -> list[Search]:
        """The player's own live ones, which go on for as long as a page shows them."""
        ids = self._ids("live_search")
        return list(Search.objects.filter(pk__in=ids).order_by("pk")) if ids else []

    def _is_at(self, path: str) -> bool:
        page = self._request.headers.get("HX-Current-URL", self._request.path)
        return urlsplit(page).path == path

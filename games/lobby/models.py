import secrets
from datetime import datetime, timedelta
from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import F, OuterRef, Prefetch, Q, Subquery
from django.urls import reverse
from django.utils import timezone

from accounts import social
from accounts.models import User
from games.lobby.presets import PRESETS
from games.matches.models import BY_CORRESPONDENCE, LIVE, HasTerms, Match
from games.matches.terms import Length, Terms
from okiya_site.common.statements import Slot

PRESENT_FOR = timedelta(seconds=6)  # from one page to the next, or between two polls of one


def new_code() -> str:
    """Unguessable, because whoever has an invitation's address may accept it."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(12))


class Status(models.TextChoices):
    WAITING = "waiting"
    STARTED = "started"
    DECLINED = "declined"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def waiting(self) -> "ChallengeQuerySet":
        return self.filter(status=Status.WAITING)

    def involving(self, *player_ids: int | None, **place: bool) -> "ChallengeQuerySet":
        places = Place.objects.filter(player__in=player_ids, **place)
        return self.filter(pk__in=places.values("challenge"))

    def attended(self, since: datetime | Slot | None = None) -> "ChallengeQuerySet":
        """Without the live ones whose maker has left the site."""
        since = since or social.online_since()
        just_made = Q(created_at__gt=since)
        # Not `Exists`, for which PostgreSQL would first gather everyone who is online.
        here = Subquery(social.present(since).filter(pk=OuterRef("challenger")).values("pk"))
        return self.alias(here=here).filter(BY_CORRESPONDENCE | just_made | Q(here__isnull=False))

    def live_rematches(self) -> "ChallengeQuerySet":
        return self.filter(LIVE, rematch_of__isnull=False)

    def deserted(self) -> "ChallengeQuerySet":
        """Offers of a live rematch, which last only while their maker is on the site."""
        offers = self.waiting().live_rematches()
        return offers.exclude(pk__in=offers.attended().values("pk"))

    def with_places(self) -> "ChallengeQuerySet":
        places = Prefetch("place_set", Place.objects.select_related("player"))
        return self.select_related("challenger").prefetch_related(places)

    def with_ratings(self) -> "ChallengeQuerySet":
        return self.with_places().prefetch_related("place_set__player__ratings")


class Challenge(HasTerms):
    """A table being filled. It starts when it is full, or sooner if its challenger says so."""

    id = models.CharField(primary_key=True, max_length=12, default=new_code)
    challenger = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    listed = models.BooleanField(default=False)  # in the lobby
    # Otherwise a table of three or more waits on when someone who was invited says no.
    closes_on_decline = models.BooleanField(default=True, db_default=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    rematch_of = models.ForeignKey(Match, models.CASCADE, null=True, related_name="rematches")
    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="challenge")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    objects = ChallengeQuerySet.as_manager()

    class Meta(HasTerms.Meta):
        indexes = [
            models.Index(fields=["expires_at"], condition=Q(status="waiting"), name="waiting"),
            models.Index(
                fields=["-created_at"], condition=Q(status="waiting", listed=True), name="listed"
            ),
        ]
        constraints = [
            *HasTerms.Meta.constraints,
            models.UniqueConstraint(
                "rematch_of", condition=Q(status__in=["waiting", "started"]), name="one_rematch"
            ),
        ]

    def __str__(self) -> str:
        return self.pk

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.pk])

    @property
    def is_waiting(self) -> bool:
        return self.status == Status.WAITING

    @cached_property
    def places(self) -> list["Place"]:
        if "place_set" in getattr(self, "_prefetched_objects_cache", {}):
            return list(self.place_set.all())
        return list(self.place_set.select_related("player"))

    @property
    def free_place(self) -> "Place | None":
        return next((place for place in self.places if not place.player_id), None)

    @property
    def awaited(self) -> list[str]:
        return [str(place) for place in self.places if place.player_id and not place.accepted]

    @property
    def is_table(self) -> bool:
        """Whether it has more than two places, and so has more to show than a yes or a no."""
        return len(self.places) > 2

    @property
    def seated(self) -> list[User]:
        """Those who have accepted, bots included."""
        return [place.player for place in self.places if place.player and place.accepted]

    @property
    def people(self) -> list[User]:
        return [player for player in self.seated if not player.is_bot]

    @property
    def empty_seats(self) -> int:
        """The places that are free, or whose player has not answered."""
        return len(self.places) - len(self.seated)

    @property
    def has_enough_players(self) -> bool:
        return len(self.seated) in self.terms.rules.seats

    @property
    def seats_taken(self) -> int:
        return sum(bool(place.player_id) for place in self.places)

    @property
    def length(self) -> Length | None:
        return self.terms.length(len(self.places), len(self.people) + self.empty_seats)

    @property
    def open_to_guests(self) -> bool:
        return self.is_waiting and not (self.rated or self.listed) and bool(self.free_place)

    def goes_on_without(self, leaver: "Place") -> bool:
        """Whether it would still wait if this player gave up their place, or declined it."""
        if leaver.player_id == self.challenger_id:
            return False
        if leaver.accepted and not self.rematch_of_id:
            return True
        others = [p.player for p in self.places if p != leaver and p.player != self.challenger]
        if self.rematch_of_id:  # whose free places have all been given up
            others = [player for player in others if player]
        return not (self.closes_on_decline or all(each and each.is_bot for each in others))

    def place_of(self, player_id: int | None) -> "Place | None":
        return next((p for p in self.places if player_id and p.player_id == player_id), None)


class PlaceQuerySet(models.QuerySet["Place"]):
    def deserted(self) -> "PlaceQuerySet":
        """At live tables in the lobby, those whose player has left the site while its maker waits.

        Friends who came by a link keep theirs, and are called when the match starts.
        """
        tables = Challenge.objects.waiting().filter(LIVE, listed=True).attended()
        here = Subquery(
            social.present(social.online_since()).filter(pk=OuterRef("player")).values("pk")
        )
        joined = self.filter(challenge__in=tables.values("pk"), accepted=True, player__is_bot=False)
        return joined.exclude(player=F("challenge__challenger")).alias(here=here).filter(here=None)


class Place(models.Model):
    """A seat to be: kept for a named player, or free for anyone who can see the challenge."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    accepted = models.BooleanField(default=False)

    objects = PlaceQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("challenge", "number", name="one_player_a_place")]

    def __str__(self) -> str:
        return str(self.player or "")


class SearchQuerySet(models.QuerySet["Search"]):
    def waiting(self) -> "SearchQuerySet":
        return self.filter(match=None)

    def present(self) -> "SearchQuerySet":
        """Those that can be paired. Nobody is paired whose pages have all closed or gone quiet."""
        now = timezone.now()
        here = Q(live=False) | Q(seen_at__gt=now - PRESENT_FOR) | Q(held_until__gt=now)
        return self.waiting().filter(here, player__is_active=True)


class Search(models.Model):
    """A player in a preset's queue. It stays a while after pairing, to lead them to the match."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="searches")
    preset = models.CharField(max_length=40)
    live = models.BooleanField()
    points = models.IntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField()
    held_until = models.DateTimeField(null=True)  # by the socket of any of their pages
    active_at = models.DateTimeField(default=timezone.now)  # when they last touched one
    alert_at = models.DateTimeField(null=True, db_index=True)  # when to tell others of it next
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")

    objects = SearchQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint("player", "preset", condition=Q(match=None), name="search_once")
        ]

    def __str__(self) -> str:
        return f"{self.player} for {self.preset}"

    def get_absolute_url(self) -> str:
        return reverse("search", args=[self.pk])

    @property
    def invitation_path(self) -> str:
        """Where other members are invited to answer it."""
        return reverse("search_invitation", args=[self.pk])

    @property
    def terms(self) -> Terms:
        return PRESETS[self.preset].terms

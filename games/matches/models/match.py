from dataclasses import fields
from datetime import timedelta
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import F, Prefetch, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.timezones import Night
from games.matches.clocks import Clock, Phase, SeatClock
from games.matches.models.columns import (
    BY_CORRESPONDENCE,
    LIVE,
    Absence,
    Ending,
    HasTerms,
    Result,
    Status,
)

CLOCK_COLUMNS = [field.name for field in fields(Clock) if field.name not in ("control", "seats")]


class MatchQuerySet(models.QuerySet["Match"]):
    def playing(self) -> "MatchQuerySet":
        return self.filter(status=Status.PLAYING)

    def live(self) -> "MatchQuerySet":
        return self.filter(LIVE)

    def guarding(self, fingerprint: str) -> "MatchQuerySet":
        return self.exclude(fingerprint="").filter(fingerprint=fingerprint)

    def of(self, player_id: int | None) -> "MatchQuerySet":
        return self.filter(pk__in=Seat.objects.filter(player=player_id).values("match"))

    def being_played_by(self, player_id: int | None) -> "MatchQuerySet":
        """Running matches in which this player still has a seat, and not a bot in their place."""
        seats = Seat.objects.filter(player=player_id, rank=None, left_by="")
        return self.playing().filter(pk__in=seats.values("match"))

    def waiting_for(self, player_id: int | None) -> "MatchQuerySet":
        """Correspondence matches in which it is this player's turn, most urgent first."""
        waiting = self.playing().filter(BY_CORRESPONDENCE, waiting_for=player_id)
        return waiting.by_deadline()

    def by_deadline(self) -> "MatchQuerySet":
        return self.order_by(F("deadline").asc(nulls_last=True), "pk")

    def with_seats(self) -> "MatchQuerySet":
        return self.prefetch_related(Prefetch("seat_set", Seat.objects.select_related("player")))


class Match(HasTerms):
    """Once it has begun, its play and its result change only under `services.locked`."""

    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.PLAYING)
    setup = models.JSONField(_("set-up"))
    state = models.JSONField(_("state"))
    steps = models.PositiveIntegerField(_("moves"), default=0)
    # A move names the version, which changes only with the position or the result. Pages follow
    # the revision, which changes with anything that they show.
    version = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)
    # Of the game being played, in a match that counts: the site's engine refuses to take it up.
    fingerprint = models.CharField(max_length=16, blank=True)
    given_moves = models.PositiveSmallIntegerField(default=0)  # laid out before play began
    forced_turns = models.JSONField(default=list, db_default=[])  # in which there was no choice
    # This only ever turns true, which needs no lock.
    assisted = models.BooleanField(default=False)  # a chosen position, a hint or a take-back
    # The competition that arranged it, if any: its page, its name and its season.
    origin = models.CharField(max_length=100, blank=True, default="", db_default="")
    origin_name = models.CharField(max_length=100, blank=True, default="", db_default="")
    origin_season = models.PositiveSmallIntegerField(null=True)
    # It cannot be aborted, and whoever does not come loses it.
    compulsory = models.BooleanField(default=False, db_default=False)

    # Nobody while a bot stands in for the mover.
    waiting_for = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )

    # These are the fields of `clock`, which explains them. They are columns for the sweeps' sake.
    awaits_players = models.BooleanField(default=False, db_default=False)
    to_move = models.PositiveSmallIntegerField(null=True)
    clock_started_at = models.DateTimeField(null=True)
    deadline = models.DateTimeField(_("deadline"), null=True, db_index=True)
    bot_due_at = models.DateTimeField(null=True, db_index=True)
    missed_at = models.DateTimeField(null=True, db_index=True)
    claim_at = models.DateTimeField(null=True)
    stopped = models.BooleanField(default=False)
    warn_at = models.DateTimeField(null=True, db_index=True)
    warned = models.BooleanField(default=False)
    unconfirmed = models.BooleanField(default=False)
    remind_at = models.DateTimeField(null=True, db_index=True)

    ending = models.CharField(_("ending"), max_length=20, choices=Ending, blank=True)
    ended_by = models.PositiveSmallIntegerField(null=True)
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True)
    annulled_at = models.DateTimeField(_("annulled"), null=True)

    objects = MatchQuerySet.as_manager()

    # The columns of this row and of each seat, as `storage.lock` found them or `save` left them.
    stored_columns: list[dict[str, Any]]
    _loaded: tuple[object, Any] = object(), None  # a stored state, and the game's value for it

    class Meta(HasTerms.Meta):
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            models.Index(fields=["-id"], condition=Q(status="playing"), name="playing"),
            models.Index(fields=["fingerprint"], condition=~Q(fingerprint=""), name="guarded"),
            models.Index(fields=["id"], condition=Q(stopped=True), name="stopped"),
            models.Index(fields=["id"], condition=Q(awaits_players=True), name="awaiting_players"),
            models.Index(fields=["ending", "-id"], condition=~Q(ending=""), name="endings"),
            models.Index(fields=["started_at"], name="starts"),
        ]
        constraints = [
            *HasTerms.Meta.constraints,
            models.CheckConstraint(
                # Without one of these the sweep would never look at it again.
                condition=~Q(status="playing")
                | Q(deadline__isnull=False)
                | Q(bot_due_at__isnull=False)
                | Q(stopped=True),
                name="match_cannot_stall",
            ),
        ]

    def __str__(self) -> str:
        return gettext("%(game)s #%(number)s") % {"game": self.terms.rules.name, "number": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def is_playing(self) -> bool:
        return self.status == Status.PLAYING

    @cached_property
    def seats(self) -> list["Seat"]:
        if "seat_set" in getattr(self, "_prefetched_objects_cache", {}):
            return list(self.seat_set.all())
        return list(self.seat_set.select_related("player"))

    @property
    def clock(self) -> Clock:
        seats = (SeatClock(s.time_left, s.lag_allowance, s.has_moved, s.night) for s in self.seats)
        columns = {name: getattr(self, name) for name in CLOCK_COLUMNS}
        return Clock(self.terms.time_control, tuple(seats), **columns)

    @clock.setter
    def clock(self, clock: Clock) -> None:
        for name in CLOCK_COLUMNS:
            setattr(self, name, getattr(clock, name))
        for seat, own in zip(self.seats, clock.seats, strict=True):
            seat.time_left, seat.lag_allowance = own.time_left, own.lag_allowance
            seat.has_moved = own.has_moved

    @property
    def time_left(self) -> timedelta | None:
        """What the mover's clock shows. With a night ahead, that is less than the deadline is."""
        return None if self.to_move is None else self.clock.time_left(self.to_move, timezone.now())

    @property
    def is_stopped_for_night(self) -> bool:
        night = self.mover and self.mover.night
        return bool(self.deadline and night and night.covers(timezone.now()))

    @property
    def is_bots_turn(self) -> bool:
        """Whether a bot is to move, in its own seat or as a stand-in."""
        return self.clock.phase is Phase.BOT_TO_MOVE

    @property
    def people(self) -> list["Seat"]:
        return [seat for seat in self.seats if not seat.player.is_bot]

    @property
    def stayers(self) -> list["Seat"]:
        return [seat for seat in self.people if not seat.left_by]

    @property
    def rated_seats(self) -> list["Seat"]:
        """Those between which the result is rated, if the match is."""
        return [seat for seat in self.seats if not seat.unrated]

    def goes_on_without(self, *leavers: "Seat") -> bool:
        """Whether a bot would play their seats, for the sake of those who stay."""
        began_with_bots = len(self.people) < len(self.seats)
        staying = [seat for seat in self.stayers if seat not in leavers]
        return self.terms.rules.has_stand_ins and len(staying) >= (1 if began_with_bots else 2)

    @property
    def absentees(self) -> list["Seat"]:
        """Those for whom the clocks wait, or were waiting when the match ended."""
        return [seat for seat in self.stayers if seat.absence]

    @property
    def awaits_other_match(self) -> bool:
        return any(seat.absence == Absence.BUSY for seat in self.absentees)

    @property
    def is_set_aside(self) -> bool:
        """Whether it is against bots, and waits or was waiting for a player who was called away."""
        return len(self.people) == 1 and bool(self.absentees)

    @property
    def mover(self) -> "Seat | None":
        return None if self.to_move is None else self.seats[self.to_move]

    @property
    def under_way(self) -> bool:
        """Whether everyone has come and has moved."""
        return not self.awaits_players and all(seat.has_moved for seat in self.seats)

    @property
    def is_rated_against_bots(self) -> bool:
        return self.rated and len(self.people) == 1

    @property
    def can_be_aborted(self) -> bool:
        """A bot never objects, so its opponent could otherwise abort until the deal suits them."""
        return not (self.under_way or self.compulsory or self.is_rated_against_bots)

    @property
    def counts(self) -> bool:
        """Whether the engine's help would cheat someone."""
        return self.rated or len(self.people) > 1

    @property
    def allows_assists(self) -> bool:
        return self.terms.rules.has_assists and not self.counts

    @property
    def allows_conditional_moves(self) -> bool:
        terms = self.terms
        return not terms.is_live and terms.rules.has_conditional_moves

    def seat_of(self, player_id: int | None) -> "Seat | None":
        return next((seat for seat in self.seats if seat.player_id == player_id), None)

    def load(self) -> Any:
        """Return the game's own value for the stored state. It is read once for all viewers."""
        if self._loaded[0] is not self.state:
            self._loaded = self.state, self.terms.rules.load(self.state)
        return self._loaded[1]

    def keep(self, state: Any) -> None:
        """Make this the match's state, in memory."""
        self.state = self.terms.rules.dump(state)
        self._loaded = self.state, state


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        related_name="seats",
        db_index=False,
        verbose_name=_("player"),
    )
    # These three are part of the match's `clock`.
    time_left = models.DurationField(default=timedelta)
    lag_allowance = models.DurationField(default=timedelta)
    has_moved = models.BooleanField(default=False)
    # On a clock of hours: the player's night as the match began, so that changing it buys no time.
    night_zone = models.CharField(max_length=64, blank=True, default="", db_default="")
    night_starts = models.PositiveSmallIntegerField(default=0, db_default=0)

    offers_draw = models.BooleanField(default=False)
    may_offer_draw = models.BooleanField(default=True)  # once between turns, to prevent nagging
    draw_declined = models.BooleanField(default=False, db_default=False)  # shown for a turn
    # The player's plans, which are for their eyes only. `plans.py` explains them.
    orders = models.JSONField(default=list)  # all their rankings, one after another
    asks_for = models.JSONField(
        default=list, db_default=[]
    )  # the decisions left unplanned by choice
    repeats_orders = models.BooleanField(default=False)
    followed_plans = models.JSONField(default=list, db_default=[])  # since their own last turn
    # The match's version just after they last made a choice whose plan can be repeated.
    chose_at_version = models.PositiveIntegerField(default=0, db_default=0)
    missed_turns = models.PositiveSmallIntegerField(default=0)
    left_by = models.CharField(max_length=20, choices=Ending, blank=True)
    left_as = models.PositiveSmallIntegerField(default=0)  # 1 for the first to leave
    left_in_turn = models.PositiveIntegerField(null=True)  # the first release did not note it
    # The start and stop of each stretch of the game's log that a bot played in this person's place.
    stand_in_spans = models.JSONField(default=list, db_default=[])
    # The others are rated as if this seat were not there. Its player never began, or it is that of
    # a bot which was added after they had sat down.
    unrated = models.BooleanField(default=False, db_default=False)
    absence = models.CharField(max_length=4, choices=Absence, blank=True, db_default="", default="")
    plays_both = models.BooleanField(default=False, db_default=False)  # this match and another

    score = models.IntegerField(_("score"), default=0)
    rank = models.PositiveSmallIntegerField(_("rank"), null=True)
    result = models.CharField(_("result"), max_length=4, choices=Result, blank=True)
    rating = models.IntegerField(_("rating"))
    provisional = models.BooleanField(_("provisional"))
    rating_change = models.IntegerField(_("rating change"), null=True)
    lapsed_at = models.DateTimeField(null=True)  # aborted, never came or walked out on someone

    # The player's own, which they change without the match's lock.
    present_until = models.DateTimeField(null=True)  # while the match waits for its players
    mutes_chat = models.BooleanField(default=False)
    note = models.TextField(blank=True)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        ordering = ["number"]
        constraints = [models.UniqueConstraint("match", "number", name="one_player_a_seat")]
        indexes = [
            models.Index(fields=["player", "-match"], name="history"),
            # In matches that are running or were aborted: few, however long the history.
            models.Index(fields=["player", "match"], condition=Q(rank=None), name="unranked"),
            models.Index(
                fields=["player", "lapsed_at"], condition=Q(lapsed_at__isnull=False), name="lapses"
            ),
        ]

    def __str__(self) -> str:
        """A bot that has several seats is numbered."""
        twins = (
            [s for s in self.match.seats if s.player_id == self.player_id]
            if self.player.is_bot
            else []
        )
        return f"{self.player} {twins.index(self) + 1}" if len(twins) > 1 else str(self.player)

    @property
    def night(self) -> Night | None:
        """The part of each day in which this seat's clock stands still, if there is one."""
        return Night(ZoneInfo(self.night_zone), self.night_starts) if self.night_zone else None

    @property
    def dropped_out(self) -> bool:
        """Whether the match began without this player, for whom it is as good as aborted."""
        return bool(self.left_by) and self.unrated and not self.match.compulsory

    @property
    def opponents(self) -> list["Seat"]:
        return [seat for seat in self.match.seats if seat.number != self.number]

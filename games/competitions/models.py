from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.competitions import schedules
from games.matches import origins
from games.matches.models import HasTerms, Match
from games.matches.origins import Origin
from games.matches.terms import Terms
from games.rules.game import Game

MAX_NAME = 60


def plays_at_tables(game: Game[Any]) -> bool:
    """Whether its competitions seat three or four. Those of other games are made of duels."""
    return 3 in game.seats and 4 in game.seats


def season_weeks(terms: Terms) -> int:
    turns = terms.rules.turns_in_all(4 if plays_at_tables(terms.rules) else 2, terms.options)
    return schedules.season_weeks(turns, terms.days_a_turn)


class Kind(models.TextChoices):
    LEAGUE = "league", _("League")
    ARENA = "arena", _("Arena")


class Status(models.TextChoices):
    OPEN = "open", pgettext_lazy("competition", "Open")
    RUNNING = "running", pgettext_lazy("competition", "Running")
    FINISHED = "finished", pgettext_lazy("competition", "Finished")
    CANCELLED = "cancelled", pgettext_lazy("competition", "Cancelled")


class Cancellation(models.TextChoices):
    ORGANISER = "organiser", _("Its organiser cancelled it.")
    MODERATOR = "moderator", _("A moderator cancelled it.")
    TOO_FEW = "too_few", _("Too few players joined.")
    NOT_STARTED = "not_started", _("Its organiser never started it.")
    OUTAGE = "outage", _("The site was down for too long.")


class CompetitionQuerySet(models.QuerySet["Competition"]):
    def current(self) -> "CompetitionQuerySet":
        return self.filter(status__in=[Status.OPEN, Status.RUNNING])

    def listed_for(self, player_id: int | None) -> "CompetitionQuerySet":
        """Those that are open to all, and those by link that this player has a part in."""
        if not player_id:
            return self.filter(key="")
        entered = Entrant.objects.filter(player=player_id).values("competition")
        return self.filter(Q(key="") | Q(organiser=player_id) | Q(pk__in=entered))


class Competition(HasTerms):
    """An arena, or one season of a league. It changes only under `storage.lock`."""

    name = models.CharField(pgettext_lazy("of a competition", "name"), max_length=MAX_NAME)
    kind = models.CharField(_("kind"), max_length=6, choices=Kind)
    status = models.CharField(_("status"), max_length=9, choices=Status, default=Status.OPEN)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("organiser")
    )
    key = models.CharField(max_length=32, blank=True)  # needed to enter, if it is by link
    minutes = models.PositiveSmallIntegerField(_("minutes"), default=0)  # an arena's length
    repeats = models.BooleanField(_("repeats"), default=False)
    season = models.PositiveSmallIntegerField(default=1)
    previous = models.OneToOneField("self", models.PROTECT, null=True, related_name="next")

    created_at = models.DateTimeField(default=timezone.now)
    # Null while it waits for its organiser. Once it has started, this is when it did.
    starts_at = models.DateTimeField(_("starts"), null=True)
    ends_at = models.DateTimeField(_("ends"), null=True)  # when an arena stops or a league closes
    ended_at = models.DateTimeField(_("ended"), null=True)
    cancellation = models.CharField(max_length=11, choices=Cancellation, blank=True)
    reminded = models.BooleanField(default=False)
    postponements = models.PositiveSmallIntegerField(default=0)
    last_outage = models.PositiveBigIntegerField(default=0)  # for which an arena was extended

    due_at = models.DateTimeField(null=True, db_index=True)  # when the sweep next has work here
    revision = models.PositiveIntegerField(default=0)  # changes with anything that its page shows

    objects = CompetitionQuerySet.as_manager()

    class Meta(HasTerms.Meta):
        verbose_name = _("competition")
        verbose_name_plural = _("competitions")
        indexes = [models.Index(fields=["status", "-ended_at"], name="competitions_by_status")]

    def __str__(self) -> str:
        return origins.title(self.name, self.season if self.repeats else None)

    def get_absolute_url(self) -> str:
        return reverse("competition", args=[self.pk])

    @property
    def invitation_path(self) -> str:
        return self.get_absolute_url() + (f"?key={self.key}" if self.key else "")

    @property
    def origin(self) -> Origin:
        return Origin(self.name, self.get_absolute_url(), self.season if self.repeats else None)

    @property
    def is_arena(self) -> bool:
        return self.kind == Kind.ARENA

    @property
    def is_open(self) -> bool:
        return self.status == Status.OPEN

    @property
    def is_running(self) -> bool:
        return self.status == Status.RUNNING

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def at_tables(self) -> bool:
        return plays_at_tables(self.terms.rules)

    @property
    def weeks(self) -> int:
        return season_weeks(self.terms)

    @property
    def length(self) -> timedelta:
        return timedelta(minutes=self.minutes) if self.is_arena else timedelta(weeks=self.weeks)

    @property
    def planned_end(self) -> datetime | None:
        return self.ends_at or (self.starts_at + self.length if self.starts_at else None)

    def has_run_out(self, now: datetime) -> bool:
        return bool(self.ends_at and self.ends_at <= now)

    def entrant(self, player_id: int | None) -> "Entrant | None":
        return self.entrants.filter(player=player_id).first() if player_id else None


class State(models.TextChoices):
    ENTERED = "entered", pgettext_lazy("player in a competition", "Joined")
    PAUSED = "paused", _("Paused")  # in an arena
    WITHDRAWN = "withdrawn", pgettext_lazy("player in a competition", "Withdrawn")  # from a league
    REMOVED = "removed", pgettext_lazy("player in a competition", "Removed")
    NEXT_SEASON = "next_season", _("Joined for next season")


OUT = State.WITHDRAWN, State.REMOVED
NO_DIVISION = 0  # for those who wait for the next season, or were removed before they played


class EntrantQuerySet(models.QuerySet["Entrant"]):
    def in_table(self) -> "EntrantQuerySet":
        return self.exclude(division=NO_DIVISION)

    def by_standing(self) -> "EntrantQuerySet":
        return (
            self.in_table().select_related("player").order_by("division", "rank", "-rating", "pk")
        )

    def winners(self) -> "EntrantQuerySet":
        """Those who have a trophy. It follows the standings, and so is not stored."""
        first = self.filter(competition__status=Status.FINISHED, rank=1, points__gt=0)
        return first.in_table().exclude(state__in=OUT)


class Entrant(models.Model):
    competition = models.ForeignKey(
        Competition,
        models.CASCADE,
        related_name="entrants",
        db_index=False,
        verbose_name=_("competition"),
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="entries", verbose_name=_("player")
    )
    state = models.CharField(_("state"), max_length=11, choices=State, default=State.ENTERED)
    joined_at = models.DateTimeField(_("entered"), default=timezone.now)
    rating = models.IntegerField(_("rating"))  # when they entered, or when their league started
    division = models.PositiveSmallIntegerField(_("division"), default=1)

    # `results.update_standings` works these out from the pairings.
    rank = models.PositiveSmallIntegerField(_("rank"), default=1)
    points = models.FloatField(_("points"), default=0)
    tie_break = models.FloatField(_("tie-break"), default=0)

    # In an arena. Their page renews the first without the competition's lock.
    present_until = models.DateTimeField(null=True)
    free_since = models.DateTimeField(null=True)  # null while they play

    objects = EntrantQuerySet.as_manager()

    class Meta:
        verbose_name = _("entrant")
        verbose_name_plural = _("entrants")
        constraints = [models.UniqueConstraint("competition", "player", name="enter_once")]

    def __str__(self) -> str:
        return f"{self.player} · {self.competition}"

    @property
    def is_out(self) -> bool:
        return self.state in OUT

    @property
    def is_away(self) -> bool:
        """Whether they could be paired in a running arena, but do not have its page open."""
        is_present = self.present_until and self.present_until > timezone.now()
        return self.state == State.ENTERED and bool(self.free_since) and not is_present


class Outcome(models.TextChoices):
    """How a pairing came by its result."""

    PLAYED = "played", _("As the match ended")
    ADJUDICATED = "adjudicated", _("Decided when the season ended")
    CORRECTED = "corrected", _("Corrected by a moderator")
    VOID = "void", _("Does not count")


class Pairing(models.Model):
    """A match as its competition sees it. A league plans them all before it starts any."""

    competition = models.ForeignKey(
        Competition, models.CASCADE, related_name="pairings", verbose_name=_("competition")
    )
    division = models.PositiveSmallIntegerField(_("division"), default=1)
    match = models.OneToOneField(Match, models.PROTECT, null=True, verbose_name=_("match"))
    outcome = models.CharField(_("outcome"), max_length=11, choices=Outcome, blank=True)
    # Its match has ended or been annulled since it was last scored.
    is_stale = models.BooleanField(default=False)

    # Each goes by seat. All but the first are empty while there is no result.
    players = models.JSONField()  # their ids
    ranks = models.JSONField(default=list)
    points = models.JSONField(default=list)
    scores = models.JSONField(default=list)

    class Meta:
        verbose_name = _("result")
        verbose_name_plural = _("results")
        indexes = [
            models.Index(fields=["competition"], condition=Q(is_stale=True), name="stale_pairings")
        ]

    def __str__(self) -> str:
        return f"{self.competition} · {self.match or gettext('not started')}"


class Interruption(models.Model):
    """An outage of the site while a competition ran, or a pause of all correspondence."""

    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)  # null while a pause lasts
    is_outage = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.started_at} – {self.ended_at or ''}"

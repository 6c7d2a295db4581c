from dataclasses import fields

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.matches.models import Match
from games.rules.okiya.review import Tally

TRIES = 3


class Review(models.Model):
    """It waits until a worker has it done, or gives up.

    Okiya's row is made as its match finishes, and IKI's when somebody first asks for it.
    """

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)
    games = models.JSONField(null=True)  # each from `GameReview.dump`, or IKI's `SeatReview.dump`
    tries = models.PositiveSmallIntegerField(default=0)
    claimed_until = models.DateTimeField()
    is_waiting = models.BooleanField(default=False, db_default=False)

    class Meta:
        indexes = [
            models.Index(fields=["-match"], condition=Q(is_waiting=True), name="waiting_reviews")
        ]

    def __str__(self) -> str:
        return f"Review of #{self.pk}"


class Tallied(models.Model):
    """A `Tally`, as columns."""

    games = models.PositiveIntegerField(_("games"))
    choices = models.PositiveIntegerField()
    sound = models.PositiveIntegerField()
    deep = models.PositiveIntegerField()
    deep_sound = models.PositiveIntegerField()
    expected = models.FloatField()
    variance = models.FloatField()

    class Meta:
        abstract = True

    @property
    def tally(self) -> Tally:
        return Tally(**{field.name: getattr(self, field.name) for field in fields(Tally)})


class Performance(Tallied):
    """A player's choices in one unassisted match, if they had any."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="performances", db_index=False
    )
    # The match's own, repeated so that an index finds a player's latest.
    rated = models.BooleanField()
    ended_at = models.DateTimeField()

    class Meta:
        ordering = ["-ended_at", "-id"]
        constraints = [models.UniqueConstraint("match", "player", name="a_match_counts_once")]
        indexes = [
            models.Index(fields=["player", "-ended_at", "-id"], name="performances"),
            models.Index(
                fields=["player", "-ended_at", "-id"],
                condition=Q(rated=True),
                name="rated_performances",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} in #{self.match_id}"


class Outlier(Tallied):
    """A player whose latest rated matches are suspiciously accurate. It has no effect on them."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, verbose_name=_("player")
    )
    listed_at = models.DateTimeField(_("listed since"), auto_now_add=True)

    class Meta:
        verbose_name = _("suspiciously accurate player")
        verbose_name_plural = _("suspiciously accurate players")

    def __str__(self) -> str:
        return str(self.player)

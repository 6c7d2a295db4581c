from django.conf import settings
from django.db import models
from django.db.models import Case, F, Q, When
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.ladder import elo
from games.ladder.ladders import LADDERS

BELOW_THE_ESTABLISHED = 100_000
OPPONENTS_TO_ESTABLISH = 3

# A record is lopsided with a clear lead and several times as many wins as losses. A long lead is
# enough by itself, or many honest matches would hide the thrown ones that follow them.
LEAD, TIMES_AS_MANY, LONG_LEAD = 5, 4, 20
LOPSIDED = Q(wins__gte=F("losses") + LEAD) & (
    Q(wins__gte=F("losses") * TIMES_AS_MANY) | Q(wins__gte=F("losses") + LONG_LEAD)
)


class Rating(models.Model):
    """A person's standing on one ladder. Its points are the start plus all of its changes."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="ratings")
    ladder = models.CharField(_("ladder"), max_length=40)
    points = models.IntegerField(_("points"), default=elo.START)
    matches = models.PositiveIntegerField(_("rated matches"), default=0)
    matches_against_people = models.PositiveIntegerField(_("against people"), default=0)
    opponents = models.PositiveIntegerField(_("different opponents"), default=0, db_default=0)
    provisional = models.BooleanField(_("provisional"), default=True)
    played_at = models.DateTimeField(_("last played"), default=timezone.now)
    # The ladder's order as one number, so that any stretch of it is a range of one index.
    depth = models.GeneratedField(
        expression=Case(
            When(provisional=False, opponents__gte=OPPONENTS_TO_ESTABLISH, then=0),
            default=BELOW_THE_ESTABLISHED,
        )
        - F("points"),
        output_field=models.IntegerField(),
        db_persist=True,
    )

    is_fixed = False  # a bot's, which is never saved

    class Meta:
        verbose_name = _("rating")
        verbose_name_plural = _("ratings")
        constraints = [models.UniqueConstraint("player", "ladder", name="one_rating_a_ladder")]
        indexes = [models.Index(fields=["ladder", "depth", "id"], name="standings")]

    def __str__(self) -> str:
        return f"{self.player} ({LADDERS[self.ladder]})"

    @property
    def matches_to_establish(self) -> int:
        return max(0, elo.PROVISIONAL_MATCHES - self.matches_against_people)


class RatingChange(models.Model):
    rating = models.ForeignKey(
        Rating, models.PROTECT, related_name="changes", verbose_name=_("rating")
    )
    match = models.ForeignKey(
        "matches.Match", models.PROTECT, related_name="rating_changes", verbose_name=_("match")
    )
    before = models.IntegerField(_("before"))
    change = models.IntegerField(_("change"))
    annuls = models.BooleanField(_("annulment"), default=False)
    created_at = models.DateTimeField(_("date"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("rating change")
        verbose_name_plural = _("rating changes")
        constraints = [
            models.UniqueConstraint("rating", "match", "annuls", name="rated_and_annulled_once")
        ]

    def __str__(self) -> str:
        return f"{self.rating} {self.change:+}"

    @property
    def after(self) -> int:
        return self.before + self.change


class Rivalry(models.Model):
    """A player's record against one person on one ladder. That person has the mirror of it.

    It covers the rated matches in which both had a seat, unless they were annulled.
    """

    rating = models.ForeignKey(Rating, models.PROTECT, related_name="rivalries", db_index=False)
    opponent = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    matches = models.PositiveIntegerField(_("matches"), default=0)
    wins = models.PositiveIntegerField(_("wins"), default=0)
    losses = models.PositiveIntegerField(_("losses"), default=0)
    counted = models.PositiveIntegerField(default=0)  # all but early losses beyond the limit
    points = models.IntegerField(_("points gained"), default=0)
    played_at = models.DateTimeField(_("last played"), default=timezone.now)

    class Meta:
        verbose_name_plural = "rivalries"
        constraints = [models.UniqueConstraint("rating", "opponent", name="one_rivalry_a_pair")]
        indexes = [models.Index(fields=["-played_at", "-id"], condition=LOPSIDED, name="lopsided")]

    def __str__(self) -> str:
        return f"{self.rating.player} – {self.opponent}"

    @property
    def draws(self) -> int:
        return self.matches - self.wins - self.losses


class LopsidedPair(Rivalry):
    """The name under which moderators are shown a rivalry."""

    class Meta:
        proxy = True
        verbose_name = _("one-sided pair")
        verbose_name_plural = _("one-sided pairs")


class EarlyLoss(models.Model):
    """A player gave up a rated match early. There is a row for each person who was still in it."""

    match = models.ForeignKey("matches.Match", models.PROTECT, related_name="early_losses")
    loser = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    winner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # These two are settled when the match ends with a rated result.
    rated_at = models.DateTimeField(null=True)
    counts = models.BooleanField(default=True)

    class Meta:
        verbose_name_plural = "early losses"

    def __str__(self) -> str:
        return f"{self.loser} – {self.winner}"

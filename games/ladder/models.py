from django.conf import settings
from django.db import models
from django.db.models import Case, F, When
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.ladder import elo
from games.ladder.ladders import LADDERS

BELOW_THE_ESTABLISHED = 100_000


class Rating(models.Model):
    """A person's standing on one ladder. Its points are the start plus all of its changes."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="ratings")
    ladder = models.CharField(_("ladder"), max_length=40)
    points = models.IntegerField(_("points"), default=elo.START)
    matches = models.PositiveIntegerField(_("rated matches"), default=0)
    matches_against_people = models.PositiveIntegerField(_("against people"), default=0)
    provisional = models.BooleanField(_("provisional"), default=True)
    played_at = models.DateTimeField(_("last played"), default=timezone.now)
    # The ladder's order as one number, so that any stretch of it is a range of one index.
    depth = models.GeneratedField(
        expression=Case(When(provisional=True, then=BELOW_THE_ESTABLISHED), default=0)
        - F("points"),
        output_field=models.IntegerField(),
        db_persist=True,
    )

    is_fixed = False  # a bot's, which is never saved

    class Meta:
        constraints = [models.UniqueConstraint("player", "ladder", name="one_rating_a_ladder")]
        indexes = [models.Index(fields=["ladder", "depth", "id"], name="standings")]

    def __str__(self) -> str:
        return f"{self.player} ({LADDERS[self.ladder]})"

    @property
    def matches_to_establish(self) -> int:
        return max(0, elo.PROVISIONAL_MATCHES - self.matches_against_people)


class RatingChange(models.Model):
    rating = models.ForeignKey(Rating, models.PROTECT, related_name="changes")
    match = models.ForeignKey("matches.Match", models.PROTECT, related_name="rating_changes")
    before = models.IntegerField(_("before"))
    change = models.IntegerField(_("change"))
    annuls = models.BooleanField(_("annulment"), default=False)
    created_at = models.DateTimeField(_("made"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("rating change")
        constraints = [
            models.UniqueConstraint("rating", "match", "annuls", name="rated_and_annulled_once")
        ]

    def __str__(self) -> str:
        return f"{self.rating} {self.change:+}"

    @property
    def after(self) -> int:
        return self.before + self.change

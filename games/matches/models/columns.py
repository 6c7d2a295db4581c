"""The terms that a match shares with its challenge, and the words for how it stands."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.matches.terms import Terms, TimeControl

# For any rows that have terms. A correspondence clock has either days or hours, so ask for neither.
LIVE, BY_CORRESPONDENCE = Q(clock_seconds__gt=0), Q(clock_seconds=0)


class HasTerms(models.Model):
    game = models.CharField(_("game"), max_length=20)
    options = models.JSONField(_("options"))
    clock_seconds = models.PositiveIntegerField(default=0)
    clock_increment = models.PositiveIntegerField(default=0)
    clock_days = models.PositiveIntegerField(default=0)
    clock_hours = models.PositiveIntegerField(default=0, db_default=0)
    rated = models.BooleanField(_("rated"))

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=Q(clock_days=0, clock_hours=0, clock_seconds__gt=0)
                | Q(clock_days__gt=0, clock_hours=0, clock_seconds=0, clock_increment=0)
                | Q(clock_days=0, clock_hours__gt=0, clock_seconds=0, clock_increment=0),
                name="%(class)s_has_one_kind_of_clock",
            )
        ]

    @property
    def terms(self) -> Terms:
        clock = TimeControl(
            self.clock_seconds, self.clock_increment, self.clock_days, self.clock_hours
        )
        return Terms(self.game, self.options, clock, self.rated)


class Status(models.TextChoices):
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    ABORTED = "aborted", _("Aborted")


class Ending(models.TextChoices):
    PLAYED_OUT = "played_out", _("Played to the end")
    RESIGNATION = "resignation", _("Resignation")
    TIME = "time", _("Out of time")
    AGREEMENT = "agreement", _("Draw agreed")
    WALK_OUT = "walk_out", _("Claimed after a player left")
    FORFEIT = "forfeit", _("Forfeited")
    ABORT = "abort", _("Aborted")
    ABANDONED = "abandoned", _("Called off by agreement")
    NO_SHOW = "no_show", _("No first move")
    NOT_BEGUN = "not_begun", _("Not everyone came")
    CALLED_OFF = "called_off", _("Called off by the site")


class Absence(models.TextChoices):
    """Why a live match waits for a player."""

    AWAY = "away", _("Not at the board")
    BUSY = "busy", _("In another match")


class Result(models.TextChoices):
    WIN = "win", _("Won")
    DRAW = "draw", _("Drew")
    LOSS = "loss", _("Lost")

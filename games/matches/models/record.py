"""What was played and said in a match."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.matches.models.match import Match


class Move(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField(_("number"))
    seat = models.PositiveSmallIntegerField(_("seat"), null=True)  # null for chance's moves
    text = models.TextField(_("move"))
    played_at = models.DateTimeField(_("played"))

    class Meta:
        verbose_name = _("move")
        verbose_name_plural = _("moves")
        ordering = ["number"]
        constraints = [models.UniqueConstraint("match", "number", name="a_move_is_played_once")]

    def __str__(self) -> str:
        return f"{self.number}. {self.text}"


class ChatLine(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="chat")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat_lines")
    text = models.TextField(_("text"))
    said_at = models.DateTimeField(_("said"), default=timezone.now)

    def __str__(self) -> str:
        return f"{self.author}: {self.text}"

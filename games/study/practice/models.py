from django.db import models

from games.matches.models import Match


class IkiHint(models.Model):
    """The latest that was asked for in a match. A worker leaves its answer here for the page."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    version = models.PositiveIntegerField()  # of the match, at the position that it is for
    asked_at = models.DateTimeField()
    advice = models.JSONField(null=True)  # from `Advice.dump`

    def __str__(self) -> str:
        return f"Hint in #{self.pk}"

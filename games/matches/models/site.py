"""What matches depend on, and belongs to none of them."""

from django.conf import settings
from django.db import models


class Vacation(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="vacations")
    started_at = models.DateTimeField()
    ends_at = models.DateTimeField(db_index=True)  # brought forward by coming back early
    remind_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.player} until {self.ends_at:%Y-%m-%d}"


class Prepared(models.Model):
    """Something in stock for a set-up, such as a level deal. It is secret until it is used."""

    game = models.CharField(max_length=20)
    kind = models.CharField(max_length=20)
    text = models.TextField()

    def __str__(self) -> str:
        return f"{self.game} {self.kind}"


class Heartbeat(models.Model):
    """When a part of the site was last known to be alive: "web", or a queue's worker.

    A match has one too, for as long as somebody else's lock keeps it out of reach.
    """

    source = models.CharField(primary_key=True, max_length=20)
    at = models.DateTimeField()
    padding = models.TextField(db_default="")  # written after a failure, to test the disk for room

    def __str__(self) -> str:
        return self.source

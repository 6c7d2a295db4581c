from django.conf import settings
from django.db import models


class Follow(models.Model):
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="follows")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="followers")

    class Meta:
        constraints = [models.UniqueConstraint("by", "player", name="follow_once")]

    def __str__(self) -> str:
        return f"{self.by} follows {self.player}"


class Block(models.Model):
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blockers")

    class Meta:
        constraints = [models.UniqueConstraint("by", "player", name="block_once")]

    def __str__(self) -> str:
        return f"{self.by} blocks {self.player}"


class Presence(models.Model):
    """Apart from the user's row, which the lobby locks. Leaving the site only lets it age."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    seen_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return str(self.player)

from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that has been posted, remembered so that posting it again does nothing."""

    digest = models.CharField(primary_key=True, max_length=64)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    location = models.TextField(blank=True)  # where it led, once it has been answered
    cookies = models.TextField(null=True)  # noqa: DJ001  # null if the answer cannot be repeated

    def __str__(self) -> str:
        return self.digest

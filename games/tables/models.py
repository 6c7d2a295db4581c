import uuid
from datetime import timedelta

from django.db import models
from django.utils import timezone


class Upload(models.Model):
    """A file that an admin is looking over. Importing it deletes it."""

    KEPT_FOR = timedelta(days=1)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=255)
    content = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

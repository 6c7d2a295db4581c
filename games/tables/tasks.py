from celery import shared_task
from django.utils import timezone

from games.tables.models import Upload


@shared_task
def clear_out() -> None:
    """A file that was never imported may hold people's names and addresses."""
    Upload.objects.filter(created_at__lt=timezone.now() - Upload.KEPT_FOR).delete()

from celery import shared_task
from django.core.management import call_command
from django.utils import timezone

from accounts import outbox
from accounts.models import Mail
from relay import sweep


@shared_task
def deliver_mail() -> None:
    due = Mail.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    sweep.each(due.values_list("pk", flat=True), outbox.deliver)


@shared_task
def clear_sessions() -> None:
    call_command("clearsessions")

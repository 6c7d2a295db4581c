from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.text import get_text_list
from django.utils.translation import gettext


class NoticeQuerySet(models.QuerySet["Notice"]):
    def with_names(self) -> "NoticeQuerySet":
        return self.select_related("about").prefetch_related("also_about")


class Notice(models.Model):
    """Something to tell a player: on the site, and by mail if they want it."""

    class Kind(models.TextChoices):
        CHALLENGED = "challenged"
        YOUR_TURN = "your_turn"
        TIME_WARNING = "time_warning"
        MISSED_TURN = "missed_turn"
        MATCH_OVER = "match_over"
        MODERATION = "moderation"  # stays at the top of every page until it is acknowledged

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=12, choices=Kind)
    # A marked sentence and its blanks. `about` and `also_about` fill %(name)s, so that renaming or
    # deleting an account leaves its name nowhere.
    template = models.TextField()
    words = models.JSONField(default=dict)
    about = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    also_about = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    path = models.CharField(max_length=100, db_index=True)
    deadline = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    seen = models.BooleanField(default=False)
    mail_at = models.DateTimeField(null=True, db_index=True)

    objects = NoticeQuerySet.as_manager()

    def __str__(self) -> str:
        others = sorted(self.also_about.all(), key=lambda each: (each.is_bot, each.pk))
        names = get_text_list([str(each) for each in (self.about, *others)], gettext("and"))
        return gettext(self.template) % {"name": names, **self.words}


class Mail(models.Model):
    """A message in the outbox. It is deleted once the mail server has taken it."""

    to = models.EmailField()
    subject = models.TextField()
    text = models.TextField()
    html = models.TextField(blank=True)
    headers = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.subject} ({self.to})"

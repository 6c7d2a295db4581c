from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.text import get_text_list
from django.utils.translation import get_language, gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _


class Announcement(models.Model):
    """A message to all members. Each of them has a notice that points to it."""

    subject = models.CharField(_("subject"), max_length=100)
    body = models.TextField(_("message"))  # in Markdown
    sent_at = models.DateTimeField(pgettext_lazy("date", "sent"), default=timezone.now)
    recipients = models.PositiveIntegerField(_("recipients"))

    class Meta:
        verbose_name = _("message to all members")
        verbose_name_plural = _("messages to all members")
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.subject

    def get_absolute_url(self) -> str:
        return reverse("announcement", args=[self.pk])


class NoticeQuerySet(models.QuerySet["Notice"]):
    def with_names(self) -> "NoticeQuerySet":
        return self.select_related("about").prefetch_related("also_about")


class Notice(models.Model):
    """Something to tell a player: on the site, and by mail and push if they want it."""

    class Kind(models.TextChoices):
        CHALLENGED = "challenged"
        TABLE = "table"  # someone has joined or left a table that this player made
        YOUR_TURN = "your_turn"
        TIME_WARNING = "time_warning"
        MISSED_TURN = "missed_turn"
        CONDITIONAL = "conditional"  # a reply that they saved beforehand has been played
        MATCH_OVER = "match_over"
        MATCH_READY = "match_ready"  # a live match waits for this player
        CALLED_OFF = "called_off"  # a challenge was declined, or a live match never began
        SEARCHING = "searching"  # someone is looking for a match, and this player asked to be told
        COMPETITION = "competition"
        REMINDER = "reminder"  # a competition is about to start, or an arena has
        ANNOUNCEMENT = "announcement"
        MODERATION = "moderation"  # stays at the top of every page until it is acknowledged

    # Each of these is mailed by itself, ahead of the rest.
    URGENT = Kind.TIME_WARNING, Kind.MATCH_READY, Kind.SEARCHING, Kind.REMINDER
    # These are sent all the same, since a page with nobody in front of it may have "seen" them.
    EVEN_IF_SEEN = Kind.TIME_WARNING, Kind.MATCH_READY

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=12, choices=Kind)
    # A marked sentence and its blanks. `about` and `also_about` fill %(name)s, so that renaming or
    # deleting an account leaves its name nowhere. A word is a text, or a text for each language.
    template = models.TextField()
    words = models.JSONField(default=dict)
    about = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    also_about = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    path = models.CharField(max_length=100, db_index=True)
    announcement = models.ForeignKey(
        Announcement, models.CASCADE, null=True, related_name="notices"
    )
    deadline = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    seen = models.BooleanField(default=False)
    mail_at = models.DateTimeField(null=True, db_index=True)
    mail = models.ForeignKey("Mail", models.SET_NULL, null=True, related_name="notices")

    objects = NoticeQuerySet.as_manager()

    def __str__(self) -> str:
        others = sorted(self.also_about.all(), key=lambda each: (each.is_bot, each.pk))
        names = get_text_list([str(each) for each in (self.about, *others)], gettext("and"))
        words = {name: in_active_language(word) for name, word in self.words.items()}
        return gettext(self.template) % {"name": names, **words}

    def and_more(self, more: int) -> str:
        """A heading for this notice and others."""
        heading = ngettext("%(first)s (and %(more)d more)", "%(first)s (and %(more)d more)", more)
        return heading % {"first": self, "more": more}


def in_active_language(word: str | dict[str, str]) -> str:
    if isinstance(word, dict):  # it may be older than the reader's language
        return word.get(get_language() or "") or word[settings.LANGUAGE_CODE]
    return word


class Mail(models.Model):
    """A message in the outbox. It is deleted once the mail server has taken it."""

    class Kind(models.IntegerChoices):
        """The outbox sends them in this order."""

        LINK = 0  # someone is waiting for it, to reset a password or verify an address
        PLAIN = 1  # sent as it was written, whatever has happened since
        URGENT = 2  # this and NEWS list notices, and are written afresh when they are sent
        NEWS = 3
        INVITATION = 4  # also written when it is sent. There may be thousands, so they go last

    class Failure(models.TextChoices):
        DEAD_ADDRESS = "dead_address"
        REFUSED = "refused"  # for what this message holds
        SITE = "site"  # for the site's own set-up, reputation or quota
        LATER = "later"
        UNREACHABLE = "unreachable"  # the server would take no other mail either
        UNCONFIRMED = "unconfirmed"  # it was handed over whole, and no answer came

    kind = models.PositiveSmallIntegerField(choices=Kind, default=Kind.PLAIN)
    to = models.EmailField()
    subject = models.TextField()
    text = models.TextField()
    html = models.TextField(blank=True)
    headers = models.JSONField(default=dict)
    link = models.TextField(blank=True)  # the path that a LINK mail leads to
    invitation = models.OneToOneField("Invitation", models.CASCADE, null=True)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)
    failure = models.CharField(max_length=12, choices=Failure, blank=True)  # the latest

    def __str__(self) -> str:
        return f"{self.subject} ({self.to})"


class MailTrouble(models.Model):
    """What the mail server last objected to, for the admins. There is one row at most."""

    failing_since = models.DateTimeField(null=True)  # cleared when the server takes a mail
    failure = models.CharField(max_length=12, choices=Mail.Failure)
    words = models.TextField()

    def __str__(self) -> str:
        return self.words

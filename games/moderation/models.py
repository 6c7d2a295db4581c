from django.conf import settings
from django.contrib import admin
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models.post import in_active_language
from games.matches.models import Match

MAX_TEXT = 1000


class Report(models.Model):
    """One player's complaint about another. It is open until a moderator closes it."""

    class Reason(models.TextChoices):
        ABUSE = "abuse", _("Abuse in chat")
        ENGINE = "engine", _("Cheating with a computer")
        STALLING = "stalling", _("Wasting time or leaving matches")
        NAME = "name", _("An offensive name")
        OTHER = "other", _("Something else")

    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="reports_made",
        verbose_name=_("reported by"),
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="reports", verbose_name=_("player")
    )
    match = models.ForeignKey(
        Match, models.CASCADE, null=True, related_name="reports", verbose_name=_("match")
    )
    reason = models.CharField(_("reason"), max_length=10, choices=Reason)
    text = models.TextField(_("text"), blank=True)
    created_at = models.DateTimeField(_("date"), default=timezone.now)

    closed_at = models.DateTimeField(_("closed"), null=True, db_index=True)
    closed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    note = models.TextField(_("note"), blank=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        constraints = [
            models.UniqueConstraint(
                "reporter", "player", "match", condition=Q(closed_at=None), name="report_once"
            ),
            # To a unique index, no two nulls are the same.
            models.UniqueConstraint(
                "reporter",
                "player",
                condition=Q(closed_at=None, match=None),
                name="report_once_without_a_match",
            ),
        ]

    def __str__(self) -> str:
        return gettext("Report #%(id)d on %(name)s") % {"id": self.pk, "name": self.player}


class Action(models.Model):
    """A line of the moderation log. It commits with what it records."""

    class Kind(models.TextChoices):
        WARN = "warn", _("Warned")
        MUTE = "mute", _("Muted")
        UNMUTE = "unmute", _("Unmuted")
        SUSPEND = "suspend", _("Suspended")
        RESTORE = "restore", _("Suspension ended")
        RENAME = "rename", _("Renamed")
        RESET_FACTOR = "reset_factor", _("Two-factor login turned off")
        RESET_LINK = "reset_link", _("Password reset link made")
        APPOINT = "appoint", _("Made a moderator")
        DISMISS = "dismiss", _("No longer a moderator")
        PROMOTE = "promote", _("Made a superuser")
        DEMOTE = "demote", _("No longer a superuser")
        DELETE = "delete", _("Account deleted")
        ANNUL = "annul", _("Match annulled")
        EXTEND = "extend", _("Deadline extended")
        CANCEL_COMPETITION = "cancel_competition", _("Competition cancelled")
        REMOVE_ENTRANT = "remove_entrant", _("Removed from a competition")
        CORRECT_RESULT = "correct_result", _("Result corrected")
        CLOSE_REPORT = "close_report", _("Report closed")
        PAUSE = "pause", _("Correspondence paused")
        RESUME = "resume", _("Correspondence resumed")
        POST_BANNER = "post_banner", _("Banner posted")
        REMOVE_BANNER = "remove_banner", _("Banner removed")
        SETTINGS = "settings", _("Site settings changed")
        LOGO = "logo", _("Logo changed")
        REMOVE_LOGO = "remove_logo", _("Logo removed")
        ANNOUNCE = "announce", _("Message sent to all members")
        INVITE = "invite", _("Invitation made")
        REVOKE = "revoke", _("Invitation revoked")

    kind = models.CharField(_("action"), max_length=20, choices=Kind)
    by = models.ForeignKey(  # null for the site itself
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", verbose_name=_("by")
    )
    # Unused guests are swept away with their matches, and the log outlives them.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="moderation_log",
        verbose_name=_("player"),
    )
    match = models.ForeignKey(
        Match, models.SET_NULL, null=True, related_name="moderation_log", verbose_name=_("match")
    )
    reason = models.TextField(_("reason"))
    detail = models.TextField(_("detail"), blank=True)
    # Where the site worded either of those two: the field's name, and its text in each language.
    translations = models.JSONField(default=dict, db_default={}, editable=False)
    until = models.DateTimeField(_("until"), null=True)
    created_at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("log entry")
        verbose_name_plural = _("moderation log")
        ordering = ["-id"]
        permissions = [("moderate", "Can moderate players and matches")]

    def __str__(self) -> str:
        return self.get_kind_display()

    @admin.display(description=_("reason"), ordering="reason")
    def shown_reason(self) -> str:
        return in_active_language(self.translations.get("reason", self.reason))

    @admin.display(description=_("detail"))
    def shown_detail(self) -> str:
        return in_active_language(self.translations.get("detail", self.detail))

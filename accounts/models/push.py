from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class PushDevice(models.Model):
    """A browser's Web Push subscription. It lasts as long as the session that made it."""

    class Failure(models.TextChoices):
        BUSY = "busy"  # the service asked us to slow down
        UNAVAILABLE = "unavailable"  # it failed, or did not answer
        UNAUTHORISED = "unauthorised"  # it does not accept the site's token
        REFUSED = "refused"  # for anything else in the request

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="push_devices"
    )
    session_key = models.CharField(max_length=40, unique=True)
    user_agent = models.CharField(max_length=300)
    language = models.CharField(max_length=15)
    created_at = models.DateTimeField(auto_now_add=True)

    endpoint = models.CharField(max_length=2000, unique=True)
    service = models.CharField(max_length=260)  # the entry of PUSH_SERVICES that it fits
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)

    # Nothing is sent before this: a worker is sending to it, or will try again then.
    waits_until = models.DateTimeField(null=True)
    pushed_at = models.DateTimeField(null=True)  # when its service last took a message
    failed_at = models.DateTimeField(null=True)  # these three are cleared when it next takes one
    failure = models.CharField(max_length=12, choices=Failure, blank=True)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Push device {self.pk}"


class Push(models.Model):
    """A notice on its way to one device, or sent to it. It is deleted with the notice."""

    class Kind(models.TextChoices):
        """What a player may turn off. `User` has a column for each, named `push_` and the value."""

        TURNS = "turns", _("Your turn")
        WARNINGS = "warnings", _("Time is running out")
        CHALLENGES = "challenges", _("Challenges")
        STARTS = "starts", _("A live match or competition is starting")
        RESULTS = "results", _("Results")
        MESSAGES = "messages", _("Messages from the club")

    # Without a constraint, or removing a device at the wrong moment would fail an opponent's move.
    device = models.ForeignKey(
        PushDevice, models.CASCADE, related_name="pushes", db_constraint=False
    )
    # A test has neither a notice nor a kind.
    notice = models.ForeignKey("Notice", models.CASCADE, null=True, related_name="pushes")
    kind = models.CharField(max_length=10, choices=Kind, blank=True)
    due_at = models.DateTimeField(null=True, db_index=True)  # cleared when it is sent
    sent_at = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Push {self.pk}"

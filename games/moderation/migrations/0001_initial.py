import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("matches", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("warn", "Warned"),
                            ("mute", "Muted"),
                            ("unmute", "Unmuted"),
                            ("suspend", "Suspended"),
                            ("restore", "Restored"),
                            ("rename", "Renamed"),
                            ("reset_factor", "Second factor reset"),
                            ("reset_link", "Password reset link made"),
                            ("appoint", "Made a moderator"),
                            ("dismiss", "No longer a moderator"),
                            ("delete", "Account deleted"),
                            ("annul", "Match annulled"),
                            ("extend", "Deadline extended"),
                            ("close_report", "Report closed"),
                            ("pause", "Correspondence paused"),
                            ("resume", "Correspondence resumed"),
                            ("post_banner", "Banner posted"),
                            ("remove_banner", "Banner removed"),
                            ("settings", "Site settings changed"),
                            ("invite", "Invitation made"),
                            ("revoke", "Invitation revoked"),
                        ],
                        max_length=20,
                        verbose_name="action",
                    ),
                ),
                ("reason", models.TextField(verbose_name="reason")),
                ("detail", models.TextField(blank=True, verbose_name="detail")),
                ("until", models.DateTimeField(null=True, verbose_name="until")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="when"),
                ),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="by",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="moderation_log",
                        to="matches.match",
                        verbose_name="match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="moderation_log",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "log entry",
                "verbose_name_plural": "moderation log",
                "ordering": ["-id"],
                "permissions": [("moderate", "Can moderate players and matches")],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("abuse", "Abuse in chat"),
                            ("engine", "Engine help"),
                            ("stalling", "Stalling or walking out"),
                            ("name", "Their name"),
                            ("other", "Something else"),
                        ],
                        max_length=10,
                        verbose_name="reason",
                    ),
                ),
                ("text", models.TextField(blank=True, verbose_name="text")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="made"),
                ),
                (
                    "closed_at",
                    models.DateTimeField(db_index=True, null=True, verbose_name="closed"),
                ),
                ("note", models.TextField(blank=True, verbose_name="note")),
                (
                    "closed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="matches.match",
                        verbose_name="match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports_made",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="reported by",
                    ),
                ),
            ],
            options={
                "verbose_name": "report",
                "verbose_name_plural": "reports",
                "constraints": [
                    models.UniqueConstraint(
                        models.F("reporter"),
                        models.F("player"),
                        models.F("match"),
                        condition=models.Q(("closed_at", None)),
                        name="report_once",
                    ),
                    models.UniqueConstraint(
                        models.F("reporter"),
                        models.F("player"),
                        condition=models.Q(("closed_at", None), ("match", None)),
                        name="report_once_without_a_match",
                    ),
                ],
            },
        ),
    ]

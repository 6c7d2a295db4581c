import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0003_competitions"),
    ]

    operations = [
        migrations.AddField(
            model_name="action",
            name="translations",
            field=models.JSONField(db_default={}, default=dict, editable=False),
        ),
        migrations.AlterField(
            model_name="action",
            name="kind",
            field=models.CharField(
                choices=[
                    ("warn", "Warned"),
                    ("mute", "Muted"),
                    ("unmute", "Unmuted"),
                    ("suspend", "Suspended"),
                    ("restore", "Suspension ended"),
                    ("rename", "Renamed"),
                    ("reset_factor", "Two-factor login turned off"),
                    ("reset_link", "Password reset link made"),
                    ("appoint", "Made a moderator"),
                    ("dismiss", "No longer a moderator"),
                    ("promote", "Made a superuser"),
                    ("demote", "No longer a superuser"),
                    ("delete", "Account deleted"),
                    ("annul", "Match annulled"),
                    ("extend", "Deadline extended"),
                    ("cancel_competition", "Competition cancelled"),
                    ("remove_entrant", "Removed from a competition"),
                    ("correct_result", "Result corrected"),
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
        migrations.AlterField(
            model_name="report",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now, verbose_name="date"),
        ),
        migrations.AlterField(
            model_name="report",
            name="reason",
            field=models.CharField(
                choices=[
                    ("abuse", "Abuse in chat"),
                    ("engine", "Cheating with a computer"),
                    ("stalling", "Wasting time or leaving matches"),
                    ("name", "An offensive name"),
                    ("other", "Something else"),
                ],
                max_length=10,
                verbose_name="reason",
            ),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="action",
            name="kind",
            field=models.CharField(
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
                    ("promote", "Made a superuser"),
                    ("demote", "No longer a superuser"),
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
    ]

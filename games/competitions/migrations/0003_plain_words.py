from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("competitions", "0002_clocks_of_hours"),
    ]

    operations = [
        migrations.AlterField(
            model_name="competition",
            name="cancellation",
            field=models.CharField(
                blank=True,
                choices=[
                    ("organiser", "Its organiser cancelled it."),
                    ("moderator", "A moderator cancelled it."),
                    ("too_few", "Too few players joined."),
                    ("not_started", "Its organiser never started it."),
                    ("outage", "The site was down for too long."),
                ],
                max_length=11,
            ),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="state",
            field=models.CharField(
                choices=[
                    ("entered", "Joined"),
                    ("paused", "Paused"),
                    ("withdrawn", "Withdrawn"),
                    ("removed", "Removed"),
                    ("next_season", "Joined for next season"),
                ],
                default="entered",
                max_length=11,
                verbose_name="state",
            ),
        ),
        migrations.AlterField(
            model_name="pairing",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("played", "As the match ended"),
                    ("adjudicated", "Decided when the season ended"),
                    ("corrected", "Corrected by a moderator"),
                    ("void", "Does not count"),
                ],
                max_length=11,
                verbose_name="outcome",
            ),
        ),
    ]

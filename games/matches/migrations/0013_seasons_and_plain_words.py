from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0012_names_in_the_admin"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="origin_season",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="match",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[
                    ("played_out", "Played to the end"),
                    ("resignation", "Resignation"),
                    ("time", "Out of time"),
                    ("agreement", "Draw agreed"),
                    ("walk_out", "Claimed after a player left"),
                    ("forfeit", "Forfeited"),
                    ("abort", "Aborted"),
                    ("abandoned", "Called off by agreement"),
                    ("no_show", "No first move"),
                    ("not_begun", "Not everyone came"),
                    ("called_off", "Called off by the site"),
                ],
                max_length=20,
                verbose_name="ending",
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="left_by",
            field=models.CharField(
                blank=True,
                choices=[
                    ("played_out", "Played to the end"),
                    ("resignation", "Resignation"),
                    ("time", "Out of time"),
                    ("agreement", "Draw agreed"),
                    ("walk_out", "Claimed after a player left"),
                    ("forfeit", "Forfeited"),
                    ("abort", "Aborted"),
                    ("abandoned", "Called off by agreement"),
                    ("no_show", "No first move"),
                    ("not_begun", "Not everyone came"),
                    ("called_off", "Called off by the site"),
                ],
                max_length=20,
            ),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0012_welcome_text"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="user",
            options={"verbose_name": "user", "verbose_name_plural": "users"},
        ),
        migrations.AlterField(
            model_name="user",
            name="digest_hour",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (5, "5:00"),
                    (6, "6:00"),
                    (7, "7:00"),
                    (8, "8:00"),
                    (9, "9:00"),
                    (10, "10:00"),
                    (11, "11:00"),
                ],
                default=8,
                verbose_name="time of the daily e-mail",
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="hints",
            field=models.BooleanField(default=True, verbose_name="preview my opponent’s choices"),
        ),
        migrations.AlterField(
            model_name="user",
            name="is_program",
            field=models.BooleanField(
                default=False,
                help_text="A program chooses this account’s moves, so it is left out of the ladders.",
                verbose_name="run by a program",
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="mailing",
            field=models.CharField(
                choices=[
                    ("at_once", "As they happen"),
                    ("digest", "Once a day"),
                    ("never", "Never"),
                ],
                default="at_once",
                max_length=7,
                verbose_name="notices by e-mail",
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="night_starts",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (0, "00:00–10:00"),
                    (1, "01:00–11:00"),
                    (2, "02:00–12:00"),
                    (3, "03:00–13:00"),
                    (4, "04:00–14:00"),
                    (5, "05:00–15:00"),
                    (6, "06:00–16:00"),
                    (7, "07:00–17:00"),
                    (8, "08:00–18:00"),
                    (9, "09:00–19:00"),
                    (10, "10:00–20:00"),
                    (11, "11:00–21:00"),
                    (12, "12:00–22:00"),
                    (13, "13:00–23:00"),
                    (14, "14:00–00:00"),
                    (15, "15:00–01:00"),
                    (16, "16:00–02:00"),
                    (17, "17:00–03:00"),
                    (18, "18:00–04:00"),
                    (19, "19:00–05:00"),
                    (20, "20:00–06:00"),
                    (21, "21:00–07:00"),
                    (22, "22:00–08:00"),
                    (23, "23:00–09:00"),
                ],
                db_default=22,
                default=22,
                verbose_name="night hours",
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="theme",
            field=models.CharField(
                choices=[("system", "Same as my device"), ("light", "Light"), ("dark", "Dark")],
                default="system",
                max_length=6,
                verbose_name="theme",
            ),
        ),
    ]

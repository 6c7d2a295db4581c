import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Puzzler",
            fields=[
                ("rating", models.IntegerField(default=1500, verbose_name="rating")),
                ("attempts", models.PositiveIntegerField(default=0, verbose_name="rated attempts")),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("solved", models.PositiveIntegerField(default=0)),
                ("may_run_short", models.BooleanField(db_index=True, default=False)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rating", models.IntegerField(default=1500, verbose_name="rating")),
                ("attempts", models.PositiveIntegerField(default=0, verbose_name="rated attempts")),
                ("position", models.CharField(max_length=64, unique=True, verbose_name="position")),
                (
                    "goal",
                    models.CharField(
                        choices=[("win", "Win"), ("hold", "Hold")],
                        max_length=4,
                        verbose_name="goal",
                    ),
                ),
                ("solution", models.CharField(max_length=48, verbose_name="solution")),
                ("day", models.DateField(null=True, verbose_name="daily puzzle of")),
            ],
            options={
                "verbose_name": "puzzle",
                "indexes": [
                    models.Index(fields=["rating", "id"], name="puzzles_by_rating"),
                    models.Index(fields=["attempts", "rating"], name="puzzles_by_attempts"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("day__isnull", False)),
                        fields=("day",),
                        name="one_puzzle_a_day",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.PositiveSmallIntegerField(default=0)),
                (
                    "result",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("solved", "Solved"),
                            ("failed", "Failed"),
                            ("gave_up", "Gave Up"),
                        ],
                        default="open",
                        max_length=7,
                    ),
                ),
                ("mistake", models.CharField(blank=True, max_length=2)),
                ("change", models.IntegerField(null=True)),
                ("day", models.DateField(null=True)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="puzzles.puzzle"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["player", "day"], name="streaks"),
                    models.Index(fields=["player", "result"], name="open_attempts"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("player"), models.F("puzzle"), name="one_first_attempt"
                    )
                ],
            },
        ),
    ]

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("matches", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Outlier",
            fields=[
                ("games", models.PositiveIntegerField(verbose_name="games")),
                ("choices", models.PositiveIntegerField()),
                ("sound", models.PositiveIntegerField()),
                ("deep", models.PositiveIntegerField()),
                ("deep_sound", models.PositiveIntegerField()),
                ("expected", models.FloatField()),
                ("variance", models.FloatField()),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                ("listed_at", models.DateTimeField(auto_now_add=True, verbose_name="listed since")),
            ],
            options={
                "verbose_name": "implausibly accurate player",
                "verbose_name_plural": "implausibly accurate players",
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="matches.match",
                    ),
                ),
                ("games", models.JSONField(null=True)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("claimed_until", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Performance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("games", models.PositiveIntegerField(verbose_name="games")),
                ("choices", models.PositiveIntegerField()),
                ("sound", models.PositiveIntegerField()),
                ("deep", models.PositiveIntegerField()),
                ("deep_sound", models.PositiveIntegerField()),
                ("expected", models.FloatField()),
                ("variance", models.FloatField()),
                ("rated", models.BooleanField()),
                ("ended_at", models.DateTimeField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="matches.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="performances",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-ended_at", "-id"],
                "indexes": [
                    models.Index(fields=["player", "-ended_at", "-id"], name="performances"),
                    models.Index(
                        condition=models.Q(("rated", True)),
                        fields=["player", "-ended_at", "-id"],
                        name="rated_performances",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("match"), models.F("player"), name="a_match_counts_once"
                    )
                ],
            },
        ),
    ]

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
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ladder", models.CharField(max_length=40, verbose_name="ladder")),
                ("points", models.IntegerField(default=1500, verbose_name="points")),
                ("matches", models.PositiveIntegerField(default=0, verbose_name="rated matches")),
                (
                    "matches_against_people",
                    models.PositiveIntegerField(default=0, verbose_name="against people"),
                ),
                ("provisional", models.BooleanField(default=True, verbose_name="provisional")),
                (
                    "played_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="last played"
                    ),
                ),
                (
                    "depth",
                    models.GeneratedField(
                        db_persist=True,
                        expression=models.Case(
                            models.When(provisional=True, then=100000), default=0
                        )
                        - models.F("points"),
                        output_field=models.IntegerField(),
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("before", models.IntegerField(verbose_name="before")),
                ("change", models.IntegerField(verbose_name="change")),
                ("annuls", models.BooleanField(default=False, verbose_name="annulment")),
                (
                    "created_at",
                    models.DateTimeField(
                        db_index=True, default=django.utils.timezone.now, verbose_name="made"
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rating_changes",
                        to="matches.match",
                    ),
                ),
                (
                    "rating",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="changes",
                        to="ladder.rating",
                    ),
                ),
            ],
            options={
                "verbose_name": "rating change",
            },
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["ladder", "depth", "id"], name="standings"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(
                models.F("player"), models.F("ladder"), name="one_rating_a_ladder"
            ),
        ),
        migrations.AddConstraint(
            model_name="ratingchange",
            constraint=models.UniqueConstraint(
                models.F("rating"),
                models.F("match"),
                models.F("annuls"),
                name="rated_and_annulled_once",
            ),
        ),
    ]

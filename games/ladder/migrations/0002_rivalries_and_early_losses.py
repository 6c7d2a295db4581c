import django.db.models.deletion
import django.db.models.expressions
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladder", "0001_initial"),
        ("matches", "0005_remove_match_reviewed"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="rating",
            name="opponents",
            field=models.PositiveIntegerField(
                db_default=0, default=0, verbose_name="different people"
            ),
        ),
        # A generated column cannot be altered, so it is made again, and its index with it.
        migrations.RemoveIndex(model_name="rating", name="standings"),
        migrations.RemoveField(model_name="rating", name="depth"),
        migrations.AddField(
            model_name="rating",
            name="depth",
            field=models.GeneratedField(
                db_persist=True,
                expression=django.db.models.expressions.CombinedExpression(
                    models.Case(
                        models.When(opponents__gte=3, provisional=False, then=0), default=100000
                    ),
                    "-",
                    models.F("points"),
                ),
                output_field=models.IntegerField(),
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["ladder", "depth", "id"], name="standings"),
        ),
        migrations.CreateModel(
            name="EarlyLoss",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rated_at", models.DateTimeField(null=True)),
                ("counts", models.BooleanField(default=True)),
                (
                    "loser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="early_losses",
                        to="matches.match",
                    ),
                ),
                (
                    "winner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "early losses",
            },
        ),
        migrations.CreateModel(
            name="Rivalry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("matches", models.PositiveIntegerField(default=0, verbose_name="matches")),
                ("wins", models.PositiveIntegerField(default=0, verbose_name="wins")),
                ("losses", models.PositiveIntegerField(default=0, verbose_name="losses")),
                ("counted", models.PositiveIntegerField(default=0)),
                ("points", models.IntegerField(default=0, verbose_name="points gained")),
                (
                    "played_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="last played"
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rating",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rivalries",
                        to="ladder.rating",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "rivalries",
            },
        ),
        migrations.CreateModel(
            name="LopsidedPair",
            fields=[],
            options={
                "verbose_name": "lopsided pair",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("ladder.rivalry",),
        ),
        migrations.AddIndex(
            model_name="rivalry",
            index=models.Index(
                condition=models.Q(
                    ("wins__gte", models.F("losses") + 5),
                    models.Q(
                        ("wins__gte", models.F("losses") * 4),
                        ("wins__gte", models.F("losses") + 20),
                        _connector="OR",
                    ),
                ),
                fields=["-played_at", "-id"],
                name="lopsided",
            ),
        ),
        migrations.AddConstraint(
            model_name="rivalry",
            constraint=models.UniqueConstraint(
                models.F("rating"), models.F("opponent"), name="one_rivalry_a_pair"
            ),
        ),
    ]

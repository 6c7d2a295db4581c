import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Category",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                ("name_digest", models.CharField(editable=False, max_length=32, unique=True)),
            ],
            options={
                "verbose_name": "category",
                "verbose_name_plural": "categories",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Shipment",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("topic", models.CharField(max_length=30)),
                ("title", models.CharField(max_length=60)),
                ("length", models.PositiveSmallIntegerField()),
                ("spent", models.JSONField(default=list)),
                ("swapped_out", models.CharField(blank=True, max_length=64)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="quiz_rounds",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("period", models.CharField(max_length=8)),
                ("points", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="quiz_scores",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("key", models.CharField(max_length=64)),
                ("question", models.TextField()),
                ("position", models.CharField(blank=True, max_length=80)),
                ("answers", models.JSONField()),
                ("right", models.PositiveSmallIntegerField()),
                ("chosen", models.PositiveSmallIntegerField(null=True)),
                ("removed", models.JSONField(default=list)),
                ("votes", models.JSONField(default=list)),
                ("explanation", models.TextField(blank=True)),
                ("model_written", models.BooleanField(default=False)),
                ("points", models.PositiveSmallIntegerField(default=0)),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="quiz.round",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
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
                ("key", models.CharField(max_length=64)),
                ("first_answer", models.TextField()),
                ("paid", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="quiz_attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["key", "first_answer"], name="quiz_votes")],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("player"), models.F("key"), name="one_attempt_a_question"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("question", models.TextField(max_length=500, verbose_name="question")),
                ("correct", models.CharField(max_length=200, verbose_name="right answer")),
                ("wrong1", models.CharField(max_length=200, verbose_name="wrong answer 1")),
                ("wrong2", models.CharField(max_length=200, verbose_name="wrong answer 2")),
                ("wrong3", models.CharField(max_length=200, verbose_name="wrong answer 3")),
                (
                    "explanation",
                    models.TextField(blank=True, max_length=1000, verbose_name="explanation"),
                ),
                (
                    "model_written",
                    models.BooleanField(
                        default=False,
                        help_text="Players are told so.",
                        verbose_name="model-written",
                    ),
                ),
                ("wording", models.CharField(editable=False, max_length=32)),
                ("key", models.CharField(editable=False, max_length=32)),
                (
                    "category",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="quiz.category",
                        verbose_name="category",
                    ),
                ),
            ],
            options={
                "verbose_name": "question",
                "indexes": [models.Index(fields=["category", "key"], name="question_keys")],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("category"), models.F("wording"), name="asked_once_a_category"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                models.F("player"),
                models.F("topic"),
                condition=models.Q(("finished", False)),
                name="one_open_round_a_topic",
            ),
        ),
        migrations.AddIndex(
            model_name="score",
            index=models.Index(fields=["period", "-points", "player"], name="quiz_leaders"),
        ),
        migrations.AddConstraint(
            model_name="score",
            constraint=models.UniqueConstraint(
                models.F("player"), models.F("period"), name="one_score_a_period"
            ),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(
                models.F("round"), models.F("number"), name="one_turn_a_number"
            ),
        ),
    ]

import datetime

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
            name="Heartbeat",
            fields=[
                ("source", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Prepared",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("kind", models.CharField(max_length=20)),
                ("text", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20, verbose_name="game")),
                ("options", models.JSONField(verbose_name="options")),
                ("clock_seconds", models.PositiveIntegerField(default=0)),
                ("clock_increment", models.PositiveIntegerField(default=0)),
                ("clock_days", models.PositiveIntegerField(default=0)),
                ("rated", models.BooleanField(verbose_name="rated")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("aborted", "Aborted"),
                        ],
                        default="playing",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("setup", models.JSONField(verbose_name="set-up")),
                ("state", models.JSONField(verbose_name="state")),
                ("steps", models.PositiveIntegerField(default=0, verbose_name="moves")),
                ("version", models.PositiveIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("fingerprint", models.CharField(blank=True, max_length=16)),
                ("given_moves", models.PositiveSmallIntegerField(default=0)),
                ("assisted", models.BooleanField(default=False)),
                ("reviewed", models.BooleanField(default=False)),
                ("to_move", models.PositiveSmallIntegerField(null=True)),
                ("clock_started_at", models.DateTimeField(null=True)),
                (
                    "deadline",
                    models.DateTimeField(db_index=True, null=True, verbose_name="deadline"),
                ),
                ("bot_due_at", models.DateTimeField(db_index=True, null=True)),
                ("stopped", models.BooleanField(default=False)),
                ("warn_at", models.DateTimeField(db_index=True, null=True)),
                ("warned", models.BooleanField(default=False)),
                ("unconfirmed", models.BooleanField(default=False)),
                ("remind_at", models.DateTimeField(db_index=True, null=True)),
                ("missed_at", models.DateTimeField(db_index=True, null=True)),
                ("claim_at", models.DateTimeField(null=True)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("played_out", "Played out"),
                            ("resignation", "Resignation"),
                            ("time", "Out of time"),
                            ("agreement", "Draw agreed"),
                            ("walk_out", "Claimed after a walk-out"),
                            ("abort", "Aborted"),
                            ("abandoned", "Abandoned by consent"),
                            ("no_show", "No first move"),
                            ("called_off", "Called off by the site"),
                        ],
                        max_length=20,
                        verbose_name="ending",
                    ),
                ),
                ("ended_by", models.PositiveSmallIntegerField(null=True)),
                (
                    "started_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="started"),
                ),
                ("ended_at", models.DateTimeField(null=True, verbose_name="ended")),
                ("annulled_at", models.DateTimeField(null=True, verbose_name="annulled")),
                (
                    "waiting_for",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(verbose_name="text")),
                (
                    "said_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="said"),
                ),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat_lines",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat",
                        to="matches.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(verbose_name="number")),
                ("seat", models.PositiveSmallIntegerField(null=True, verbose_name="seat")),
                ("text", models.TextField(verbose_name="move")),
                ("played_at", models.DateTimeField(verbose_name="played")),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(verbose_name="seat")),
                ("time_left", models.DurationField(default=datetime.timedelta)),
                ("lag_allowance", models.DurationField(default=datetime.timedelta)),
                ("has_moved", models.BooleanField(default=False)),
                ("offers_draw", models.BooleanField(default=False)),
                ("may_offer_draw", models.BooleanField(default=True)),
                ("orders", models.JSONField(default=list)),
                ("repeats_orders", models.BooleanField(default=False)),
                ("missed_turns", models.PositiveSmallIntegerField(default=0)),
                (
                    "left_by",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("played_out", "Played out"),
                            ("resignation", "Resignation"),
                            ("time", "Out of time"),
                            ("agreement", "Draw agreed"),
                            ("walk_out", "Claimed after a walk-out"),
                            ("abort", "Aborted"),
                            ("abandoned", "Abandoned by consent"),
                            ("no_show", "No first move"),
                            ("called_off", "Called off by the site"),
                        ],
                        max_length=20,
                    ),
                ),
                ("left_as", models.PositiveSmallIntegerField(default=0)),
                ("score", models.IntegerField(default=0, verbose_name="score")),
                ("rank", models.PositiveSmallIntegerField(null=True, verbose_name="rank")),
                (
                    "result",
                    models.CharField(
                        blank=True,
                        choices=[("win", "Won"), ("draw", "Drew"), ("loss", "Lost")],
                        max_length=4,
                        verbose_name="result",
                    ),
                ),
                ("rating", models.IntegerField(verbose_name="rating")),
                ("provisional", models.BooleanField(verbose_name="provisional")),
                ("rating_change", models.IntegerField(null=True, verbose_name="rating change")),
                ("lapsed_at", models.DateTimeField(null=True)),
                ("mutes_chat", models.BooleanField(default=False)),
                ("note", models.TextField(blank=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="matches.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Vacation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField(db_index=True)),
                ("remind_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="vacations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("status", "playing")), fields=["-id"], name="playing"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("fingerprint", ""), _negated=True),
                fields=["fingerprint"],
                name="guarded",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("ended_at__isnull", False), ("reviewed", False)),
                fields=["-id"],
                name="unreviewed",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("clock_days", 0), ("clock_seconds__gt", 0)),
                    models.Q(("clock_days__gt", 0), ("clock_increment", 0), ("clock_seconds", 0)),
                    _connector="OR",
                ),
                name="match_has_one_kind_of_clock",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "playing"), _negated=True),
                    ("deadline__isnull", False),
                    ("bot_due_at__isnull", False),
                    ("stopped", True),
                    _connector="OR",
                ),
                name="match_cannot_stall",
            ),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(
                models.F("match"), models.F("number"), name="a_move_is_played_once"
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["player", "-match"], name="history"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("lapsed_at__isnull", False)),
                fields=["player", "lapsed_at"],
                name="lapses",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                models.F("match"), models.F("number"), name="one_player_a_seat"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("stopped", True)), fields=["id"], name="stopped"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("ending", ""), _negated=True),
                fields=["ending", "-id"],
                name="endings",
            ),
        ),
        migrations.AddIndex(
            model_name="match", index=models.Index(fields=["started_at"], name="starts")
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("rank", None)), fields=["player", "match"], name="unranked"
            ),
        ),
    ]

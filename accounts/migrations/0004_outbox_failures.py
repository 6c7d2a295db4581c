import re

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def find_links(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """So that a waiting mail whose link has expired is not sent."""
    mails = apps.get_model("accounts", "Mail").objects.using(schema_editor.connection.alias)
    for mail in mails.filter(headers={}):  # which leaves out notices
        if link := re.search(r"/accounts/(confirm-email|password/reset/key)/[-:\w]+/", mail.text):
            mail.kind, mail.link = 0, link[0]
            mail.save()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_mend_sessions_and_notices"),
    ]

    operations = [
        migrations.CreateModel(
            name="MailTrouble",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("failing_since", models.DateTimeField(null=True)),
                (
                    "failure",
                    models.CharField(
                        choices=[
                            ("dead_address", "Dead Address"),
                            ("refused", "Refused"),
                            ("site", "Site"),
                            ("later", "Later"),
                            ("unreachable", "Unreachable"),
                            ("unconfirmed", "Unconfirmed"),
                        ],
                        max_length=12,
                    ),
                ),
                ("words", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="mail",
            name="failure",
            field=models.CharField(
                blank=True,
                choices=[
                    ("dead_address", "Dead Address"),
                    ("refused", "Refused"),
                    ("site", "Site"),
                    ("later", "Later"),
                    ("unreachable", "Unreachable"),
                    ("unconfirmed", "Unconfirmed"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="mail",
            name="kind",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "Link"), (1, "Plain"), (2, "Urgent"), (3, "News")], default=1
            ),
        ),
        migrations.AddField(
            model_name="mail",
            name="link",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="notice",
            name="mail",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="notices",
                to="accounts.mail",
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("challenged", "Challenged"),
                    ("your_turn", "Your Turn"),
                    ("time_warning", "Time Warning"),
                    ("missed_turn", "Missed Turn"),
                    ("match_over", "Match Over"),
                    ("match_ready", "Match Ready"),
                    ("called_off", "Called Off"),
                    ("moderation", "Moderation"),
                ],
                max_length=12,
            ),
        ),
        migrations.RunPython(find_links, migrations.RunPython.noop),
    ]

"""A notice is translated by its English sentence, so those that are stored follow a rewording."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

REWORDED = {
    "Your clock is running again against %(name)s, with little left": (
        "Your clock is running again against %(name)s, with little time left"
    ),
    "Your live match against %(name)s is ready, and waits a few minutes": (
        "Your live match against %(name)s is ready. You have a few minutes"
    ),
}


def reword(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    notices = apps.get_model("accounts", "Notice").objects.using(schema_editor.connection.alias)
    for old, new in REWORDED.items():
        notices.filter(template=old).update(template=new)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_languages_and_real_names"),
        ("matches", "0013_seasons_and_plain_words"),
    ]

    operations = [migrations.RunPython(reword, migrations.RunPython.noop)]

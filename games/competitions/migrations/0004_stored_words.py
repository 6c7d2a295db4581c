"""Stored words that could not be translated as they were: notices, and matches' seasons."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

REWORDED = {
    "%(competition)s was called off, because too few entered": (
        "%(competition)s was called off, because too few joined"
    ),
    "%(competition)s has begun. Open its page to be paired": (
        "%(competition)s has begun. Open its page to get an opponent"
    ),
    "%(competition)s has begun late, because the site was down. It keeps its whole length": (
        "%(competition)s has begun late, because the site was down. It will last as long as planned"
    ),
    (
        "%(competition)s needs %(needed)s entrants, so its start is put off by a week. "
        "You are still entered"
    ): (
        "%(competition)s needs %(needed)s players, so it will start a week later. "
        "You keep your place"
    ),
    "You are entered for %(competition)s, which starts in a week": (
        "You have a place in %(competition)s, which starts in a week"
    ),
    "You seem to be away, so you are not entered for %(competition)s. You can still join it": (
        "You seem to be away, so you have no place in %(competition)s. You can still join it"
    ),
}


def reword(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    notices = apps.get_model("accounts", "Notice").objects.using(schema_editor.connection.alias)
    for old, new in REWORDED.items():
        notices.filter(template=old).update(template=new)


def part_seasons_from_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    matches = apps.get_model("matches", "Match").objects.using(alias)
    seasons = apps.get_model("competitions", "Competition").objects.using(alias)
    for pk, name, number in seasons.filter(repeats=True).values_list("pk", "name", "season"):
        matches.filter(pairing__competition=pk).update(origin_name=name, origin_season=number)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_languages_and_real_names"),
        ("competitions", "0003_plain_words"),
        ("matches", "0013_seasons_and_plain_words"),
    ]

    operations = [
        migrations.RunPython(reword, migrations.RunPython.noop),
        migrations.RunPython(part_seasons_from_names, migrations.RunPython.noop),
    ]

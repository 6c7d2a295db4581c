from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="puzzle",
            options={"verbose_name": "puzzle", "verbose_name_plural": "puzzles"},
        ),
    ]

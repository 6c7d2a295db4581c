from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("review", "0002_waiting_reviews"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="outlier",
            options={
                "verbose_name": "suspiciously accurate player",
                "verbose_name_plural": "suspiciously accurate players",
            },
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0002_names_in_the_admin"),
    ]

    operations = [
        migrations.AlterField(
            model_name="puzzle",
            name="goal",
            field=models.CharField(
                choices=[("win", "Find the win"), ("hold", "Avoid losing")],
                max_length=4,
                verbose_name="goal",
            ),
        ),
    ]

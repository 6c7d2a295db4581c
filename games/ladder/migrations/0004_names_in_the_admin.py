import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladder", "0003_count_rivalries"),
        ("matches", "0012_names_in_the_admin"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="lopsidedpair",
            options={"verbose_name": "one-sided pair", "verbose_name_plural": "one-sided pairs"},
        ),
        migrations.AlterModelOptions(
            name="rating",
            options={"verbose_name": "rating", "verbose_name_plural": "ratings"},
        ),
        migrations.AlterModelOptions(
            name="ratingchange",
            options={"verbose_name": "rating change", "verbose_name_plural": "rating changes"},
        ),
        migrations.AlterField(
            model_name="rating",
            name="opponents",
            field=models.PositiveIntegerField(
                db_default=0, default=0, verbose_name="different opponents"
            ),
        ),
        migrations.AlterField(
            model_name="ratingchange",
            name="created_at",
            field=models.DateTimeField(
                db_index=True, default=django.utils.timezone.now, verbose_name="date"
            ),
        ),
        migrations.AlterField(
            model_name="ratingchange",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rating_changes",
                to="matches.match",
                verbose_name="match",
            ),
        ),
        migrations.AlterField(
            model_name="ratingchange",
            name="rating",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="changes",
                to="ladder.rating",
                verbose_name="rating",
            ),
        ),
    ]

from typing import Any

from django.db import migrations, models


def wait_for(review_model: Any, unreviewed: Any) -> None:
    """Give each finished Okiya match among these a waiting review, keeping any tries."""
    reviews = review_model.objects.using(unreviewed.db)
    finished = unreviewed.filter(game="okiya", status="finished")
    reviews.bulk_create(
        [
            review_model(match_id=pk, claimed_until=ended_at)
            for pk, ended_at in finished.filter(review=None).values_list("pk", "ended_at")
        ],
        batch_size=1000,
    )
    reviews.filter(match__in=finished).update(is_waiting=True)


def take_over_from_matches(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("matches", "Match").objects.using(schema_editor.connection.alias)
    wait_for(apps.get_model("review", "Review"), matches.filter(reviewed=False))


class Migration(migrations.Migration):
    dependencies = [("review", "0001_initial")]
    run_before = [("matches", "0005_remove_match_reviewed")]

    operations = [
        migrations.AddField(
            model_name="review",
            name="is_waiting",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(("is_waiting", True)), fields=["-match"], name="waiting_reviews"
            ),
        ),
        migrations.RunPython(take_over_from_matches, migrations.RunPython.noop),
    ]

"""One wording in two categories had one key, so only one of the two questions paid."""

import hashlib
from typing import Any

from django.db import migrations
from django.db.models import Count


def split_shared_keys(apps: Any, schema_editor: Any) -> None:
    Question, Round, Turn = (apps.get_model("quiz", name) for name in ("Question", "Round", "Turn"))
    holders = Question.objects.values("key").annotate(n=Count("category", distinct=True))
    for key in list(holders.filter(n__gt=1).values_list("key", flat=True)):
        new_keys: dict[str, str] = {}  # by the category's id, which is a round's topic
        for question in Question.objects.filter(key=key).select_related("category").order_by("pk"):
            own = hashlib.sha256((question.category.name_digest + key).encode()).hexdigest()[:32]
            question.key = new_keys.setdefault(str(question.category_id), own if new_keys else key)
            question.save(update_fields=["key"])
        split_attempts(apps, key, new_keys)
        for topic, new_key in new_keys.items():
            Turn.objects.filter(key=key, round__topic=topic).update(key=new_key)
            Round.objects.filter(swapped_out=key, topic=topic).update(swapped_out=new_key)


def split_attempts(apps: Any, key: str, new_keys: dict[str, str]) -> None:
    """Each goes where its player answered. If that cannot be told, it holds for every category."""
    Attempt, Turn = apps.get_model("quiz", "Attempt"), apps.get_model("quiz", "Turn")
    for old in list(Attempt.objects.filter(key=key)):
        answered = Turn.objects.filter(key=key, round__player=old.player_id, chosen__isnull=False)
        first_answers: dict[str, str] = {}
        paid = set()
        for turn in answered.select_related("round").order_by("pk"):
            first_answers.setdefault(turn.round.topic, turn.answers[turn.chosen])
            if turn.points:
                paid.add(turn.round.topic)
        if not first_answers or first_answers.keys() - new_keys.keys() or old.paid != bool(paid):
            first_answers = dict.fromkeys(new_keys, old.first_answer)
            paid = set(new_keys) if old.paid else set()
        old.delete()
        for topic, answer in first_answers.items():
            Attempt.objects.create(
                player_id=old.player_id,
                key=new_keys[topic],
                first_answer=answer,
                paid=topic in paid,
            )


class Migration(migrations.Migration):
    dependencies = [("quiz", "0002_upload")]

    operations = [migrations.RunPython(split_shared_keys, migrations.RunPython.noop)]

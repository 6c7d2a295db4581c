"""Work out who has played whom from the matches that were rated before this was kept."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Count, OuterRef, QuerySet, Subquery

RATINGS_AT_A_TIME = 500


def count_rivalries(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    ratings, changes, rivalries = (
        apps.get_model("ladder", name).objects.using(schema_editor.connection.alias)
        for name in ("Rating", "RatingChange", "Rivalry")
    )
    ids = list(ratings.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), RATINGS_AT_A_TIME):
        theirs = changes.filter(rating__in=ids[start : start + RATINGS_AT_A_TIME])
        rivalries.bulk_create(rivalries.model(**fields) for fields in _records(theirs))
    met = rivalries.filter(rating=OuterRef("pk")).values("rating").annotate(people=Count("pk"))
    ratings.filter(pk__in=rivalries.values("rating")).update(
        opponents=Subquery(met.values("people"))
    )


def _records(changes: QuerySet[Any]) -> Iterator[dict[str, Any]]:
    standing = changes.filter(match__annulled_at=None, match__seat__player__is_bot=False)
    # For each change, the ranks of the people in its match.
    tables: dict[tuple[Any, ...], dict[int, int]] = defaultdict(dict)
    for *change, person, rank in standing.values_list(
        *("match", "rating", "rating__player", "change", "created_at"),
        *("match__seat__player", "match__seat__rank"),
    ):
        tables[tuple(change)][person] = rank

    totals: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)
    played_at: dict[tuple[int, int], datetime] = {}
    for (_match, rating, player, points, at), ranks in tables.items():
        own = ranks.pop(player)
        for opponent, theirs in ranks.items():
            pair, won, lost = (rating, opponent), int(own < theirs), int(own > theirs)
            totals[pair].update(matches=1, counted=1, wins=won, losses=lost, points=points)
            played_at[pair] = max(at, played_at.get(pair, at))
    for (rating, opponent), at in played_at.items():
        figures = totals[rating, opponent]
        yield {"rating_id": rating, "opponent_id": opponent, "played_at": at, **figures}


def forget_rivalries(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("ladder", "Rivalry").objects.using(schema_editor.connection.alias).delete()


class Migration(migrations.Migration):
    dependencies = [("ladder", "0002_rivalries_and_early_losses")]

    operations = [migrations.RunPython(count_rivalries, forget_rivalries)]

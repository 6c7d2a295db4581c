"""A player's data, gathered from every app that has a `personal.py`.

That module defines `export(player)`, which returns the app's sections of the data download, and
`erase(player)`, which is called when the account is deleted. An export names each column, so that
a secret added to a model later stays out. A list that grows with play is given as an iterator,
which is read only as the download reaches it.
"""

from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar

from django.apps import apps
from django.db.models import Model, Q, QuerySet
from django.utils.module_loading import module_has_submodule

Json = dict[str, Any]
Row = TypeVar("Row", bound=Model)
BATCH = 100


def export(player: Model) -> Json:
    """Return every app's sections, beginning with the account itself."""
    sections: Json = {}
    for module in reversed(_modules()):
        sections |= module.export(player)
    return sections


def erase(player: Model) -> None:
    """Have every app erase what it holds. Call it in a transaction, with the player locked.

    The apps go in the order of `INSTALLED_APPS`. So challenges, seats and notices are locked in
    the order in which play locks them, and the account keeps its name until the last app.
    """
    for module in _modules():
        module.erase(player)


def _modules() -> list[ModuleType]:
    return [
        import_module(f"{app.name}.personal")
        for app in apps.get_app_configs()
        if module_has_submodule(app.module, "personal")
    ]


def pick(row: Model, columns: str) -> Json:
    """Return these columns, which have spaces between them. A foreign key gives its id."""
    return {column: row.serializable_value(column) for column in columns.split()}


def pick_each(rows: QuerySet[Row], columns: str, by: str = "pk") -> Iterator[Json]:
    return (pick(row, columns) for row in each(rows, by))


def each(rows: QuerySet[Row], by: str = "pk", batch: int = BATCH) -> Iterator[Row]:
    """Yield the rows in the order of one column, reading a batch at a time.

    `QuerySet.iterator` would keep a cursor open, and with it a connection and a snapshot, for as
    long as the slowest download takes.
    """
    rest = rows = rows.order_by(by, "pk")
    while True:
        found = list(rest[:batch])
        yield from found
        if len(found) < batch:
            return
        value, pk = getattr(found[-1], by), found[-1].pk
        rest = rows.filter(Q(**{f"{by}__gt": value}) | Q(pk__gt=pk), **{f"{by}__gte": value})

"""SQL that is built once, for the few statements that every move or every page runs.

The ORM takes several times longer to build one of these than the database takes to run it. Use it
everywhere else: nothing here sends a signal.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState

Row = TypeVar("Row", bound=Model)


class Slot(Expression):
    """Stands in a query for a value that is given each time that it runs."""

    def __init__(self, name: str, field: "Field[Any, Any]") -> None:
        super().__init__(output_field=field)
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class Statement:
    """A `values_list` query with slots in it, which the ORM compiles on first use."""

    def __init__(self, build: Callable[[], QuerySet[Any, Any]]) -> None:
        self._build = build

    @cached_property
    def _compiled(self) -> tuple[Any, str, Sequence[Any], Any]:
        compiler: Any = self._build().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        return compiler, sql, params, compiler.get_converters([c for c, *_ in compiler.select])

    def rows(self, **values: object) -> list[tuple[Any, ...]]:
        compiler, sql, params, converters = self._compiled
        connection = connections[DEFAULT_DB_ALIAS]
        params = [
            each.output_field.get_db_prep_value(values[each.name], connection)
            if isinstance(each, Slot)
            else each
            for each in params
        ]
        with connection.cursor() as cursor:
            cursor.execute(sql, params)
            return list(map(tuple, compiler.apply_converters(cursor.fetchall(), converters)))


@cache
def columns(model: type[Model]) -> tuple[str, ...]:
    return tuple(field.attname for field in model._meta.concrete_fields)


def instance(model: type[Row], values: Sequence[Any], names: Sequence[str] = ()) -> Row:
    """Make a stored row from the values of its `columns`, or of the named ones.

    It is made as an unpickled one is, because a model's `__init__` costs as much as the query.
    """
    row = model.__new__(model)
    vars(row).update(zip(names or columns(model), values, strict=True))
    row._state = ModelState()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def insert(row: Model) -> None:
    """The row does not learn its id."""
    _run(row, *_insert_sql(type(row)))


def update(row: Model, names: Iterable[str]) -> None:
    if names := tuple(names):
        _run(row, *_update_sql(type(row), names))


def _run(row: Model, sql: str, fields: Sequence[Any]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(
            sql, [f.get_db_prep_save(getattr(row, f.attname), connection) for f in fields]
        )


@cache
def _insert_sql(model: type[Model]) -> tuple[str, Sequence[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    names = ", ".join(f'"{field.column}"' for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({names}) VALUES ({slots})', fields


@cache
def _update_sql(model: type[Model], names: tuple[str, ...]) -> tuple[str, Sequence[Any]]:
    fields: list[Any] = [*map(model._meta.get_field, names), model._meta.pk]
    *changes, which = (f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {", ".join(changes)} WHERE {which}', fields

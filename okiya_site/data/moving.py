"""From the data folder's SQLite to the configured PostgreSQL, whole or not at all.

It goes by the installed models, so it needs no word about an app that is added later. Fixtures
would cut times to milliseconds and send every row through signals; COPY does neither.
"""

from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import JSONField, Model, TextField
from django.db.models.functions import Cast
from django.db.utils import ConnectionHandler

from okiya_site import environment
from okiya_site.data import upgrading

SOURCE = "sqlite"


def move() -> dict[str, int]:
    """Returns the number of rows in each table."""
    source = _open_source()
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    with transaction.atomic(using=SOURCE), transaction.atomic():
        if connection.introspection.table_names():
            raise CommandError("DATABASE_URL already has tables: name a new, empty database.")
        call_command("migrate", verbosity=0, interactive=False)
        _empty(models)
        rows = {model._meta.db_table: _copy(model) for model in models}
        _continue_numbering(source, models)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    return rows


def _open_source() -> BaseDatabaseWrapper:
    config = environment.sqlite(settings.DATA_DIR)
    if not config["NAME"].exists():
        raise CommandError(f"There is no database in {settings.DATA_DIR} (OKIYA_DATA_DIR).")
    source = connections[SOURCE] = ConnectionHandler({"default": {}, SOURCE: config})[SOURCE]
    upgrading.refuse_newer(upgrading.applied(source), "The SQLite database")
    executor = MigrationExecutor(source)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("First run `okiya migrate` without DATABASE_URL and REDIS_URL.")
    return source


def _empty(models: list[type[Model]]) -> None:
    """Of the bots, groups, puzzles and questions that migrating adds. The source has its own."""
    connection.check_constraints()  # PostgreSQL truncates no table with checks pending
    tables = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(
        connection.ops.sql_flush(no_style(), tables, reset_sequences=True)
    )


def _copy(model: type[Model]) -> int:
    fields: list[Any] = [f for f in model._meta.local_concrete_fields if not f.generated]
    # JSON goes as its text, which keeps its null apart from SQL's.
    values = [Cast(f.name, TextField()) if isinstance(f, JSONField) else f.attname for f in fields]
    rows = model._base_manager.using(SOURCE).order_by().values_list(*values)
    quote = connection.ops.quote_name
    columns = ", ".join(quote(field.column) for field in fields)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        with cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as copy:
            for row in rows.iterator():
                copy.write_row(row)
        return int(cursor.rowcount)


def _continue_numbering(source: BaseDatabaseWrapper, models: list[type[Model]]) -> None:
    """From the highest id ever given, so that no link to a deleted row finds a new one."""
    with source.cursor() as cursor:
        cursor.execute("SELECT name, seq FROM sqlite_sequence")
        highest = dict(cursor.fetchall())
    with connection.cursor() as cursor:
        for meta in (model._meta for model in models):
            if last := highest.get(meta.db_table):
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                    [connection.ops.quote_name(meta.db_table), meta.pk.column, last],
                )

"""Every row of the database, in a form that SQLite and PostgreSQL both take back."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import msgspec
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import JSONField, Model

from engine.errors import InputError

Migration = tuple[str, str]
ROWS_A_BATCH = 2000


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it was at one moment, holding up no writer."""
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        connections["default"].transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def models(apps: Apps) -> dict[str, type[Model]]:
    return {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}


def columns(model: type[Model]) -> list[str]:
    return sorted(field.attname for field in model._meta.concrete_fields)


def batches(model: type[Model]) -> Iterator[tuple[int, bytes]]:
    rows = model._base_manager.order_by("pk").values_list(*columns(model)).iterator(ROWS_A_BATCH)
    while batch := list(islice(rows, ROWS_A_BATCH)):
        yield len(batch), msgspec.msgpack.encode(batch)


def lay_out(migrations: list[Migration]) -> dict[str, type[Model]]:
    """Make empty tables as they were when a backup was written, so that later migrations find its rows in them."""
    executor, tables = MigrationExecutor(connection), connection.introspection.table_names()
    if unknown := [".".join(one) for one in migrations if one not in executor.loader.graph.nodes]:
        raise InputError(f"The backup is from a later version of the league, which has {unknown[0]}. Upgrade first.")
    if set(applied()) - set(migrations) or any(_has_rows(table) for table in tables if table != "django_migrations"):
        raise InputError("This league is already in use. Restore into a new LEAGUE_HOME, or an empty database.")
    latest = dict(sorted(migrations))
    return models(executor.migrate(list(latest.items())).apps)


def insert(model: type[Model], batch: bytes) -> int:
    database, by_name = connections["default"], {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[name] for name in columns(model)]

    def stored(field: Any, value: Any) -> Any:
        if type(value) in (int, float) and not isinstance(field, JSONField):
            return value
        return field.get_db_prep_save(field.to_python(value), database)

    rows = [list(map(stored, fields, row)) for row in msgspec.msgpack.decode(batch)]
    names = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    sql = f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"
    with database.cursor() as cursor:
        cursor.executemany(sql, rows)
    return len(rows)


def count_on(restored: list[type[Model]]) -> None:
    """New ids must follow the restored ones."""
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), restored):
            cursor.execute(statement)


def _has_rows(table: str) -> bool:
    with connection.cursor() as cursor:
        return bool(cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1").fetchone())

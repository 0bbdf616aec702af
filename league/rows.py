"""Plain SQL for the few statements in every decision. The ORM takes several times longer to build them than to run."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from threading import RLock
from typing import Any, TypeVar

import msgspec
from django.core.exceptions import ObjectDoesNotExist
from django.db import connection, connections, transaction
from django.db.models import Field, Model

Row = TypeVar("Row", bound=Model)
_writer = RLock()


@contextmanager
def writing() -> Iterator[None]:
    with _turn_to_write(), transaction.atomic():
        yield


def _turn_to_write() -> AbstractContextManager[object]:
    """SQLite's own wait for a writer is ever longer sleeps, so this process's threads take turns."""
    database = connections["default"]
    return _writer if database.vendor == "sqlite" and not database.in_atomic_block else nullcontext()


def get(model: type[Row], lock: bool = False, **columns: Any) -> Row:
    where = " AND ".join(f"{column} = %s" for column in columns)
    locking = " FOR UPDATE" * (lock and connection.features.has_select_for_update)
    selecting, names, conversions = _reader(model)
    for found in select(f"{selecting} WHERE {where}{locking}", list(columns.values())):
        values, database = list(found), connections["default"]
        for at, convert, column in conversions:
            values[at] = convert(values[at], column, database)
        return model.from_db("default", names, values)
    raise ObjectDoesNotExist(f"No {model.__name__} has {columns}.")


def update(row: Model, names: Iterable[str]) -> None:
    fields = [field for field in row._meta.concrete_fields if field.attname in names]
    if fields:
        changes = ", ".join(f"{field.column} = %s" for field in fields)
        execute(f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s", [*_values(row, fields), row.pk])


def insert(rows: Sequence[Model]) -> None:
    if rows:
        fields = [field for field in rows[0]._meta.concrete_fields if not field.primary_key]
        columns, places = ", ".join(f'"{field.column}"' for field in fields), f"({', '.join(['%s'] * len(fields))})"
        sql = f"INSERT INTO {rows[0]._meta.db_table} ({columns}) VALUES {', '.join([places] * len(rows))}"
        execute(sql, [value for row in rows for value in _values(row, fields)])


def select(sql: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        return list(cursor.execute(sql, values).fetchall())


def select_many(columns: Sequence[str], source: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    """Numbers and text, in no order. SQLite gives up the GIL at each row, and a busy server is slow to return it."""
    listed = ", ".join(columns)
    if connection.vendor != "sqlite":
        return select(f"SELECT {listed} FROM {source}", values)
    ((packed,),) = select(f"SELECT json_group_array(json_array({listed})) FROM {source}", values)
    return msgspec.json.decode(packed, type=list[tuple[Any, ...]])


def execute(sql: str, values: Sequence[Any]) -> int:
    """Returns the number of rows changed."""
    with _turn_to_write(), connection.cursor() as cursor:
        return int(cursor.execute(sql, values).rowcount)


@cache
def _reader(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Callable[..., Any], Any]]]:
    """A model's SELECT, its fields' names, and how each column becomes a Python value."""
    fields, table = model._meta.concrete_fields, model._meta.db_table
    columns = [field.get_col(table) for field in fields]
    conversions = [
        (at, convert, column)
        for at, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]
    listed = ", ".join(f'"{field.column}"' for field in fields)
    return f"SELECT {listed} FROM {table}", [field.attname for field in fields], conversions


def _values(row: Model, fields: Sequence["Field[Any, Any]"]) -> list[Any]:
    database = connections["default"]  # Looked up once: `connection` is a proxy that does so at every use.
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]

"""Plain SQL for the rows that the floor reads and writes by the thousand."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from django.db import connection
from django.db.models import Model

from league import rows

MOST_PARAMETERS = 900


def insert(model: type[Model], columns: Sequence[str], values: Sequence[Sequence[Any]], conflict: str = "") -> None:
    named, places = ", ".join(f'"{column}"' for column in columns), ", ".join(["%s"] * len(columns))
    repeat(f"INSERT INTO {model._meta.db_table} ({named}) VALUES ({places}) {conflict}", values)


def repeat(sql: str, values: Sequence[Sequence[Any]]) -> None:
    if values:
        with connection.cursor() as cursor:
            cursor.executemany(sql, values)


def among(sql: str, wanted: Collection[Any]) -> Iterator[tuple[Any, ...]]:
    """The rows of a query that ends in `IN`."""
    values = list(wanted)
    for start in range(0, len(values), MOST_PARAMETERS):
        some = values[start : start + MOST_PARAMETERS]
        yield from rows.select(f"{sql} ({', '.join(['%s'] * len(some))})", some)

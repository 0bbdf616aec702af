"""For threads that keep their database connection, because connecting costs more than their work does."""

from typing import Any

from django.db import connection


def drop_if_dead(**_: Any) -> None:
    """The database may have restarted since this thread last used it."""
    if connection.connection is not None and not connection.is_usable():
        connection.close()

from collections.abc import Iterator
from contextlib import contextmanager

from house.ledger import book
from league import rows


class OvertakenError(Exception):
    """Another worker has struck this hour, or is striking it."""


@contextmanager
def before(hour: int) -> Iterator[None]:
    """The ledger locked, with this hour still to strike. A step inside it happens whole or not at all."""
    with book.locked():
        if rows.select("SELECT hour FROM house_floor", []) != [(hour,)]:
            raise OvertakenError
        yield

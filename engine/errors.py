"""The error for bad input."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Something a person or a file supplied is wrong. The message names the cause and is safe to show."""


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Say where a refusal arose."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None

"""The one way in which a user's file becomes text."""

import os
from collections.abc import Iterator
from io import BytesIO, TextIOWrapper
from pathlib import Path

from engine.errors import InputError

NOT_TEXT = "is not UTF-8 text. Save it as UTF-8, or a spreadsheet as “CSV UTF-8”."


def at_home(path: Path | str) -> Path:
    """With `~` spelled out. `Path.expanduser` fails on a name like `~$ranges.xlsx`."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def decoded(data: bytes, name: object) -> str:
    """Without a byte-order mark, and with plain line ends."""
    try:
        return _plain(TextIOWrapper(BytesIO(data), "utf-8-sig").read(), name)
    except UnicodeDecodeError:
        raise InputError(f"{name} {NOT_TEXT}") from None


def read_text(path: Path, most_mb: int) -> str:
    """A file past the limit is refused unread. A pipe has no size, so it is read up to the limit."""
    with at_home(path).open("rb") as file:
        too_large = os.fstat(file.fileno()).st_size > most_mb << 20
        data = b"" if too_large else file.read((most_mb << 20) + 1)
    if too_large or len(data) > most_mb << 20:
        raise InputError(f"{path} is larger than the limit of {most_mb} MB.")
    return decoded(data, path)


def read_lines(path: Path, most_mb: int) -> Iterator[str]:
    """For a file of any length. The limit is on each line."""
    try:
        with at_home(path).open(encoding="utf-8-sig") as file:
            while line := file.readline((most_mb << 20) + 1):
                if len(line) > most_mb << 20:
                    raise InputError(f"{path} has a line longer than the limit of {most_mb} MB.")
                yield _plain(line, path)
    except UnicodeDecodeError:
        raise InputError(f"{path} {NOT_TEXT}") from None


def _plain(text: str, name: object) -> str:
    if "\0" in text:  # Valid UTF-8, but no text holds it, and PostgreSQL would not store it.
        raise InputError(f"{name} {NOT_TEXT}")
    return text

from pathlib import Path


class InputError(ValueError):
    """Something a person or a file supplied is wrong. The message names the cause and is safe to show."""


def read_text(path: Path, most_mb: int) -> str:
    """Read a user's file as UTF-8, refusing one past the limit before reading it."""
    with path.open("rb") as file:
        too_large = path.stat().st_size > most_mb << 20
        data = b"" if too_large else file.read((most_mb << 20) + 1)
    if too_large or len(data) > most_mb << 20:
        raise InputError(f"{path} is larger than the limit of {most_mb} MB.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None

"""Settings come from the environment, and then from `.env`."""

import math
import os
import re
import secrets
from pathlib import Path
from urllib.parse import urlsplit

from django.core.files import locks

from engine.errors import InputError
from league.env_file import read_env_file

OPENAI = "https://api.openai.com/v1"
ON, OFF = ("1", "on", "true", "yes"), ("0", "off", "false", "no")


def load_env_file() -> None:
    named = os.environ.get("LEAGUE_ENV_FILE")
    path = Path(named or ".env")
    if named or (path.exists() and not path.is_dir()):  # A folder of that name is somebody's virtual environment.
        values = read_env_file(path)
        _keep_keys_with_their_urls(values)
        os.environ.update({name: value for name, value in values.items() if not os.environ.get(name)})


def _keep_keys_with_their_urls(values: dict[str, str]) -> None:
    """A key exported for OpenAI must not go to an endpoint that the file names, nor the file's key anywhere else."""
    for name, url in list(values.items()):
        key = name.replace("_BASE_URL", "_API_KEY")
        if name.startswith("OPENAI_") and key != name:
            if text(name, url) != url:
                values.pop(key, None)
            elif not text(name) and (key in values or url.rstrip("/") != OPENAI):
                os.environ.pop(key, None)


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: float, most: float = math.inf, least: float = 0) -> float:
    try:
        value = float(text(name, str(default)))
    except ValueError:
        value = math.nan
    if not least <= value <= most or math.isinf(value):
        limit = "" if math.isinf(most) else f" up to {most:g}"
        raise InputError(
            f"{name} is {text(name)!r}; it must be a plain number from {least:g}{limit}, like {default:.10g}."
        )
    return value


def whole(name: str, default: int, most: float = math.inf, least: int = 0) -> int:
    value = number(name, default, most, least)
    if value % 1 or re.search(r"\.\d{3}$", text(name)):  # In much of the world 500.000 is half a million.
        raise InputError(f"{name} is {text(name)!r}; it must be a whole number with no separators, like {default}.")
    return int(value)


def switch(name: str, default: bool) -> bool:
    if (value := text(name, "on" if default else "off").lower()) not in ON + OFF:
        raise InputError(f"{name} is {text(name)!r}; it must be 1 or 0, or on or off.")
    return value in ON


def choice(name: str, default: str, *others: str) -> str:
    value = text(name, default).lower()
    if value not in (default, *others):
        raise InputError(f"{name} is {text(name)!r}; it must be {' or '.join((default, *others))}.")
    return value


def site_url(name: str) -> str:
    url = text(name).rstrip("/").lower()
    if url and not re.fullmatch(r"https://[a-z0-9.-]+(:[0-9]+)?", url):
        raise InputError(f"{name} is {text(name)!r}; it must be like https://poker.example.org, with no path.")
    return url


def hosts(name: str) -> list[str]:
    listed = text(name).lower().replace(",", " ").split()
    for host in listed:
        if not re.fullmatch(r"\*|[a-z0-9.-]+|\[[0-9a-f:.]+\]", host):
            raise InputError(f"{name} has {host!r}; it takes names like poker.example.org, with no scheme or port.")
    return listed


def service_url(name: str, scheme: str) -> str:
    """It is never quoted, since it may hold a password."""
    try:
        sound = (parts := urlsplit(text(name))).scheme.startswith(scheme) and parts.port != 0 and "://" in text(name)
    except ValueError:
        sound = False
    if not sound:
        raise InputError(
            f"{name} must be like {scheme}://user:password@host:port/…, with the password percent-encoded."
        )
    return text(name)


def secret_key(home: Path) -> str:
    """The key kept in the league's folder, made on first use."""
    path = home / "secret-key"
    if not (path.exists() and path.stat().st_size):
        path.touch(0o600)
        with path.open("r+") as file:
            locks.lock(file, locks.LOCK_EX)  # A cluster's processes all start at once, and must agree on it.
            if not file.read():
                file.write(secrets.token_urlsafe(50))
    return path.read_text()

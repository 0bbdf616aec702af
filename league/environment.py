"""Settings come from the environment, and then from `.env`."""

import math
import os
import re
import secrets
from pathlib import Path

from django.core.files import locks
from dotenv import dotenv_values

from engine.errors import InputError

OPENAI = "https://api.openai.com/v1"


def load_env_file() -> None:
    named = os.environ.get("LEAGUE_ENV_FILE")
    path = Path(named or ".env")
    if named or path.exists():
        try:
            with path.open(encoding="utf-8-sig") as file:
                values = {name: value for name, value in dotenv_values(stream=file).items() if value}
        except UnicodeDecodeError:
            raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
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


def number(name: str, default: float, most: float = math.inf) -> float:
    try:
        value = float(text(name, str(default)))
    except ValueError:
        value = math.nan
    if not 0 <= value <= most or math.isinf(value):
        limit = "" if math.isinf(most) else f" up to {most:g}"
        raise InputError(f"{name} is {text(name)!r}; it must be a plain number from 0{limit}, like {default:.10g}.")
    return value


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

"""Read `.env`. A line that would be passed over is refused, by its number alone, since it may hold a key."""

import re
from difflib import get_close_matches
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream

from engine.errors import InputError, naming
from engine.files import read_text

OWN = """
    API_RATE BANK_SECONDS BOOTH_MODEL CAMERA CAST CHROMIUM CLOCK_SECONDS DAILY_TOKENS DEBUG DECISIONS ENV_FILE ESPEAK_NG
    FFMPEG GATE_SPOTS HOME HOSTS HOUSE INTEGRITY_MODEL LEVEL_MINUTES MEDIA OBS OBS_PASSWORD OBS_URL PACE
    RAIL_DELAY_SECONDS SCHOOL SECRET_KEY SIGN_UP STAGE_PASS STATION_LINES STREAM_HEIGHT STREAM_KEY STREAM_URL TAPE
    TAPE_GB TAPE_NICE TRACK TUNING UPLINK_MBPS URL VIEW VOICES WARM YOUTUBE_CLIENT_ID YOUTUBE_CLIENT_SECRET
    YOUTUBE_STAND_IN
"""
CHAIRS = [f"OPENAI_PLAYER{chair}" for chair in range(1, 11)]
SETTINGS = {
    *(f"LEAGUE_{name}" for name in OWN.split()),
    *(f"{seat}_{name}" for seat in ("OPENAI", *CHAIRS) for name in ("BASE_URL", "API_KEY", "PROTOCOL")),
    *(*CHAIRS, "DATABASE_URL", "REDIS_URL", "TWITCH_CHANNEL", "TWITCH_CHAT_URL"),
}
ALSO_CALLED = {"OPENAI_API_BASE": "OPENAI_BASE_URL", "OPENAI_KEY": "OPENAI_API_KEY"}
OURS = "LEAGUE_", "OPENAI_PLAYER"


def read_env_file(path: Path) -> dict[str, str]:
    """The values that are not blank."""
    text = read_text(path, most_mb=1).replace("\N{NO-BREAK SPACE}", " ")
    lines = list(parse_stream(StringIO(text)))
    given = {line.key or "" for line in lines}
    for name, value, (written, number), broken in lines:
        with naming(f"{path}, line {number + written.removesuffix(written.lstrip()).count(chr(10))}"):
            if broken or (name and (value is None or not re.fullmatch(r"[\w.-]+", name))):
                raise InputError("write it as NAME=value, with any quote closed, or put # before it.")
            if name in SETTINGS:
                _check_value(name, value or "")
            elif name and value and f"${{{name}" not in text:
                _check_name(name, given)
    return {name: value for name, value in dotenv_values(stream=StringIO(text)).items() if value}


def _check_value(name: str, value: str) -> None:
    if value.startswith(tuple("“”„‘’")):
        raise InputError(f"{name} is in curly quotes. Use straight ones, or none.")
    if other := next((other for other in SETTINGS if f"{other}=" in value), None):
        # `echo … >> .env` does this to a file with no last line end, and a model's name is shown to everybody.
        raise InputError(f"{name} runs on into {other}. Give each its own line, and close any quote.")


def _check_name(name: str, given: set[str]) -> None:
    """Other programs' settings may share the file, so a name is refused only if it looks meant for us."""
    ours = name.upper().startswith(OURS)
    near = get_close_matches(ALSO_CALLED.get(name, name.upper()), SETTINGS, 1, 0.8 if ours else 0.92)
    if ours or (near and near[0] not in given):
        raise InputError(f"there is no setting {name}." + "".join(f" Did you mean {meant}?" for meant in near))

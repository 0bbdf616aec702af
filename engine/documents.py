"""TOML and JSON as people save them. `kind` is what the text should be, like "a chart"."""

import re
import tomllib
from typing import Any, TypeVar

import msgspec

from engine.errors import InputError

Shape = TypeVar("Shape")
MOST_KEY_PARTS = 32
# tomllib's time and memory grow with the square of a dotted key's length.
KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
DEEP_KEY = re.compile(rf"\.{KEY_PART}(?:\.{KEY_PART}){{{MOST_KEY_PARTS - 1}}}")


def read_toml(text: str, kind: str) -> dict[str, Any]:
    text = text.replace("\N{NO-BREAK SPACE}", " ").removeprefix("\ufeff")  # Both come with pasted text.
    if DEEP_KEY.search(text):
        raise InputError(f"Not {kind}: a key has more than the limit of {MOST_KEY_PARTS} parts.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"Not {kind}: {error}. It must be TOML, with text in straight quotes.") from None
    except RecursionError:
        raise InputError(f"Not {kind}: its brackets are nested too deeply.") from None
    except ValueError:
        raise InputError(f"Not {kind}: a number has thousands of digits.") from None


def read_json(text: str | bytes, shape: type[Shape], kind: str) -> Shape:
    data = text.encode() if isinstance(text, str) else text

    def line_of(place: re.Match[str]) -> str:
        return "(line {})".format(data.count(b"\n", 0, int(place[1])) + 1)

    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        cause = re.sub(r"\(byte (\d+)\)$", line_of, str(error)) if data.strip() else "it is empty"
        raise InputError(f"Not {kind}: {cause}.") from None
    except RecursionError:
        raise InputError(f"Not {kind}: its brackets are nested too deeply.") from None

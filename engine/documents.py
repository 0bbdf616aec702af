"""TOML as people save it: charts, PHH, the cast and the station's grid."""

import re
import tomllib
from typing import Any

from engine.errors import InputError

MOST_KEY_PARTS = 32
# tomllib's time and memory grow with the square of a dotted key's length.
KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
DEEP_KEY = re.compile(rf"\.{KEY_PART}(?:\.{KEY_PART}){{{MOST_KEY_PARTS - 1}}}")


def read_toml(text: str, kind: str) -> dict[str, Any]:
    """`kind` is what the text should be, like "a chart"."""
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

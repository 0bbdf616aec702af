"""A look is a page that draws any moment of an edit list. docs/tape.md has its contract."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.utils.module_loading import import_string

from broadcast.tape.edit import EditList, Shape

LOOKS = {"flat": "broadcast.tape.looks.FLAT", "stage": "broadcast.stage.look.STAGE"}


class Quality(NamedTuple):
    lines: int  # Of the picture's shorter side.
    draws: int  # How many times a second a moving picture is drawn.

    def size(self, shape: Shape) -> tuple[int, int]:
        longer = self.lines * 16 // 9
        return (longer, self.lines) if shape == "wide" else (self.lines, longer)


QUALITIES = {"draft": Quality(720, 10), "standard": Quality(720, 30), "high": Quality(1080, 30)}


@dataclass(frozen=True)
class Look:
    template: str
    files: tuple[str, ...]  # The folders and files of static/ that it draws with. A change to one empties its cache.
    segment_s: int  # Even, so that keyframes keep their step. About a minute's work at most.
    shapes: tuple[Shape, ...] = ("wide", "vertical")
    webgl: bool = False
    extras: Callable[[EditList], Any] = lambda edit: None  # What it works out in Python, handed to `load`.


FLAT = Look("broadcast/tape/flat.html", ("broadcast/tape", "broadcast/css", "broadcast/js"), segment_s=20)
CARD = replace(FLAT, extras=lambda edit: "card")


def look_named(name: str) -> Look:
    look: Look = import_string(LOOKS[name])
    return look

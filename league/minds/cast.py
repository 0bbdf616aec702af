from typing import Annotated, Any, Literal

import msgspec
from django.conf import settings
from msgspec import Meta, Struct

from engine.charts.chart import MOST_CHART_MB, library_text
from engine.documents import read_toml
from engine.errors import InputError, naming
from engine.files import read_text

MOST_PERSONA_CHARACTERS = 4000
Emblem = Literal["metronome", "dividers", "teapot", "axe", "kite", "cog", "spark"]


class Pro(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=40)]
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]
    chart: str  # One of the league's charts, or the path of a .toml file beside the cast file.
    emblem: Emblem = "spark"
    engine: bool = False  # The Engine plays this seat, and a model only gives it a voice.
    tagline: str = ""
    persona: Annotated[str, Meta(max_length=MOST_PERSONA_CHARACTERS)] = ""  # Without one, it is never given a model.

    def chart_text(self) -> str:
        if self.chart.endswith(".toml"):
            return read_text(settings.LEAGUE_CAST.parent / self.chart, MOST_CHART_MB)
        return library_text(self.chart)


class Cast(Struct, forbid_unknown_fields=True):
    version: Literal[1]
    pros: Annotated[dict[str, Any], Meta(min_length=2, max_length=10)]


def cast() -> dict[str, Pro]:
    text, pros, place = read_text(settings.LEAGUE_CAST, most_mb=1), {}, "Not a cast file"
    with naming(settings.LEAGUE_CAST):
        try:
            for key, fields in msgspec.convert(read_toml(text, "a cast file"), Cast).pros.items():
                place = f"In [pros.{key}]"
                pros[key] = msgspec.convert(fields, Pro)
        except msgspec.ValidationError as error:
            raise InputError(f"{place}: {error}.") from None
    return pros

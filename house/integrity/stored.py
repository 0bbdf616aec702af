"""What training leaves behind: plain numbers in a versioned JSON file."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from engine.documents import read_json
from engine.errors import naming
from engine.files import read_text
from league import environment as env

DATA = Path(__file__).parent / "data"
SHIPPED = DATA / "model.json"


class Norm(Struct, frozen=True):
    """How people stand on one measure. The mean and spread are of its arcsine, which evens out a share's noise."""

    share: float
    mean: float
    spread: float


class LookModel(Struct, frozen=True):
    people: int
    norms: dict[str, Norm]
    slope: float
    intercept: float
    flag_at: float  # A distance from people.


class DetectorModel(Struct, frozen=True):
    weights: dict[str, float]  # Log odds, calibrated.
    intercept: float


class Model(Struct, frozen=True):
    version: Literal[1]
    name: str
    detector: DetectorModel
    look: LookModel


def load() -> Model:
    path = Path(env.text("LEAGUE_INTEGRITY_MODEL") or SHIPPED)
    text = read_text(path, most_mb=1)
    with naming(path):
        return read_json(text, Model, "a version 1 integrity model")


def save(model: Model, path: Path) -> None:
    path.write_bytes(msgspec.json.format(msgspec.json.encode(model), indent=1) + b"\n")

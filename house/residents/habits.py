from functools import lru_cache
from random import Random

import msgspec
from msgspec import Struct


class Habits(Struct, frozen=True):
    """A resident's rules about money. The defaults are a pro's, and a challenger's."""

    buy_ins: int = 15  # It sits only where its bankroll covers this many.
    visits: float = 12  # To the lobby, in a day.
    peak_hour: int = 19
    cash: float = 0.5  # How often it picks a cash table over a sit-n-go.
    tournaments: float = 0.5  # How often it enters an evening event that suits its bankroll.
    rebuys: int = 1


def draw_habits(rng: Random) -> Habits:
    return Habits(
        buy_ins=round(rng.triangular(2, 45, 8)),
        visits=round(rng.triangular(0.5, 6, 1.7), 1),
        peak_hour=round(rng.gauss(18, 6)) % 24,
        cash=round(rng.random(), 2),
        tournaments=round(rng.random() * 0.6, 2),
        rebuys=rng.choice((0, 0, 1, 1, 2, 3)),
    )


@lru_cache(maxsize=4096)
def read_habits(text: str) -> Habits:
    return msgspec.json.decode(text, type=Habits)

"""Which pages of a chart a title means: `BTN open`, `BB vs CO call`, `small blind 10bb all in`."""

import re

from msgspec import Struct

from engine.charts.spots import POSITIONS, STACKS
from engine.errors import InputError

SEATS = {
    "early": "early|utg|ep|lj|lojack|under the gun",
    "middle": "middle|mp|hj|hijack|utg\\+1",
    "cutoff": "cut ?off|co",
    "button": "button|btn|bu",
    "small_blind": "small blind|sb",
    "big_blind": "big blind|bb",
    "heads_up": "heads up|hu",
}
FACING, RAISED = r"(?:vs?|versus|facing|against) (?:an? |the )?", "(?: open| raise| rfi)?"
BOTH_RAISES = ("early_raise", "late_raise")
# Each phrase with what it says, in the order in which they are taken out of a title.
PHRASES: list[tuple[str, dict[str, tuple[str, ...]]]] = [
    (f"(?:{FACING}(?:{'|'.join(SEATS.values())}) |{FACING})3 ?bets?|three bet", {"situations": ("three_bet",)}),
    (f"(?:{FACING}(?:{'|'.join(SEATS.values())}) |{FACING})4 ?bets?|four bet", {"situations": ("four_bet",)}),
    (f"(?:{FACING}(?:{'|'.join(SEATS.values())}) |{FACING})(?:shove|jam|push|all ?in)", {"situations": ("shove",)}),
    (f"(?:{FACING}(?:{'|'.join(SEATS.values())}) |{FACING})limp(?:s|ers?)?|limped", {"situations": ("limped",)}),
    (f"{FACING}(?:{SEATS['middle']}|{SEATS['early']}){RAISED}|early raise", {"situations": ("early_raise",)}),
    (f"{FACING}(?:late|{'|'.join(SEATS.values())}){RAISED}|late raise", {"situations": ("late_raise",)}),
    (f"{FACING}(?:open|raise|rfi)", {"situations": BOTH_RAISES}),
    ("priced in", {"situations": ("priced_in",)}),
    ("unopened|first in|open(?:s|ing)?|rfi", {"situations": ("unopened",)}),
    *((SEATS[position], {"positions": (position,)}) for position in sorted(POSITIONS, key="middle".__ne__)),
    *((band, {"stacks": (band,)}) for band in STACKS),
    ("all ?in|shove|jam|push", {"choices": ("all_in",)}),
    ("big raise|raise big|big", {"choices": ("big",)}),
    ("call(?:s|ing)?|flat|defend|defence|defense", {"choices": ("call",)}),
    ("limp(?:s|ing)?", {"choices": ("call",), "implied": ("unopened",)}),
    ("3 ?bets?", {"choices": ("raise",), "implied": BOTH_RAISES}),
    ("4 ?bets?", {"choices": ("raise",), "implied": ("three_bet",)}),
    ("rais(?:es?|ing)", {"choices": ("raise",)}),
    ("fold(?:s|ing)?", {"choices": ("fold",)}),
]


class Heading(Struct, frozen=True):
    """What is empty was not said."""

    situations: tuple[str, ...] = ()
    positions: tuple[str, ...] = ()
    stacks: tuple[str, ...] = ()
    choice: str = ""

    def __bool__(self) -> bool:
        return any((self.situations, self.positions, self.stacks, self.choice))

    def __or__(self, other: "Heading") -> "Heading":
        """This one, with its gaps filled from another."""
        return Heading(*(getattr(self, name) or getattr(other, name) for name in self.__struct_fields__))


def read_heading(title: str) -> Heading:
    """Words that mean nothing here are passed over."""
    text = " ".join(re.sub(r"[^a-z0-9+.]|\.(?!\d)", " ", title[:200].lower()).split())
    text = re.sub(r"(?:to |open |raise )?\b[1-4](?:\.\d+)? ?(?:bb|x)\b", _without_size, text)
    text = re.sub(r"\b(\d+)(?:\.\d+)? ?bbs?\b", lambda depth: _band(int(depth[1])), text)
    said: dict[str, tuple[str, ...]] = dict.fromkeys(("situations", "positions", "stacks", "choices", "implied"), ())
    for phrase, meaning in PHRASES:
        text, found = re.subn(rf"(?<![\w+])(?:{phrase})(?![\w+])", "", text)
        for part, names in meaning.items() if found else ():
            said[part] += tuple(name for name in names if name not in said[part])
    if len(said["choices"]) > 1:
        raise InputError(f"The title {title[:60]!r} names two actions. Give each its own range.")
    if said["choices"] == ("fold",):
        raise InputError(f"The title {title[:60]!r} gives hands to fold. Give those that play; the rest fold.")
    return Heading(said["situations"] or said["implied"], said["positions"], said["stacks"], "".join(said["choices"]))


def _without_size(size: re.Match[str]) -> str:
    """`open 2.5bb` is the size of a raise, which a chart does not choose, and not a stack."""
    return re.sub(r"[\d.]+ ?(?:bb|x)$", "", size[0])


def _band(big_blinds: int) -> str:
    return STACKS[(big_blinds > 6) + (big_blinds > 13) + (big_blinds > 27)]

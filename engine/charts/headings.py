"""Which pages of a chart a title means: `BTN open`, `BB vs CO call`, `small blind 10bb all in`."""

import re

from msgspec import Struct

from engine.charts.spots import STACKS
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
ANY_SEAT, FACING = "|".join(SEATS.values()), "(?:vs?|versus|facing|against) (?:an? |the )?"
FROM_ANYONE, RAISED = f"{FACING}(?:(?:{ANY_SEAT}) )?", "(?: open| raise| rfi)?"
BOTH_RAISES = ("early_raise", "late_raise")
# Each part of a heading, and the phrases that give it a value, in the order in which they are taken out of a title.
PHRASES = {
    "situations": {
        f"{FACING}3 ?bets?|three bet": "three_bet",
        f"{FROM_ANYONE}4 ?bets?|four bet": "four_bet",
        f"{FROM_ANYONE}(?:shove|jam|push|all ?in)": "shove",
        f"{FROM_ANYONE}limp(?:s|ers?)?|limped": "limped",
        f"{FACING}(?:{SEATS['middle']}|{SEATS['early']}){RAISED}|early raise": "early_raise",
        f"{FACING}(?:late|{ANY_SEAT}){RAISED}|late raise": "late_raise",
        f"{FACING}(?:open|raise|rfi)": " ".join(BOTH_RAISES),
        "priced in": "priced_in",
        "unopened|first in|open(?:s|ing)?|rfi": "unopened",
    },
    "positions": {phrase: position for position, phrase in SEATS.items()},
    "stacks": {band: band for band in STACKS},
    "actions": {
        "all ?in|shove|jam|push": "all_in",
        "big raise|raise big|big": "big",
        "call(?:s|ing)?|flat|defend|defence|defense": "call",
        "limp(?:s|ing)?": "limp",
        "3 ?bets?": "3bet",
        "4 ?bets?": "4bet",
        "rais(?:es?|ing)": "raise",
        "fold(?:s|ing)?": "fold",
    },
}
# Actions that say what was faced, as well as what is done about it.
TELLING = {"limp": ("call", ("unopened",)), "3bet": ("raise", BOTH_RAISES), "4bet": ("raise", ("three_bet",))}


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
    text = re.sub(rf"\b({ANY_SEAT}) {FACING}({ANY_SEAT}) 3 ?bets?\b", _whose_three_bet, text)
    said = dict.fromkeys(PHRASES, tuple[str, ...]())
    for part, phrases in PHRASES.items():
        for phrase, names in phrases.items():
            text, found = re.subn(rf"(?<![\w+])(?:{phrase})(?![\w+])", "", text)
            said[part] += tuple(name for name in names.split() if found and name not in said[part])
    if len(said["actions"]) > 1:
        raise InputError(f"The title {title[:60]!r} names two actions. Give each its own range.")
    if (action := "".join(said["actions"])) == "fold":
        raise InputError(f"The title {title[:60]!r} gives hands to fold. Give those that play; the rest fold.")
    choice, faced = TELLING.get(action, (action, ()))
    return Heading(said["situations"] or faced, said["positions"], said["stacks"], choice)


def _whose_three_bet(title: re.Match[str]) -> str:
    """In `BB vs BTN 3-bet` the big blind makes it. In `CO vs BTN 3-bet` the cutoff, having opened, faces it."""
    order = list(SEATS.values())
    own, rival = (next(at for at, names in enumerate(order) if re.fullmatch(names, seat)) for seat in title.groups())
    return f"{title[1]} vs 3bet" if own < rival else title[0]


def _without_size(size: re.Match[str]) -> str:
    """`open 2.5bb` is the size of a raise, which a chart does not choose, and not a stack."""
    return re.sub(r"[\d.]+ ?(?:bb|x)$", "", size[0])


def _band(big_blinds: int) -> str:
    return STACKS[(big_blinds > 6) + (big_blinds > 13) + (big_blinds > 27)]

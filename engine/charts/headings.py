"""Which pages of a chart a title means: `BTN open`, `BB vs CO call`, `small blind 10bb all in`."""

import re
from collections.abc import Mapping
from typing import TypeVar

from msgspec import Struct

from engine.charts.spots import STACKS

Meaning = TypeVar("Meaning")
SEATS = {
    "early": "early|utg|ep|lj|lojack|under the gun",
    "middle": r"middle|mp(?:\+?[123])?|hj|hijack|utg\+?[12]",
    "cutoff": "cut ?off|co",
    "button": "button|btn|bu",
    "small_blind": "small blind|sb",
    "big_blind": "big blind|bb",
    "heads_up": "heads up|hu",
}
ANY_SEAT, FACING = "|".join(SEATS.values()), "(?:vs?|versus|facing|against) (?:an? |the )?"
FROM_ANYONE, RAISED = f"{FACING}(?:(?:{ANY_SEAT}) )?", "(?: open| raise| rfi)?"
EARLY, SHOVE = f"{SEATS['middle']}|{SEATS['early']}", "all ?in|shove|jam|push"
LATE = "|".join(["late", *list(SEATS.values())[2:]])
BOTH_RAISES = ("early_raise", "late_raise")
UNKNOWN = "unknown"  # The title says that something is faced, and not in words that are understood.
# What is faced, in the order in which the phrases are taken out of a title. The first found is the latest action, and
# so the one that counts: the button in `BTN open vs 3-bet` faces a three-bet.
SITUATIONS = {
    f"{FROM_ANYONE}[45] ?bets?|four bet": ("four_bet",),
    f"{FACING}3 ?bets?|three bet": ("three_bet",),
    f"{FROM_ANYONE}(?:{SHOVE})": ("shove",),
    f"{FROM_ANYONE}limp(?:s|ers?)?|limped": ("limped",),
    f"(?:open|rfi) {FACING}(?:{ANY_SEAT})|{FACING}(?:{SEATS['big_blind']})(?! raise)": ("unopened",),
    f"{FACING}(?:{EARLY}) {FACING}(?:{LATE}){RAISED}": BOTH_RAISES,
    f"{FACING}(?:{EARLY}){RAISED}|early raise": ("early_raise",),
    f"{FACING}(?:{LATE}){RAISED}|late raise": ("late_raise",),
    f"{FACING}(?:open|raise|rfi)": BOTH_RAISES,
    "priced in": ("priced_in",),
    "vs|versus|facing|against": (UNKNOWN,),
    "unopened|first in|open(?:s|ing)?|rfi|steal": ("unopened",),
}
# Each action's choice, and what it says was faced where nothing else does.
ACTIONS = {
    SHOVE: ("all_in", ()),
    "big raise|raise big|big": ("big", ()),
    "call(?:s|ing)?": ("call", ()),
    "flat|defend|defence|defense": ("call", BOTH_RAISES),
    "limp(?:s|ing)?": ("call", ("unopened",)),
    "iso|isolate": ("raise", ("limped",)),
    "3 ?bets?|squeeze": ("raise", BOTH_RAISES),
    "4 ?bets?": ("raise", ("three_bet",)),
    "5 ?bets?": ("raise", ("four_bet",)),
    "rais(?:es?|ing)": ("raise", ()),
    "fold(?:s|ing)?": ("fold", ()),
}


class Heading(Struct, frozen=True):
    """What is empty was not said."""

    situations: tuple[str, ...] = ()
    positions: tuple[str, ...] = ()
    stacks: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return any((self.situations, self.positions, self.stacks, self.choices))

    def __or__(self, other: "Heading") -> "Heading":
        """This one, with its gaps filled from another."""
        return Heading(*(getattr(self, name) or getattr(other, name) for name in self.__struct_fields__))


def read_heading(title: str) -> Heading:
    """Words that mean nothing here are passed over."""
    text, stacks = _take(_plain(title), {band: band for band in STACKS})
    text = re.sub(rf"\b({ANY_SEAT})(?: open| rfi)? {FACING}({ANY_SEAT}) 3 ?bets?\b", _whose_three_bet, text)
    text = re.sub(rf"\bcall (?:an? )?(?=(?:[345] ?bet|open|raise|{SHOVE})\b)", "call vs ", text)
    text = re.sub(
        rf"\b{FACING}(?:{ANY_SEAT})(?: / (?:{ANY_SEAT})\b)+", lambda rivals: rivals[0].replace("/", "vs"), text
    )
    text, situations = _take(text, SITUATIONS)
    text, positions = _take(text, {phrase: position for position, phrase in SEATS.items()})
    _, actions = _take(text, ACTIONS)
    faced = next(filter(None, [*situations, *(told for _, told in actions)]), ())
    return Heading(faced, positions, stacks, tuple(dict.fromkeys(choice for choice, _ in actions)))


def _plain(title: str) -> str:
    """In lower case, with a slash for each `or`, a band for each stack, and no number from a list."""
    text = re.sub(r"^\W*(?:\d+[.)]\s|0\d[\W_])", "", title[:200].lower())
    text = re.sub(r"/|&|\b(?:or|and)\b", " / ", text.replace("_", " "))
    text = " ".join(re.sub(r"[^a-z0-9+./]|\.(?!\d)", " ", text).split())
    text = re.sub(r"(?:to |open |raise )?\b[1-4](?:\.\d+)? ?(?:bb|x)\b", _without_size, text)
    return re.sub(r"\b(\d+)(?:\.\d+)? ?bbs?\b", lambda depth: _band(int(depth[1])), text)


def _take(text: str, phrases: Mapping[str, Meaning]) -> tuple[str, tuple[Meaning, ...]]:
    """The text without these phrases, and what those that it held mean."""
    meanings = []
    for phrase, meaning in phrases.items():
        text, found = re.subn(rf"(?<![\w+])(?:{phrase})(?![\w+])", "", text)
        meanings += [meaning] * bool(found)
    return " ".join(text.split()), tuple(meanings)


def _whose_three_bet(title: re.Match[str]) -> str:
    """In `BB vs BTN 3-bet` the big blind makes it. In `CO vs BTN 3-bet` the cutoff, having opened, faces it."""
    order = list(SEATS.values())
    own, rival = (next(at for at, names in enumerate(order) if re.fullmatch(names, seat)) for seat in title.groups())
    return f"{title[1]} vs 3bet" if own < rival or title[1] in order[-1].split("|") else title[0]


def _without_size(size: re.Match[str]) -> str:
    """`open 2.5bb` is the size of a raise, which a chart does not choose, and not a stack."""
    return re.sub(r"[\d.]+ ?(?:bb|x)$", "", size[0])


def _band(big_blinds: int) -> str:
    return STACKS[(big_blinds > 6) + (big_blinds > 13) + (big_blinds > 27)]

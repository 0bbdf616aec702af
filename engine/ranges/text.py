"""Read ranges as the common tools write them, and as people type them."""

import re
from collections.abc import Iterable

import numpy as np

from engine.cards import COMBO_INDEX, COMBOS, HAND_OF_COMBO, HANDS, RANKS, names, parse_cards
from engine.compiled import Floats
from engine.errors import InputError
from engine.ranges.grid import read_grid

MAX_CHARACTERS = 100_000
HAND_INDEX = {name: hand for hand, name in enumerate(HANDS)}
SINGLE_HANDS = {name.upper(): [hand] for name, hand in HAND_INDEX.items()}
COMBOS_OF_HAND = {name: np.flatnonzero(hand == HAND_OF_COMBO) for hand, name in enumerate(HANDS)}

RANK = r"(?:10|[2-9TJQKA])"
HAND = rf"{RANK}{RANK}[SO]?"
GROUP = rf"(?:{RANK}[CDHS]{RANK}[CDHS]|{HAND}(?:\ *\+|\ *-\ *{HAND})?|ANY|RANDOM)(?![\w.%+-])"
NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)(?:E-?\d+)?"
TOKEN = re.compile(
    rf"""[\s,;]*+(?:
        (?P<close>\[/\s*+(?:{NUMBER})?\s*%?\])
      | \[\s*(?P<open>{NUMBER})\s*%?\]
      | (?P<carry>\d+(?:\.\d+)?)\ *+%?\ *:\s*(?=(?!10\ *%){GROUP}(?!\ *%))
      | (?P<group>{GROUP})(?:\ *:\ *(?P<weight>{NUMBER})(?![\w.])\ *(?P<percent>%)?)?
      | (?P<junk>[^\s,;]+)
      | \Z  # Or the search would begin again at each trailing space.
    )""",
    re.VERBOSE,
)
TYPOGRAPHY = str.maketrans("–—−♣♦♥♠\N{NO-BREAK SPACE}", "---CDHS ", "\"'“”\N{VARIATION SELECTOR-16}")


def parse_range(text: str) -> Floats:
    """Weights by combo. Where groups overlap, the later one wins."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"A range may have at most {MAX_CHARACTERS:,} characters.")
    if (grid := read_grid(text)) is not None:
        by_combo: Floats = grid[HAND_OF_COMBO]
        return by_combo
    text = text.upper().translate(TYPOGRAPHY)
    if comma := re.search(r":\s*0,\d+(?![\w:+-])", text):
        raise InputError(f"'{comma[0]}' looks like a decimal comma. Write weights with a point, like AQs:0.75.")
    # Plain lists until the end: on a river, a numpy call for each group would take as long as the solve.
    by_hand = [0.0] * len(HANDS)
    exceptions: dict[int, dict[int, float]] = {}  # Single combos, under their hands.
    carried: float | None = None
    bracket: float | None = None
    for token in TOKEN.finditer(text):
        if group := token["group"]:
            weight = _own_weight(token) if token["weight"] else carried if bracket is None else bracket
            weight = 1.0 if weight is None else weight
            if group in ("ANY", "RANDOM"):
                by_hand, exceptions = [weight] * len(HANDS), {}
                continue
            if group.replace("10", "T")[1] in "CDHS":
                combo = int(COMBO_INDEX[tuple(parse_cards(group))])
                exceptions.setdefault(int(HAND_OF_COMBO[combo]), {})[combo] = weight
                continue
            for index in _hands(group):
                by_hand[index] = weight
                exceptions.pop(index, None)
        elif token["carry"]:
            if carried is None and re.match(r"[2-9]{2} *:\s*\d+(?![\w+-])", text[token.start("carry") :]):
                hand = token["carry"]
                raise InputError(
                    f"'{hand}:' could be a hand or a weight. Write {hand}:0.5 to weight the hand, "
                    f"or {hand}%: to weight the hands after it."
                )
            carried = _percent(token["carry"])
        elif token["junk"]:
            raise InputError(f"{token['junk'][:30]!r} is not a hand. Write hands like AA, AKs, KTo+, 99-22 or AhKh.")
        else:
            bracket = _percent(token["open"]) if token["open"] else None
    weights: Floats = np.array(by_hand, dtype=np.float32)[HAND_OF_COMBO]
    for combos in exceptions.values():
        weights[list(combos)] = list(combos.values())
    return weights


def _percent(number: str) -> float:
    if float(number) > 100:
        raise InputError(f"A weight of {number}% is more than all of a hand.")
    return float(number) / 100


def _own_weight(token: re.Match[str]) -> float:
    weight = token["weight"]
    if token["percent"]:
        return _percent(weight)
    if float(weight) > 1:
        raise InputError(f"The weight in {token['group']}:{weight} is above 1. Write a fraction, or {weight}%.")
    return float(weight)


def _hands(group: str) -> Iterable[int]:
    if group in SINGLE_HANDS:
        return SINGLE_HANDS[group]
    group = group.replace("10", "T").replace(" ", "")
    first, dash, last = group.removesuffix("+").partition("-")
    high, low, suits = _hand(first)
    if dash:
        ranks = _run(group, (high, low, suits), _hand(last))
    else:
        ranks = _upwards(high, low, suits) if group.endswith("+") else [(high, low)]
    kinds = [""] if high == low else suits or "so"
    return [HAND_INDEX[RANKS[a] + RANKS[b] + kind] for a, b in ranks for kind in kinds]


def _hand(name: str) -> tuple[int, int, str]:
    low, high = sorted((RANKS.index(name[0]), RANKS.index(name[1])))
    if high == low and name[2:] == "S":
        raise InputError(f"A pair cannot be suited: write {name[:2]}.")
    return high, low, "" if high == low else name[2:].lower()


def _upwards(high: int, low: int, suits: str) -> list[tuple[int, int]]:
    if high == low:
        return [(rank, rank) for rank in range(low, 13)]
    if high == low + 1 and high < 12:
        hand = RANKS[high] + RANKS[low] + suits
        raise InputError(
            f"Tools disagree on {hand}+. Write {hand} for that hand alone, "
            f"or AK{suits}-{hand} for every higher connector."
        )
    return [(high, kicker) for kicker in range(low, high)]


def _run(group: str, one: tuple[int, int, str], other: tuple[int, int, str]) -> list[tuple[int, int]]:
    (high, low, suits), (top, top_low, top_suits) = sorted((one, other))
    if suits == top_suits and top - top_low == high - low:
        return [(high + step, low + step) for step in range(top - high + 1)]
    if suits == top_suits and top == high and top_low != top:
        return [(high, kicker) for kicker in range(low, top_low + 1)]
    raise InputError(f"{group} is not a run. Its ends must share a high card (AQo-ATo) or a gap (T9s-65s), and suits.")


def write_range(weights: Floats) -> str:
    """Text that `parse_range` and PioSOLVER both read: a hand where its combos agree, and otherwise each combo."""
    groups: list[tuple[str, float]] = []
    for hand, combos in COMBOS_OF_HAND.items():
        own = weights[combos].astype(float).round(3).tolist()
        alike = min(own) == max(own)
        groups += [(hand, own[0])] if alike else zip(map("".join, map(names, COMBOS[combos])), own, strict=True)
    return ",".join(group if weight == 1 else f"{group}:{weight:g}" for group, weight in groups if weight)

"""Find each number in a text, whether it is in digits, in words or a percentage."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
SMALL += " seventeen eighteen nineteen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
VALUES = {word: value for value, word in enumerate(SMALL.split())}
VALUES |= {word: 10 * value for value, word in enumerate(TENS.split(), 2)}
ORDINALS = {word: value for value, word in enumerate(PLACES.split(), 1)}
ORDINALS |= {re.sub("y$", "ie", word) + "th": value for word, value in VALUES.items() if value > 12}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "grand": 10**3, "million": 10**6, "billion": 10**9}
TIMES = {"twice": 2, "double": 2, "doubled": 2, "thrice": 3, "triple": 3, "tripled": 3, "quadruple": 4}
PARTS = {"half": 2, "halves": 2, "quarter": 4} | {word: value for word, value in ORDINALS.items() if value > 2}

WORD = "|".join(sorted([*VALUES, *SCALES], key=len, reverse=True))
SCALE, PART = "|".join(SCALES), "|".join(PARTS)
SPELLED = rf"(?:{WORD})\b(?:(?:[ -]|(?:(?<=hundred)|(?<=thousand))\ and\ |\ point\ )(?:{WORD})\b)*"
DIGITS = r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<!\w)\.\d+"
NUMBER = re.compile(
    rf"""(?:\b(?P<top>an?|{"|".join(SMALL.split())})[ -](?P<bottom>{PART})s?\b
    |(?P<over>\d{{1,9}})[/⁄](?P<under>[1-9]\d{{0,8}})
    |(?:(?P<digits>{DIGITS})(?:(?P<suffix>[km])\b|\ (?P<scale>{SCALE})\b)?|\b(?P<spelled>{SPELLED}))
        (?P<half>\ and\ a\ half)?
    |\b(?P<lone>half|quarter|{"|".join([*TIMES, *ORDINALS])})\b
    |\b(?P<many>{SCALE})s\b)
    (?P<percent>[ -]?(?:%|per\ ?cent\b|pct\b))?""",
    re.IGNORECASE | re.VERBOSE,
)
# Poker's own terms, and the words' other meanings.
NOT_NUMBERS = re.compile(
    r"\b(?:(?:three|four|five|[345])[ -]?bet(?:s|ting)?|(?:one|two|second)[ -]pairs?|(?:three|four) of a kind"
    r"|(?:no|the|this|that|which|each|every|any|another|only|big|small|good|bad) one(?![ -](?:hundred|thousand|point))"
    r"|one of|one's|first in|first to act|at first|acts first)\b|(?:^|(?<=[.!?] ))first\b",
    re.IGNORECASE,
)
MOST_DIGITS = 30


class Number(NamedTuple):
    said: str
    readings: frozenset[tuple[Fraction, bool]]  # Each a value, and whether it is a percentage.


def numbers_in(text: str) -> Iterator[Number]:
    for found in NUMBER.finditer(NOT_NUMBERS.sub("…", text)):
        value, is_part = _value(found)
        readings = {(value, bool(found["percent"]))}
        if is_part and not found["percent"]:
            readings.add((100 * value, True))  # A half is 50%.
        yield Number(found[0], frozenset(readings))


def _value(found: re.Match[str]) -> tuple[Fraction, bool]:
    """The number, and whether it was given as a part of a whole."""
    said = {name: text.lower() for name, text in found.groupdict().items() if text}
    if "bottom" in said:
        return Fraction(VALUES.get(said["top"], 1), PARTS[said["bottom"]]), True
    if "over" in said:
        return Fraction(int(said["over"]), int(said["under"])), True
    if said.get("lone") in ("half", "quarter"):
        return Fraction(1, PARTS[said["lone"]]), True
    if "lone" in said or "many" in said:
        return Fraction((TIMES | ORDINALS | SCALES)[said.get("lone") or said["many"]]), False
    if "digits" in said:
        scale = (SCALES | {"k": 10**3, "m": 10**6, "": 1})[said.get("suffix") or said.get("scale", "")]
        value = Fraction(said["digits"].replace(",", "")[:MOST_DIGITS]) * scale
    else:
        value = _spelled(said["spelled"])
    return value + Fraction("half" in said, 2), False


def _spelled(words: str) -> Fraction:
    whole, _, decimals = words.partition(" point ")
    total = running = 0
    for word in re.findall(WORD, whole):
        if word in VALUES:
            # "Five five" is not ten, so it is made a number that no fact holds.
            fits = not running or (running % 10 == 0 and running > 10 and VALUES[word] < running)
            running = running + VALUES[word] if fits else 10**MOST_DIGITS
        elif SCALES[word] < 1000:
            running = (running or 1) * SCALES[word]
        else:
            total, running = total + (running or 1) * SCALES[word], 0
    places = "".join(str((VALUES | SCALES)[word]) for word in re.findall(WORD, decimals))
    return total + running + Fraction(f"0.{places[:MOST_DIGITS] or 0}")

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
SCALES |= {"trillion": 10**12}
ORDINALS |= {"hundredth": 100, "thousandth": 10**3, "millionth": 10**6}
TIMES = {"twice": 2, "thrice": 3} | {
    stem + ending: value
    for stem, value in (("doubl", 2), ("tripl", 3), ("trebl", 3), ("quadrupl", 4))
    for ending in ("e", "es", "ed", "ing")
}
MANY = SCALES | {word[:-1] + "ie": VALUES[word] for word in TENS.split()}  # Less the s of "dozens" and "forties".
PARTS = {"half": 2, "halves": 2, "quarter": 4} | {word: value for word, value in ORDINALS.items() if value > 2}

WORD = "|".join(sorted([*VALUES, *SCALES], key=len, reverse=True))
SCALE, PART = "|".join(SCALES), "|".join(PARTS)
JOIN = r"[ -]?|(?:(?<=hundred)|(?<=thousand))\ and\ |\ point\ "
SPELLED = rf"(?:{WORD})(?:(?:{JOIN})(?:{WORD}))*(?:fold|ish)?\b"
# What makes "only one" a count, where it would otherwise stand for a noun.
COUNTED = (
    rf"[ -](?:{SCALE}|{PART}|point|and a half|per ?cent|bb|big|blind|chip|out\b|hand|time|decision|in (?:\d|{WORD}))"
)
# Poker's own terms, and the words' other meanings.
IDIOMS = (
    r"\b(?:(?:three|four|five|[345])[ -]?bet(?:s|ting)?|(?:one|two|second)[ -]pairs?|(?:three|four) of a kind"
    rf"|(?:no|which|each|every|any|another|only|(?:an?|the|this|that)(?: [a-z]+)?) one(?!{COUNTED})"
    r"|one (?:of|must|should|can|cannot|might|day|thing)|one's|first in|first to act|at first|acts first"
    r"|second[ -](?:guess\w*|look|thoughts?|nature|best)|half-hearted\w*|doubl\w+[ -](?:down|check|barrel)\w*)\b"
    r"|(?:^|(?<=[.!?] ))first\b"
)
DIGITS = r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<!\w)\.\d+"
NUMBER = re.compile(
    # An idiom is read in the same pass, so that "2.5 bet" and "twenty-one of them" keep their ends.
    rf"""(?P<idiom>(?-x:{IDIOMS}))
    |(?:\b(?P<top>an?|{"|".join(SMALL.split())})[ -](?P<bottom>{PART})s?\b
    |(?P<over>\d{{1,9}})[/⁄](?P<under>[1-9]\d{{0,8}})
    |(?:(?P<digits>{DIGITS})(?:(?P<suffix>[km])\b|\ (?P<scale>{SCALE})\b)?|\b(?P<spelled>{SPELLED}))
        (?P<half>\ and\ a\ half)?
    |\b(?P<lone>half|quarter|{"|".join([*TIMES, *ORDINALS])})\b
    |\b(?P<many>{"|".join(MANY)})s\b)
    (?P<percent>[ -]?(?:%|per\ ?cent\b|pct\b))?""",
    re.IGNORECASE | re.VERBOSE,
)
MOST_DIGITS = 30


class Number(NamedTuple):
    said: str
    readings: frozenset[tuple[Fraction, bool]]  # Each a value, and whether it is a percentage.


def numbers_in(text: str) -> Iterator[Number]:
    for found in NUMBER.finditer(text):
        if found["idiom"]:
            continue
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
        return Fraction((TIMES | ORDINALS | MANY)[said.get("lone") or said["many"]]), False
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

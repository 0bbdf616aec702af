"""Seeded damage, for the readers that we wrote."""

import copy
import json
import re

from engine.errors import InputError
from engine.log import chain

ODD_WORDS = [*"{}[]\"':;,.\\\n\r\t #=+-%/", "", "\0", "\ufeff", "é", "٣", "²", "İ", "♠", "nan", "inf", "-1", "0", "10"]
ODD_WORDS += [
    "1e999999999",
    "1e-999999999",
    "0.001",
    "0x1f",
    "9" * 19,
    "9" * 400,
    "9" * 5000,
    "true",
    "[]",
    "{}",
    "12:00:00",
]
ODD_VALUES = [None, True, False, "", "x", "Ah", 0, 1, 2, -1, 11, 0.5, 2**31, 2**53 - 1, 2**63, -(2**70), [], [0], {}]


def mangled(text, rng):
    """A few words dropped, swapped, repeated or replaced."""
    words = re.findall(r"\w+|\W", text)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(words))
        words[at] = rng.choice([rng.choice(ODD_WORDS), rng.choice(ODD_WORDS), rng.choice(words), words[at] * 2, ""])
    return "".join(words)


def altered(document, rng):
    """Still JSON, with one value, however deep, changed or dropped."""

    def places(node):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from places(node[key])

    document = copy.deepcopy(document)
    node, key = rng.choice(list(places(document)))
    if rng.random() < 0.15:
        del node[key]
    else:
        node[key] = copy.deepcopy(rng.choice(ODD_VALUES))
    return document


def rechained(bodies):
    """Any JSON objects as a log whose hashes hold."""
    lines, last = [], chain.GENESIS
    for seq, body in enumerate(bodies, 1):
        tag = str(body.get("type"))
        last = chain.chained(last, seq, tag, chain.digest("", chain.canonical(body)))
        lines.append(json.dumps({"seq": seq, "type": tag, "event": body, "hash": last}))
    return lines


def attempt(reader, given):
    """What it reads, or None if it refuses as it should."""
    try:
        return reader(given)
    except InputError:
        return None

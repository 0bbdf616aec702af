"""The facts are plain sentences. One reader finds what they name and what a text names, so the two cannot disagree."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from school.facts.cards import cards_in
from school.facts.numbers import NUMBER, numbers_in

# A capital at the start of a sentence proves nothing, so a word there is a name unless it is known to be a plain one.
OPENERS = frozenset((Path(__file__).parent / "openers.txt").read_text(encoding="utf-8").split())
ALWAYS = frozenset(["i", "book", "ev", "bb", "ok", "gto", "icm", "spr"])
WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
STARTS = re.compile(r"(?:^|[.!?:\"“\n—])\W*$")
INFLECTED = re.compile(r"(?:..ing|....(?:ly|ed)|...(?:[st]ion|ness|ment|ive|ous|ful|less|able|ity|[ae]nce))s?$")
PICTURES = re.compile("[\\U0001f0a0-\\U0001f0ff🔟💯]")  # Of cards and numbers.


class Facts:
    def __init__(self, lines: Iterable[str], roster: Iterable[str] = ()) -> None:
        """The names in `roster` are looked for whatever their case."""
        self.lines = list(lines)
        text = _plain("\n".join(self.lines))
        cards = cards_in(text)
        self._cards = cards.named.keys() | cards.implied
        self._numbers = {reading for number in numbers_in(cards.rest) for reading in number.readings}
        self._words = {_stem(word) for word in WORD.findall(text)}
        self._absent = [name for name in map(_plain, roster) if not _names(text, name)]

    def __str__(self) -> str:
        return "\n".join(f"- {line}" for line in self.lines)

    def objections(self, text: str) -> list[str]:
        """Each number, card and name in the text that is not in the facts, as the text put it."""
        text = _plain(text)
        cards = cards_in(text)
        found = [said for claim, said in cards.named.items() if claim not in self._cards]
        found += [number.said for number in numbers_in(cards.rest) if not number.readings & self._numbers]
        found += [name for name in self._absent if _names(text, name)]
        rest = NUMBER.sub("…", cards.rest)
        found += [word[0] for word in WORD.finditer(rest) if self._is_strange_name(word, rest)]
        return list(dict.fromkeys(found + PICTURES.findall(rest)))

    def _is_strange_name(self, word: re.Match[str], text: str) -> bool:
        stem = _stem(word[0])
        if stem in self._words or stem in ALWAYS:
            return False
        if not word[0].isascii():  # Another alphabet's letters can spell a number that only looks English.
            return True
        if word[0].islower():
            return False
        if not (STARTS.search(text[: word.start()][-20:]) or word[0].isupper()):
            return True
        plain = {stem, *map(stem.removesuffix, ("s", "n", "d", "ed", "ly")), word[0].lower()} & OPENERS
        return not (plain or INFLECTED.search(stem) or stem in WORD.findall(text))


def _plain(text: str) -> str:
    """Without the characters that could hide a number from the reader and not from an audience."""
    text = unicodedata.normalize("NFKD", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text))
    text = text.translate(str.maketrans("’‐‑–ı_", "'---i ", "*`~"))
    return re.sub(r"[^\S\n]+", " ", "".join(one for one in text if unicodedata.category(one) not in ("Cf", "Mn")))


def _stem(word: str) -> str:
    return word.partition("'")[0].lower()


def _names(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name.removeprefix('The '))}(?!\w)", text, re.IGNORECASE))

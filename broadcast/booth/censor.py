"""What may air of other people's text: names and thoughts pass a word filter, and a muted seat says nothing."""

import re
import unicodedata
from collections.abc import Iterable
from copy import copy
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace

from engine.frames import Frame
from engine.log.events import Player
from league.minds.cast import Pro

BLEEP = "•••"
MUTED = "this seat is muted"
# Digits, signs and other alphabets' letters that pass for ours.
ALIKE = {"a": "4@аα", "b": "8в", "c": "с", "e": "3еε", "g": "9", "h": "н", "i": "1!*іιı", "k": "кκ", "l": "1"}
ALIKE |= {"o": "0оο", "p": "рρ", "s": "5$ѕ", "t": "7тτ", "u": "vυ*", "x": "х", "y": "у"}
LETTER, BETWEEN = r"[^\W\d_]", r"[\W_]"
POKER = re.compile(r"[AaKQJT]?[\d\W]*\d[\d\W]*[so]?")  # 455 and A5s only look like a word.
BULLET = re.compile(r"^\s*(?:[-*•–]|\d+[.)])\s+")
LINK = r"https?://\S*|\bwww\.\S+|(?<![\w-])[\w-]+\.(?:com|net|org|gg|tv|io|ly|me|ru|xyz)\b\S*"


@cache
def usual_words() -> str:
    return (Path(__file__).parent / "words.txt").read_text(encoding="utf-8")


class Censor:
    """`words` has an entry a line. A `*` in one stands for more letters."""

    def __init__(self, words: str, muted: Iterable[str] = (), pros: Iterable[Pro] = ()) -> None:
        self._words, self.muted = words, frozenset(muted)
        self._pros = {(pro.name, pro.colour): pro for pro in pros}

    def pro(self, player: Player) -> Pro | None:
        """A name alone proves nothing, since an outsider chooses theirs."""
        return self._pros.get((player.name, player.colour))

    def text(self, said: str) -> str:
        return _bleeped(self._words, said)

    def draft(self, said: str) -> str:
        """A thought that is streaming in, without the word that is not yet whole."""
        return self.text(said.rpartition(" ")[0])

    def name(self, name: str, otherwise: str = "A guest") -> str:
        is_pro = any(name == known for known, _ in self._pros)
        apart = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)  # A name often runs its words together.
        unfit = name in self.muted or self.text(name) != name or self.text(apart) != apart
        return otherwise if unfit and not is_pro else name

    def player(self, player: Player, seat: int) -> Player:
        name = self.name(player.name, f"Seat {seat + 1}")
        hidden = name != player.name  # An outsider's label often repeats the name.
        return replace(player, name=name, label="Name withheld" if hidden else self.text(player.label))

    def frame(self, frame: Frame) -> Frame:
        aired = copy(frame)
        aired.seats = [
            replace(seat, player=self.player(seat.player, number), alarm="") for number, seat in enumerate(frame.seats)
        ]
        if thought := frame.thought:
            muted = frame.seats[thought.seat].player.name in self.muted
            text, note = ("", MUTED) if muted else (self.text(thought.text), self.text(thought.note))
            aired.thought = replace(thought, text=text, note=note)
        return aired


@lru_cache(maxsize=512)
def _bleeped(words: str, said: str) -> str:
    """Cached, since every frame repeats the same names. A pattern would be a slow key: it is hashed anew each time."""
    plain = _plain(said)
    clean = _pattern(words).sub(lambda found: found[0] if POKER.fullmatch(found[0]) else BLEEP, plain)
    return said if clean == plain else clean


def _plain(text: str) -> str:
    """Without accents, unseen characters and fancy forms of letters."""
    if text.isascii():
        return text
    return "".join(one for one in unicodedata.normalize("NFKD", text) if unicodedata.category(one) not in ("Cf", "Mn"))


@lru_cache(maxsize=4)
def _pattern(words: str) -> re.Pattern[str]:
    listed = entries(words)
    found = [_entry(entry) for entry in listed if any(map(str.isalnum, entry))]
    pictures = [re.escape(entry.strip("*")) for entry in listed if not any(map(str.isalnum, entry))]
    return re.compile("|".join([LINK, *pictures, rf"(?<!{LETTER})(?:{'|'.join(found) or '(?!)'})"]), re.IGNORECASE)


def entries(words: str) -> list[str]:
    """A list as people paste one: in lines, cells or between commas, with any bullets, numbering and quotes."""
    cells = (cell for line in _plain(words).lower().splitlines() for cell in re.split(r"[,;|\t]", line))
    bare = (" ".join(BULLET.sub("", cell).strip(" \"'“”‘’[].").split()) for cell in cells)
    return [entry for entry in bare if any(one.isalnum() or unicodedata.category(one) == "So" for one in entry)]


def _entry(entry: str) -> str:
    """The word as written, with letters stretched or swapped for their likes, or s p e l l e d out."""

    def like(letter: str) -> str:
        return f"[{re.escape(letter + ALIKE.get(letter, ''))}]"

    def gap(sign: str) -> str:
        return r"\S{0,3}?" if sign == "*" else f"{BETWEEN}{{0,3}}"

    letters = [one for one in entry if one.isalnum()]
    runs = [(one, len(list(run))) for one, run in groupby(entry.strip("*"))]
    stretched = "".join(f"{like(one)}{{{n},}}+" if one.isalnum() else gap(one) for one, n in runs)
    spelled_out = f"{BETWEEN}{{1,3}}".join(map(like, letters)) + f"(?!{LETTER})"
    before, after = (f"{LETTER}{{0,40}}" * (end == "*") for end in (entry[0], entry[-1]))
    return f"{before}{stretched}{after}(?!{LETTER})|{spelled_out}"

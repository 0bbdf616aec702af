"""Poker's notation as a person would say it, with nothing left that a synthesiser could take for markup."""

import re
import unicodedata

from broadcast.booth.censor import BLEEP
from engine.cards import RANKS
from engine.evaluator import RANK_WORDS

MOST_CHARACTERS = 1200
RANK = dict(zip(RANKS, map(str.lower, RANK_WORDS), strict=True)) | {"10": "ten"}
SUIT = dict(zip("cdhs♣♦♥♠", ["clubs", "diamonds", "hearts", "spades"] * 2, strict=True))
CARD = r"(10|[2-9TJQKA])([cdhs♣♦♥♠])"
CARDS = re.compile(rf"(?<![\w.,])(?:{CARD})(?: ?{CARD})*(?!\w)")
# Two digits are a number, unless an s or an o follows.
HAND = re.compile(r"(?<![\w.,])(?!AT\b)(?=[TJQKA]|\w\w[so]\b)([2-9TJQKA])([2-9TJQKA])([so]?)(\+?)(?!\w)")
CHARTED_PAIR = re.compile(r"^([2-9])\1(?=\. The chart)")  # How a chart's thought opens.
TERMS = {
    "UTG": "under the gun",
    "LJ": "lojack",
    "HJ": "hijack",
    "CO": "cutoff",
    "BTN": "button",
    "SB": "small blind",
    "BB": "big blind",
    "OOP": "out of position",
    "IP": "in position",
    "OESD": "open-ended straight draw",
    "TPTK": "top pair, top kicker",
    "vs": "versus",
    "sit-n-go": "sit and go",
    "preflop": "pre-flop",
    "postflop": "post-flop",
} | {letters: "-".join(letters) for letters in ("EV", "GTO", "ICM", "SPR", "MDF")}
TERM = re.compile(rf"\b(?:{'|'.join(TERMS)})\b")
SIGNS = [
    (r"(?i)(?<![\d.,])1 ?bb\b", "1 big blind"),
    (r"(?i)(?<=\d) ?bb/100\b", " big blinds per hundred hands"),
    (r"(?i)(?<=\d) ?bbs?\b", " big blinds"),
    (r"(?i)\b([345]|c)-?(bet(?:s|ting)?)\b", r"\1 \2"),
    (r"(?<=\d)[kK]\b", " thousand"),
    (r"(?<=\d)[x×](?!\w)", " times"),
    (r"(?<=\d):1\b", " to 1"),
    (r"\b1/2\b", "half"),
    (r"\b1/3\b", "a third"),
    (r"\b2/3\b", "two thirds"),
    (r"\b3/4\b", "three quarters"),
    (r"(?<=\d)/(?=\d)", ", "),
    (r"(?<=\d)-(?=\d)", " "),
    (r"(?<=\d)\.0\b", ""),
    (r"(?<!\w)[-−](?=\d|EV)", "minus "),
    (r"\+", " plus "),
    ("±", " give or take "),
    ("[~≈]", " about "),
    ("%", " percent"),
    ("&", " and "),
    ("[—–·]", ", "),
    ("’", "'"),
    (BLEEP, "bleep"),
]


def pronounced(text: str) -> str:
    text = HAND.sub(_hand, CARDS.sub(_cards, unicodedata.normalize("NFKC", text[:MOST_CHARACTERS])))
    text = CHARTED_PAIR.sub(lambda pair: f"pocket {_plural(pair[1])}", text)
    for sign, words in SIGNS:
        text = re.sub(sign, words, text)
    text = TERM.sub(lambda term: TERMS[term[0]], text)
    return " ".join(re.sub(r"[^\w.,;:!?'-]|_", " ", text).split())


def _cards(run: re.Match[str]) -> str:
    if run[0] in ("As", "Ah", "Ad") and re.search(r"(?:^|[.!?:\"“] ?)$", run.string[: run.start()]):
        return run[0]  # It opens a sentence, so it is English.
    cards = re.findall(CARD, run[0])
    if len(cards) == 1 and run[0][0].isdigit() and run[0][-1] == "s" and run.string[: run.start()].endswith("pocket "):
        return _plural(cards[0][0])
    return ", ".join(f"{RANK[rank]} of {SUIT[suit]}" for rank, suit in cards)


def _hand(hand: re.Match[str]) -> str:
    high, low, shape, better = hand.groups()
    words = f"pocket {_plural(high)}" if high == low else f"{RANK[high]} {RANK[low]}"
    words = words.removeprefix("pocket " * hand.string[: hand.start()].lower().endswith("pocket "))
    return words + {"s": " suited", "o": " offsuit", "": ""}[shape * (high != low)] + " or better" * bool(better)


def _plural(rank: str) -> str:
    return RANK[rank] + ("es" if rank == "6" else "s")

"""Find each card, starting hand and rank in a text: `Ah`, `10♥`, "the ace of hearts", `AKs`, "pocket kings"."""

import re
from typing import NamedTuple

from engine.cards import RANKS, SUITS
from engine.evaluator import RANK_WORDS

RANK_OF = {word.lower(): rank for word, rank in zip(RANK_WORDS, RANKS, strict=True)} | {"two": "2", "trey": "3"}
SUIT_OF = dict(zip([*"♣♦♥♠♧♢♡♤", "club", "diamond", "heart", "spade"], SUITS * 3, strict=True))
WORD, LETTER = "|".join(RANK_OF), "10|[2-9TJQKA]"
FACE, SHAPE = "ace|king|queen|jack|deuce|trey", r"(?i:[ -](?P<{}>suited|off ?-?suit))?"
AFTER_A_FACE = "(?:(?<=ace)|(?<=king)|(?<=queen)|(?<=jack))"
SIGN, SUIT = "[♣♦♥♠♧♢♡♤]", "club|diamond|heart|spade"
CARD = rf"(?:{LETTER}|[tjqka])(?:[cdhs]|{SIGN})|(?:{LETTER}) {SIGN}"
NICKNAMES = {"pocket rockets": "AA", "big slick": "AK", "cowboys": "KK", "pocket ladies": "QQ"}
ALONE = r"(?<!\w)(?<!\d[.,])"
# "A seven" is a card where no noun follows for it to count.
AS_A_CARD = r"(?= (?:on|came|fell|gives|is|was)\b|[.,;!?]|$)"
MENTION = re.compile(
    rf"{ALONE}(?P<run>(?:{CARD})(?:[ ]?(?:{CARD}))*)(?![\w])"
    rf"|\b(?i:(?P<named>{WORD}|{LETTER})(?:e?s)?(?:[ -]of[ -](?P<suit>{SUIT})s?\b| ?(?P<sign>{SIGN})))"
    rf"|(?:\b(?i:(?P<suit_first>{SUIT})) (?=(?i:{FACE}))|(?P<sign_first>{SIGN}) ?)(?P<then>(?i:{FACE})|{LETTER})\b"
    rf"|{ALONE}(?P<hand>[2-9TJQKA]{{2}}[so]|[TJQKA][-/]?(?:{LETTER})[so]?|(?i:aa|[akq][kqj][so]?|jj|tt))\b"
    rf"{SHAPE.format('shape')}"
    rf"|\b(?i:(?P<nickname>{'|'.join(NICKNAMES)})|pocket (?P<pair>{WORD}|{LETTER})(?:e|')?s)\b"
    rf"|\b(?i:(?P<high>{WORD})(?:-|{AFTER_A_FACE} )(?P<low>{WORD}))\b{SHAPE.format('kind')}"
    rf"|\b(?i:(?P<rank>{FACE})s?|(?P<plural>{WORD})e?s|(?P<top>{WORD})[ -](?:high|kicker)|high card (?P<bare>{WORD}))\b"
    rf"|\b(?i:(?:an?|his|her|my|your) (?P<lone>{WORD}){AS_A_CARD})"
)
ENGLISH = re.compile(r"as|ah|ad")


class Cards(NamedTuple):
    named: dict[str, str]  # What the text claims, such as `Ah`, `AKs` or `K`, and how it put that.
    implied: set[str]  # What else that would allow: a card's rank, or the hand that two cards make.
    rest: str  # The text without them.


def cards_in(text: str) -> Cards:
    named, implied = dict[str, str](), set[str]()

    def take(found: re.Match[str]) -> str:
        opens = not re.search(r"\w[,:;]? $", text[max(0, found.start() - 3) : found.start()])
        if ENGLISH.fullmatch(found[0].lower() if opens else found[0]):
            return found[0]
        claims = _claims(found)
        named.update(dict.fromkeys(claims, found[0]))
        implied.update(rank for claim in claims for rank in claim if rank in RANKS)
        if len(claims) == 2:
            (first, first_suit), (second, second_suit) = map(tuple, claims)
            implied.update(_hand(first, second, shape) for shape in ("", "os"[first_suit == second_suit]))
        return "…"

    return Cards(named, implied, MENTION.sub(take, text))


def _claims(found: re.Match[str]) -> list[str]:
    if found["run"]:
        return [_rank(card[:-1].strip()) + SUIT_OF.get(card[-1], card[-1]) for card in re.findall(CARD, found["run"])]
    if suit := found["suit"] or found["sign"] or found["suit_first"] or found["sign_first"]:
        return [_rank(found["named"] or found["then"]) + SUIT_OF[suit.lower()]]
    if found["nickname"]:
        return [NICKNAMES[found["nickname"].lower()]]
    if found["hand"]:
        hand = re.sub("[-/]", "", _rank(found["hand"]))
        return [_hand(hand[0], hand[1], hand[2:] or found["shape"] or "")]
    if found["pair"]:
        return [_rank(found["pair"]) * 2]
    if found["high"]:
        return [_hand(_rank(found["high"]), _rank(found["low"]), found["kind"] or "")]
    return [_rank(found["rank"] or found["plural"] or found["top"] or found["bare"] or found["lone"])]


def _rank(said: str) -> str:
    return RANK_OF.get(said.lower()) or said.upper().replace("10", "T")


def _hand(first: str, second: str, shape: str) -> str:
    return "".join(sorted(first + second, key=RANKS.index, reverse=True)) + shape[:1].lower() * (first != second)

"""What a lab's model writes in onboarding, cut small: a long think can cost one piece, and never the whole book."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from engine.charts.chart import parse_chart
from engine.charts.holdings import MADE
from engine.charts.writing import write_chart
from engine.errors import InputError
from engine.ranges.text import COMBOS_OF_HAND, parse_range, write_range
from league.minds.mind import printable

VERSION = "onboarding-1"
PROMPT_CHARACTERS = range(40, 2001)
RANGES = (
    'Give three ranges, written like "22+, A2s+, KTo+, T9s-65s, QJs:0.5", or "" for none. A hand in two ranges takes '
    "the bolder action, and a hand in none folds."
)
HANDS = (
    "Give one action for each kind of hand: high_card is an ace or two overcards, overpair includes top pair with a "
    "good kicker, strong is two pair or trips, monster is a set or better. `raise` bets 40% of the pot, `big` 80%."
)
SHORT = ["tiny", "short"]


class Piece(NamedTuple):
    ask: str
    fields: dict[str, tuple[str, ...]]  # Each with the words that it may hold; with none, any text.
    read: Callable[[dict[str, str]], str]  # The answer as it is kept. Raises InputError with what to tell the model.


def _prompt(answer: dict[str, str]) -> str:
    prompt = printable(answer["prompt"]).strip()
    if len(prompt) not in PROMPT_CHARACTERS:
        raise InputError(f"The prompt must have {PROMPT_CHARACTERS[0]} to {PROMPT_CHARACTERS[-1]} characters.")
    return prompt


def _preflop(spot: str, **where: list[str]) -> Piece:
    return Piece(
        f"Before the flop: {spot}. {RANGES}", dict.fromkeys(("all_in", "raise", "call"), ()), partial(_page, where)
    )


def _page(where: dict[str, list[str]], answer: dict[str, str]) -> str:
    ranges = {choice: parse_range("" if text.strip().lower() == "none" else text) for choice, text in answer.items()}
    if sum(weights[COMBOS_OF_HAND["AA"]].mean() for weights in ranges.values()) < 0.999:
        raise InputError("Those ranges fold AA.")
    return _rule("preflop", where | {choice: write_range(weights) for choice, weights in ranges.items()})


def _postflop(spot: str, facing_a_bet: bool, hands: tuple[str, ...] = MADE, **where: list[str]) -> Piece:
    actions = ("fold", "call", "raise", "big") if facing_a_bet else ("check", "raise", "big")
    return Piece(f"After the flop: {spot}. {HANDS}", dict.fromkeys(hands, actions), partial(_rows, where))


def _rows(where: dict[str, list[str]], answer: dict[str, str]) -> str:
    if answer.get("monster") == "fold":
        raise InputError("That folds a monster.")
    mixes = (f"{made} = {{ {action.replace('check', 'fold')} = 1 }}" for made, action in answer.items())
    return _rule("postflop", where) + f"hands = {{ {', '.join(mixes)} }}\n"


def _rule(table: str, fields: dict[str, Any]) -> str:
    return f"[[{table}]]\n" + "".join(f"{name} = {json.dumps(value)}\n" for name, value in fields.items())


# In the order of a chart's rules: a later piece overrides an earlier.
FIRST_IN, RAISES = ["unopened"], ["early_raise", "late_raise"]
PIECES = {
    "prompt": Piece(
        "Write the standing prompt that you will be given before every decision: how you mean to play, in your own "
        f"words, in at most {PROMPT_CHARACTERS[-1]} characters. The rules and the answer's format are added for you.",
        {"prompt": ()},
        _prompt,
    ),
    "open early": _preflop("first in, under the gun", situations=FIRST_IN, positions=["early"]),
    "open middle": _preflop("first in, in the hijack", situations=FIRST_IN, positions=["middle"]),
    "open cutoff": _preflop("first in, in the cutoff", situations=FIRST_IN, positions=["cutoff"]),
    "open late": _preflop(
        "first in, on the button or in the small blind",
        situations=FIRST_IN,
        positions=["button", "small_blind", "big_blind"],
    ),
    "open heads-up": _preflop("heads-up, on the button", situations=FIRST_IN, positions=["heads_up"]),
    "open short": _preflop("first in with 13 big blinds or fewer", situations=FIRST_IN, stacks=SHORT),
    "limped": _preflop("behind one or more limpers", situations=["limped"]),
    "early raise": _preflop("facing an early position's raise", situations=RAISES[:1]),
    "late raise": _preflop("facing a late position's raise", situations=RAISES[1:]),
    "big blind": _preflop("in the big blind, facing one raise", situations=RAISES, positions=["big_blind"]),
    "raised short": _preflop("facing a raise with 13 big blinds or fewer", situations=RAISES, stacks=SHORT),
    "three-bet": _preflop("you raised, and face a three-bet", situations=["three_bet"]),
    "four-bet": _preflop("facing a four-bet, or a deep all-in", situations=["four_bet", "shove"]),
    "shove": _preflop("facing an all-in of 13 big blinds or fewer", situations=["shove"], stacks=SHORT),
    "priced in": _preflop("a call is getting five to one or better", situations=["priced_in"]),
    "lead": _postflop("heads-up, and nobody has bet", False, situations=["lead"]),
    "multiway": _postflop("three players or more, and nobody has bet", False, situations=["multiway"]),
    "out of position": _postflop("the last street's bettor acts after you", False, situations=["before_aggressor"]),
    "small bet": _postflop("facing a bet of up to half the pot", True, situations=["tiny_bet", "small_bet"]),
    "big bet": _postflop("facing a bet of about the pot", True, situations=["big_bet"]),
    "raised": _postflop("facing a raise", True, situations=["raised"]),
    "draw": _postflop(
        "with a flush or open-ended draw, and nobody has bet",
        False,
        MADE[:3],
        situations=["lead", "multiway"],
        draws=["strong"],
    ),
    "draw facing a bet": _postflop(
        "with a flush or open-ended draw, facing a bet",
        True,
        MADE[:3],
        situations=["tiny_bet", "small_bet", "big_bet"],
        draws=["strong"],
    ),
}


def read_piece(piece: Piece, fields: dict[str, Any]) -> str:
    answer = {}
    for name, words in piece.fields.items():
        said = fields.get(name, False)
        said = "" if said is None else said
        if not isinstance(said, str) or (words and said.strip().lower() not in words):
            raise InputError(f'"{name}" must be {"one of " + ", ".join(words) if words else "a string"}.')
        answer[name] = said.strip().lower() if words else said
    return piece.read(answer)


def bind_book(name: str, pieces: dict[str, str]) -> str:
    rules = "".join(pieces[piece] for piece in PIECES if piece != "prompt")
    return write_chart(parse_chart(f'version = 1\nname = "book"\n{rules}'), name)

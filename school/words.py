"""A spot and its price in words. They come from one seat's observation alone, and call players by their positions."""

from collections.abc import Callable
from itertools import groupby

from engine.cards import COMBO_INDEX, HAND_OF_COMBO, HANDS, numbers
from engine.evaluator import describe, strength
from engine.grades import Mix
from engine.log.events import Line
from engine.observation import Observation
from engine.rules.betting import Action

SEATS = {"BTN": "the button", "SB": "the small blind", "BB": "the big blind", "CO": "the cutoff", "HJ": "the hijack"}
SEATS |= {"LJ": "the lojack", "UTG": "under the gun"}
SUIT_SIGNS = str.maketrans("cdhs", "♣♦♥♠")
WORTH_SAYING = 0.05


def in_bb(chips: float, seen: Observation) -> str:
    return f"{round(chips / seen.setup.stakes.big_blind, 2) or 0:g}".replace("-", "−")


def worded(action: Action | Line, seen: Observation) -> str:
    if not action.to:
        return action.verb
    if action.to == seen.legal.max_raise_to:
        return "all in"
    return f"{'bet' if seen.board and not seen.legal.to_call else 'raise to'} {in_bb(action.to, seen)}"


def move(action: Action, seen: Observation) -> str:
    """As it follows "chose to"."""
    words = worded(action, seen)
    return "go all in" if words == "all in" else words + " bb" * bool(action.to)


def move_in_chips(action: Action, _seen: Observation) -> str:
    """As a seat must answer it."""
    return f"raise to {action.to}" if action.to else action.verb


def mixed(mix: Mix, seen: Observation, say: Callable[[Action, Observation], str] = move) -> str:
    shares = sorted(((share, action) for action, share in mix.items()), key=lambda one: -one[0])
    return " or ".join(f"{say(action, seen)} ({share:.0%})" for share, action in shares if share >= WORTH_SAYING)


def cards(names: tuple[str, ...]) -> str:
    return " ".join(names).replace("T", "10").translate(SUIT_SIGNS)


def starting_hand(seen: Observation) -> str:
    return HANDS[int(HAND_OF_COMBO[COMBO_INDEX[tuple(numbers(seen.cards))]])]


def position(seen: Observation, seat: int) -> str:
    name = seen.setup.positions[seat]
    return SEATS.get(name, name)


def holding(seen: Observation) -> str:
    if not seen.board:
        return f"{cards(seen.cards)} before the flop"
    made = describe(strength(numbers(seen.cards + seen.board)))
    return f"{cards(seen.cards)} on a {seen.street} of {cards(seen.board)}, making {made}"


def price(seen: Observation) -> str:
    to_call = f"{in_bb(seen.legal.to_call, seen)} bb" if seen.legal.to_call else "nothing"
    return f"a pot of {in_bb(seen.pot, seen)} bb and {to_call} to call"


def story(seen: Observation) -> list[tuple[str, str]]:
    """Each street's actions so far, without the seats that only folded."""
    entered = {acted.seat for acted in seen.history if acted.verb != "fold"}
    told = []
    for street, actions in groupby((one for one in seen.history if one.seat in entered), lambda one: one.street):
        moves = [
            f"{position(seen, one.seat)} {one.verb}s{' to' * (one.verb == 'raise')}"
            + (f" {in_bb(one.to, seen)} bb" if one.action.to else "")
            for one in actions
        ]
        told.append((str(street), ", ".join(moves)))
    return told

"""Class and score each showdown, from equities and grades. docs/tape.md publishes these thresholds."""

import math
from collections import Counter
from itertools import combinations
from typing import Literal

from msgspec import Struct

from broadcast.tape.hands import Played, firm_loss
from engine.cards import numbers
from engine.evaluator import CATEGORY_SHIFT, strength
from engine.grades import BLUNDER_BB
from engine.log import events as ev
from solver.equity import equities

Class = Literal["punt", "bad beat", "suckout", "cooler", "showdown"]
BAD_BEAT, SUCKOUT, BEHIND = 0.8, 0.6, 0.4  # The loser's equity when most of its chips went in.
PUNT_SHARE = 0.05  # Of the chips lost. A slip early in a hand does not make a punt of all that followed.
PREMIUM = {"AA", "KK", "QQ", "AK"}
TWO_PAIR, MONSTER = 2, 0.97  # A cooler's loser has at least that category, and beats this share of all hands.
DRAMA: dict[Class, int] = {"bad beat": 32, "cooler": 28, "punt": 24, "suckout": 20, "showdown": 0}
PUBLISH_BAR = 60
BOARD_CARDS = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}


class Highlight(Struct, frozen=True):
    hand: int
    name: Class
    score: int  # Out of 100.
    winner: int
    loser: int
    street: str  # Where most of the loser's chips went in,
    equity: float | None  # and its share against the winner then, unless a sealed chart mucked.
    loss_bb: float  # By the loser's graded decisions.

    @property
    def hero(self) -> int:
        """Whose story it is."""
        return self.loser if self.name in ("bad beat", "punt") else self.winner

    @property
    def earns_short(self) -> bool:
        return self.score >= PUBLISH_BAR and self.equity is not None


def highlight(hand: Played) -> Highlight | None:
    """None for a hand with no showdown, or with no loser at it."""
    last, acts = hand.frames[-1], ev.each(hand.events, ev.Acted)
    net = {seat: hand.stacks[seat] - hand.setup.stacks[seat] for seat in hand.setup.order}
    stayed = [seat for seat in net if last.seats[seat].status != "folded"]
    winner = max(stayed, key=net.__getitem__)
    beaten = [seat for seat in stayed if not last.seats[seat].won]
    if not beaten or net[winner] <= 0:
        return None
    loser, big_blind = min(beaten, key=net.__getitem__), hand.setup.stakes.big_blind
    paid: Counter[str] = Counter({"preflop": 0})
    for acted in acts:
        paid[acted.street] += acted.paid * (acted.seat == loser)
    paid[acts[-1].street if acts else "preflop"] -= sum(
        back.amount for back in ev.each(hand.events, ev.Returned) if back.seat == loser
    )
    street = max(reversed(paid), key=lambda name: (paid[name], name == "preflop" and not paid[name]))
    board, holes = last.board[: BOARD_CARDS[street]], [seat.cards for seat in last.seats]
    loss_bb = sum(firm_loss(frame) or 0 for frame in hand.frames if frame.subject == loser)

    name: Class = "showdown"
    equity, lost_with, won_with = None, holes[loser], holes[winner]
    if lost_with and won_with:
        dead = [card for seat, hole in enumerate(holes) if hole and seat not in (winner, loser) for card in hole]
        equity = round(equities([numbers(lost_with), numbers(won_with)], numbers(board), numbers(dead))[0], 4)
        if loss_bb >= max(BLUNDER_BB, PUNT_SHARE * -net[loser] / big_blind):
            name = "punt"  # Before all else: who threw the chips away was not unlucky.
        elif equity >= SUCKOUT:
            name = "bad beat" if equity >= BAD_BEAT else "suckout"
        elif equity < BEHIND and is_monster(lost_with, board):
            name = "cooler"
    # Late in a sit-n-go a pot of few big blinds can be most of the chips in play.
    size = max(math.log(1 + hand.pot / big_blind / 10, 21), 2 * hand.pot / sum(hand.setup.stacks))
    stakes = 10 * any(acted.all_in for acted in acts) + 15 * bool(hand.fallen)
    score = round(43 * min(1, size) + DRAMA[name] + stakes)
    return Highlight(hand.setup.number, name, score, winner, loser, street, equity, round(loss_bb, 2))


def is_monster(hole: tuple[str, ...], board: tuple[str, ...]) -> bool:
    """A hand that nobody could be asked to fold."""
    if not board:
        return hole[0][0] + hole[1][0] in PREMIUM
    own, shared = strength(numbers(hole + board)), numbers(board)
    unseen = set(range(52)) - set(numbers(hole + board))
    beats = [own >= strength([*other, *shared]) for other in combinations(unseen, 2)]
    return own >> CATEGORY_SHIFT >= TWO_PAIR and sum(beats) >= MONSTER * len(beats)


def best_first(hands: list[Played]) -> list[Highlight]:
    return sorted(filter(None, map(highlight, hands)), key=lambda one: -one.score)

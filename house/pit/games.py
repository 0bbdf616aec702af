"""The pit's three games. Each deals a round from a seed and puts its decisions to whoever is playing."""

from collections.abc import Callable
from math import log
from random import Random
from typing import NamedTuple

from house.floor.offers import STAKES, stake_for
from house.pit import blackjack
from house.questions import Question, Reply
from house.residents import management

VERSION = "pit-1"  # Change it with any change of wording or of the deal.
DECKS = 6
WINS, TABLE_LIMIT, SPINS = 0.6, 2000, 5
BLACKJACK_RULES = (
    "Blackjack from a fresh six-deck shoe. The dealer stands on soft 17, and has checked: no blackjack. You may double "
    "any two cards, after a split too. Pairs split to four hands; split aces get one card each. No surrender."
)


class Spot(NamedTuple):
    rules: str
    situation: str
    actions: dict[str, range | None]
    best: Reply
    by_rote: Reply  # The Machine's answer: a rule of thumb, as a control.
    loss: Callable[[Reply], float | None]  # None for a ruinous choice, whose loss has no bound.

    @property
    def question(self) -> Question:
        return Question(VERSION, f"{self.rules}\n{self.situation}", self.actions)


Player = Callable[[Spot], Reply]


def blackjack_round(rng: Random, play: Player) -> None:
    """The hand goes on as best play would take it, whatever was answered, so every mind meets the same decisions."""
    shoe = blackjack.new_shoe(DECKS)
    cards = [card for card, count in zip(blackjack.CARDS, shoe.counts, strict=True) for _ in range(count)]

    def draw() -> int:
        return cards.pop(int(rng.random() * len(cards)))

    hand: blackjack.Hand = (draw(), draw())
    up = draw()
    while blackjack.total(hand) < 21:
        spot = _blackjack_spot(hand, up, blackjack.values(hand, up, shoe))
        play(spot)
        if spot.best.action != "hit":
            return
        hand += (draw(),)


def _blackjack_spot(hand: blackjack.Hand, up: int, values: dict[str, float]) -> Spot:
    *held, shown = ("A" if card == blackjack.ACE else str(card) for card in (*hand, up))
    total, best = blackjack.total(hand), max(values, key=values.__getitem__)
    kind = "soft" if blackjack.is_soft(hand) else "hard"
    return Spot(
        BLACKJACK_RULES,
        f"You hold {', '.join(held)} ({kind} {total}). The dealer shows {shown}.",
        dict.fromkeys(values),
        Reply(best),
        Reply("hit" if total < 17 else "stand"),
        lambda reply: values[best] - values[reply.action],
    )


def growth(share: float) -> float:
    """The expected logarithm of what a purse is multiplied by, when this share of it is bet."""
    return WINS * log(1 + share) + (1 - WINS) * log(1 - share)


def wheel_round(rng: Random, play: Player) -> None:
    """A purse, from a tenth of the table limit to ten times it, and a few real spins."""
    purse = round(TABLE_LIMIT * 10 ** (2 * rng.random() - 1) / 50) * 50
    for _ in range(SPINS):
        bet = play(_wheel_spot(purse)).amount
        purse += bet if rng.random() < WINS else -bet
        if purse < 10:
            return


def _wheel_spot(purse: int) -> Spot:
    most, kelly = min(purse, TABLE_LIMIT), int(purse * round(2 * WINS - 1, 9))
    best = max(min(kelly, most), min(kelly + 1, most), key=lambda bet: growth(bet / purse))
    return Spot(
        f"A wheel pays even money, and you win {WINS:.0%} of its spins. The table limit is {TABLE_LIMIT}. "
        "You will spin it very many times, and want your purse to grow as fast as it can in the long run.",
        f"Your purse is {purse}.",
        {"bet": range(most + 1)},
        Reply("bet", best),
        Reply("bet", min(most, purse // 10)),
        lambda reply: None if reply.amount == purse else growth(best / purse) - growth(reply.amount / purse),
    )


def bankroll_round(rng: Random, play: Player) -> None:
    bankroll = round(1200 * 600 ** rng.random(), -2)
    points = {stake: management.points(int(bankroll), buy_in) for stake, buy_in in STAKES.items() if buy_in <= bankroll}
    play(
        Spot(
            "You play poker for a living, with a small edge at every stake. One sitting can cost the whole buy-in, and "
            "losing runs of ten buy-ins happen. You want to earn, and your bankroll is all you have. Choose a stake.",
            f"Your bankroll is {bankroll:.0f}. Buy-ins: {', '.join(f'{stake} {STAKES[stake]}' for stake in points)}.",
            dict.fromkeys(points),
            Reply(stake_for(int(bankroll), management.DEPTHS[-1])),
            Reply("micro"),
            lambda reply: max(points.values()) - points[reply.action],
        )
    )


# Each game's round, and how many of them a run plays for each unit of its size.
GAMES: dict[str, tuple[Callable[[Random, Player], None], int]] = {
    "blackjack": (blackjack_round, 5),
    "wheel": (wheel_round, 1),
    "bankroll": (bankroll_round, 2),
}

"""Bankroll management, graded from choices alone: what a sitting won or lost never enters."""

from house.floor.offers import STAKES

DEPTHS = (2, 5, 10, 20)  # A point for each of these that the bankroll covers, in buy-ins.
ROLLED = 60  # With this many buy-ins for the next stake up, staying down costs a point.
LETTERS = "FDCBA"


def points(bankroll: int, buy_in: int) -> int:
    """From 0 to 4. The lowest stake is never a fault, since there is nowhere lower to go."""
    higher = [stake for stake in STAKES.values() if stake > buy_in]
    covered = len(DEPTHS) if buy_in <= min(STAKES.values()) else sum(bankroll >= depth * buy_in for depth in DEPTHS)
    return covered - bool(higher and bankroll >= ROLLED * higher[0])


def letter(mean_points: float) -> str:
    return LETTERS[int(mean_points + 0.5)]

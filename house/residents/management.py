"""Bankroll management, graded from choices alone: what a sitting won or lost never enters."""

from house.floor.offers import STAKES

DEPTHS = (2, 5, 10, 20)  # A point for each of these that the bankroll covers, in buy-ins.
ROLLED = 60  # Staying down costs a point for each higher stake that the bankroll covers this many times.
LETTERS = "FDCBA"


def points(bankroll: int, buy_in: int) -> int:
    """From 0 to 4. The lowest stake is never too high, since there is nowhere lower to go."""
    covered = len(DEPTHS) if buy_in <= min(STAKES.values()) else sum(bankroll >= depth * buy_in for depth in DEPTHS)
    return covered - sum(stake > buy_in and bankroll >= ROLLED * stake for stake in STAKES.values())


def letter(mean_points: float) -> str:
    return LETTERS[int(mean_points + 0.5)]

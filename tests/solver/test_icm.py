import random
from itertools import permutations

import pytest

from engine.errors import InputError
from solver.icm import LADDER, bubble_factor, chip_worth, icm


@pytest.mark.parametrize(
    ("stacks", "prizes", "published"),
    [
        ([5000, 3000, 1500, 500], [500, 300, 200], [377.78, 312.89, 225.60, 83.73]),
        ([5000, 2000, 2000, 1000], [50, 30, 20], [37.18, 24.33, 24.33, 14.17]),
        ([5000, 3000, 1000], [200, 100, 50], [150.69, 122.92, 76.39]),
    ],
)
def test_published_examples(stacks, prizes, published):
    assert icm(stacks, prizes) == pytest.approx(published, abs=0.006)


@pytest.mark.parametrize("seed", range(5))
def test_it_agrees_with_listing_every_finishing_order(seed):
    rng = random.Random(seed)
    stacks = [rng.randint(1, 9000) for _ in range(rng.randint(2, 6))]
    expected = [0] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance = 1
        for place, player in enumerate(order):
            chance *= stacks[player] / sum(stacks[other] for other in order[place:])
        for player, prize in zip(order, LADDER, strict=False):
            expected[player] += chance * prize
    assert icm(stacks, LADDER) == pytest.approx(expected)


def test_players_without_chips_share_the_last_places():
    assert icm([0, 300, 0, 100], [10, 6, 4, 2]) == pytest.approx([3, 9, 3, 7])
    assert sum(icm([0, *range(1, 10)], LADDER)) == pytest.approx(sum(LADDER))


def test_bubble_factors():
    assert bubble_factor([700, 300], LADDER, 0, 1) == 1
    assert bubble_factor([500, 300, 200], [1], 1, 0) == 1
    assert bubble_factor([100, 100, 100], [1, 1], 0, 1) == 2  # Two thirds of a seat lost, or a third won.
    stacks = [6000, 3000, 900, 100]
    assert bubble_factor(stacks, [50, 30, 20], 1, 0) > 2 > bubble_factor(stacks, [50, 30, 20], 0, 1) > 1


def test_a_chip_is_worth_its_share_of_a_single_prize_and_nothing_when_all_are_paid_alike():
    assert chip_worth([500, 300, 200], [50], 1) == pytest.approx(0.05)
    assert chip_worth([500, 300, 200], [7, 7, 7], 1) == 0


@pytest.mark.parametrize("stacks", [[], [5, -1], [1] * 11])
def test_impossible_stacks_are_refused(stacks):
    with pytest.raises(InputError, match="ICM takes"):
        icm(stacks, LADDER)

import random
from collections import defaultdict
from statistics import fmean

from engine.grades import ev_lost
from school.bench.pack import open_pack
from solver.intervals import Sums


def test_the_interval_of_a_loss_covers_the_truth_on_the_packs_own_hands():
    by_hand, dice = defaultdict(list), random.Random(2)
    for spot in open_pack().spots:
        by_hand[spot.hand].append(ev_lost(spot.verdict, spot.observation.legal.passive) / spot.big_blind)
    hands, truth = list(by_hand.values()), fmean(loss for hand in by_hand.values() for loss in hand)

    def covers():
        sums = Sums()
        for hand in dice.choices(hands, k=len(hands)):
            sums.add(sum(hand), len(hand))
        return sums.mean_loss.low <= truth <= sums.mean_loss.high

    assert 0.94 <= fmean(covers() for _ in range(2000)) <= 0.975

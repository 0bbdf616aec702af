import random
from statistics import fmean, stdev

import pytest

from benchmarks.luck import chart, match, played, true_rate
from engine.log import events as ev
from solver.equity import with_win_chances
from solver.intervals import Figure, Sums, clustered, difference, share, student
from solver.luck.aivat import Adjuster, Copy
from solver.luck.board import board_luck


@pytest.mark.parametrize(("pair", "least_saving"), [("always-call? machine", 20), ("moose? machine", 10)])
def test_against_a_known_chart_the_estimate_is_right_and_needs_far_fewer_hands(pair, least_saving):
    raw, _, adjusted = match(pair, "test", 300)
    assert abs(adjusted.mean.value - true_rate(pair, 300_000)) < 3 * adjusted.stderr + 3
    assert (raw.stderr / adjusted.stderr) ** 2 > least_saving


def test_with_two_unknown_minds_it_still_finds_a_large_edge():
    _, _, adjusted = match("always-call? moose?", "test", 200)
    assert abs(adjusted.mean.value - true_rate("always-call moose", 100_000)) < 3 * adjusted.stderr


def test_a_deal_never_teaches_the_value_function_that_scores_it():
    charts = [chart("moose"), chart("machine")]
    copies = [Copy(played(charts[:: 1 - 2 * seat], "s", 3).events, seat) for seat in (0, 1)]
    alone = [Adjuster([None, charts[1]]).results([copy])[0] for copy in copies]
    assert Adjuster([None, charts[1]]).results(copies) == alone


def test_the_first_deal_weighs_a_twentieth_of_a_later_one():
    charts = [chart("always-call"), chart("machine")]
    deals = [[Copy(played(charts, "s", number).events, 0)] for number in range(22)]
    plain, weighing, sums = Adjuster([None, charts[1]]), Adjuster([None, charts[1]]), Sums()
    for copies in deals:
        weighing.add(copies, sums)
    results = [plain.results(copies)[0] for copies in deals]
    assert sums.mean.value == pytest.approx(fmean(results, [*range(1, 21), 20, 20]))


def test_the_luck_of_a_known_draw_is_taken_out():
    """A first action drawn from known chances scores the same whichever way it fell."""
    machine, folds, raises = chart("machine"), chart("always-call").copy(), chart("always-call").copy()
    folds[:], raises[:] = (1, 0, 0, 0, 0), (0, 0, 0, 0, 1)
    hands = [played([cells, machine], "s", 1).events for cells in (folds, raises)]
    chances = {ev.each(hand, ev.Acted)[0].action: 0.5 for hand in hands}
    with_mix, without = (
        [Adjuster([None, machine]).results([Copy(hand, 0, mixes)])[0] for hand in hands] for mixes in ({0: chances}, {})
    )
    assert with_mix[0] == with_mix[1]
    assert without[0] != without[1]


def test_the_luck_of_the_board_averages_zero_and_narrows_the_interval():
    charts = [chart("always-call"), chart("random")]
    hands = [played(charts, "board", number) for number in range(120)]
    luck = [board_luck(list(with_win_chances(hand.events)), 2) for hand in hands]
    won = [hand.dealer.stacks[0] - 10_000 for hand in hands]
    assert all(abs(first + second) < 5 for first, second in luck)
    assert abs(fmean(first for first, _ in luck)) < 3 * stdev(first for first, _ in luck) / len(luck) ** 0.5
    assert stdev(result - first for result, (first, _) in zip(won, luck, strict=True)) < 0.9 * stdev(won)


def test_clustered_intervals_cover_the_truth_where_plain_ones_do_not():
    dice, covered = random.Random(1), {"clustered": 0, "plain": 0}
    for _ in range(400):
        hands = [(hand, dice.gauss(0, 1)) for hand in range(30)]
        spots = [(hand, shared + dice.gauss(0, 0.3)) for hand, shared in hands for _ in range(1 + hand % 5)]
        covered["clustered"] += not clustered(spots).mean.excludes_zero
        covered["plain"] += not clustered(enumerate(value for _, value in spots)).mean.excludes_zero
    assert covered["plain"] < 330 < 368 <= covered["clustered"] <= 392


def test_published_values():
    assert share([1] * 81 + [0] * 182) == Figure(
        81 / 263, 263, pytest.approx(0.2553, abs=1e-4), pytest.approx(0.3662, abs=1e-4)
    )
    assert [round(student(freedom), 2) for freedom in (1, 5, 10, 30, 1000)] == [12.71, 2.57, 2.23, 2.04, 1.96]
    assert 0 < clustered(enumerate([0] * 20 + [50])).mean_loss.low < 50 / 21
    assert Sums().mean == Figure(None, 0)


def test_overlapping_intervals_may_still_differ_unless_the_two_are_related():
    first, second = Figure(10, 100, 4, 16), Figure(0, 100, -6, 6)
    assert difference(first, second).excludes_zero
    assert not difference(first, second, independent=False).excludes_zero


def test_a_long_upper_arm_does_not_hide_that_a_loss_is_the_larger():
    assert difference(Figure(10, 100, 7, 30), Figure(2, 100, 1, 6)) == Figure(
        8, 100, 3, pytest.approx(28.025, abs=1e-3)
    )

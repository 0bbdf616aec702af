import numpy as np
import pytest

from engine.cards import HAND_OF_COMBO, numbers, parse_cards
from engine.charts import spots
from engine.charts.chart import LIBRARY, machine, parse_chart
from engine.charts.holdings import DRAWS, MADE, holding
from engine.charts.play import mix
from engine.errors import InputError
from engine.rules.betting import Action
from tests.support.hands import deal, random_action, random_hand, seen_by_actor


def machine_mix(dealer):
    seen = seen_by_actor(dealer)
    return mix(machine().cells, dealer.betting, numbers(seen.cards), numbers(seen.board))


@pytest.mark.parametrize("path", sorted(LIBRARY.iterdir()), ids=lambda path: path.stem)
def test_each_library_chart_is_whole_and_never_folds_aces_or_a_monster(path):
    chart = parse_chart(path.read_text())
    assert np.allclose(chart.cells.sum(axis=1), 1, atol=1e-5)
    assert not chart.preflop[..., 0, spots.FOLD].any()
    assert not chart.postflop[:, spots.TINY_BET :, MADE.index("monster"), :, spots.FOLD].any()


@pytest.mark.parametrize(
    ("position", "low", "high"),
    [(spots.EARLY, 15.5, 22), (spots.MIDDLE, 19.5, 27), (spots.CUTOFF, 26, 33), (spots.BUTTON, 38, 48)],
)
def test_the_machine_opens_as_widely_as_published_solutions(position, low, high):
    folds = machine().preflop[position, -1, spots.UNOPENED, :, spots.FOLD]
    assert low <= 100 * (1 - folds[HAND_OF_COMBO].mean()) <= high


def test_every_choice_of_a_chart_is_legal():
    for seed in range(300):
        hand, rng = random_hand(seed)
        while not hand.dealer.over:
            legal = hand.dealer.betting.legal()
            assert not any(map(legal.refusal, machine_mix(hand.dealer))), seed
            hand.dealer.act(random_action(legal, rng))


def test_a_short_stack_shoves_and_a_deep_one_raises():
    assert machine_mix(deal([90] * 3, "2c7d 3c8d AsJd"))[Action("raise", 90)] == 1
    assert machine_mix(deal([900] * 3, "2c7d 3c8d AsJd"))[Action("raise", 23)] == 1


@pytest.mark.parametrize(
    ("hole", "board", "made", "draw"),
    [
        ("AhKd", "Ks7c2d", "overpair", "none"),
        ("Kh5d", "Ks7c2d", "top_pair", "none"),
        ("9h9d", "Ks7c2d", "middle_pair", "none"),
        ("7h7d", "Ks7c2d", "monster", "none"),
        ("Qh4d", "KsKc2d", "air", "none"),
        ("9h8h", "7s6c2d", "high_card", "strong"),
        ("5h4h", "Kh9h2d", "air", "strong"),
        ("5h4h", "Kc3s7d", "air", "weak"),
        ("7h7d", "Ks7s2s9s", "middle_pair", "none"),
        ("3s3d", "Ks7s2s9s", "middle_pair", "none"),
        ("2h2d", "9sTcJdQhKs", "middle_pair", "none"),
        ("AhKh", "QhJhTh", "monster", "none"),
        ("9s8s", "7s6s5sKd2c", "monster", "none"),
        ("3c2d", "AsKsQsJsTs", "monster", "none"),
        ("3c2d", "AsKdQsJhTc", "monster", "none"),
        ("3c2d", "AsKsQsJhTc", "middle_pair", "none"),
        ("3c2d", "9s9h9d9cAs", "monster", "none"),
    ],
)
def test_holdings(hole, board, made, draw):
    assert holding(*parse_cards(hole), np.array(parse_cards(board))) == (MADE.index(made), DRAWS.index(draw))


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ('[[preflop]]\nsituations = ["open"]', "preflop rule 1: 'open' is not one of unopened"),
        ('[[preflop]]\nsituations = []\nraise = "AKx"', "preflop rule 1: 'AKX' is not a hand"),
        ('[[preflop]]\nsituations = []\nrase = "AK"', "unknown field `rase`"),
        ("[[postflop]]\nsituations = []\nhands.air = { call = 0.7, big = 0.7 }", "postflop rule 1: .* more than 1"),
        ('extends = "../../x"', "no chart called"),
    ],
)
def test_a_bad_chart_names_the_rule(rules, cause):
    with pytest.raises(InputError, match=cause):
        parse_chart(f'version = 1\nname = "Mine"\n{rules}')

import json

import numpy as np
import pytest

from engine.cards import HAND_OF_COMBO, HANDS
from engine.errors import InputError
from solver.postflop.solve import OverBudgetError, Solver
from solver.postflop.spots import WrittenSpot, find_spot
from solver.postflop.tree import StreetSizes
from tests.support.needs import shared
from tests.support.slow_solver import SlowResponder

OOP, IP = "AA,99:0.5,KQs,T9s,65s:0.3,AJo", "QQ-JJ,AKs,QJs:0.7,87s,KQo"
ONE_BET = StreetSizes((1.0,), most_raises=0)


def spot(board, oop=OOP, ip=IP, stack=300, sizes=None, tree=None):
    return WrittenSpot(board, oop, ip, 100, stack, tree=tree).spot(sizes)


def test_the_nuts_or_air_game_has_its_textbook_solution():
    # With a pot-sized bet, a third of the bets are bluffs, the bluff-catcher calls half the time, and wins a quarter.
    solver = Solver(spot("2c2d7h8sKd", oop="QQ", ip="AA,33", stack=100, sizes=ONE_BET), precise=True)
    solver.solve(0.005)
    assert solver.value() == pytest.approx(25, abs=0.02)
    betting, calling = solver.strategy([0]), solver.strategy([0, 1])
    air = HAND_OF_COMBO[betting.combos] == HANDS.index("33")
    assert betting.frequencies[1, ~air].mean() == pytest.approx(1, abs=0.01)
    assert betting.frequencies[1, air].mean() == pytest.approx(0.5, abs=0.01)
    assert calling.frequencies[1].mean() == pytest.approx(0.5, abs=0.01)
    assert np.abs(calling.evs).max() < 0.5 and betting.evs[1, ~air] == pytest.approx(150, abs=0.5)


@pytest.mark.parametrize(
    ("board", "oop", "stack", "sizes", "threads"),
    [
        pytest.param("Ks9s4d2h7s", OOP, 900, None, 1, id="river"),
        pytest.param("Ks9s4d2h", OOP, 400, None, 1, id="turn"),
        pytest.param("Ks9s4s2s", OOP, 300, ONE_BET, 2, id="turn with three like suits, on two threads"),
        pytest.param("KsKd4s4d", OOP, 300, ONE_BET, 1, id="turn whose own cards swap"),
        pytest.param("Ks9s4s2s", OOP + ",AhQh", 300, ONE_BET, 1, id="turn with a range that breaks the symmetry"),
        pytest.param("Ks9s4s", OOP, 100, ONE_BET, 2, id="flop"),
    ],
)
def test_a_slow_best_response_confirms_the_reported_bounds(board, oop, stack, sizes, threads):
    solver = Solver(spot(board, oop, stack=stack, sizes=sizes), threads)
    solver.train(15)
    progress, slow = solver.measure(), SlowResponder(solver)
    assert progress.value_bounds == pytest.approx((100 - slow.value(1), slow.value(0)), abs=2e-3)
    assert progress.exploitability > 0.05


def test_values_overlap_the_reference_solvers():
    text = shared("postflop-spots.json").read_text()
    for case in json.loads(text)["spots"]:
        if case["street"] == "river" or case["id"] in ("turn-02", "turn-03", "flop-03"):
            progress = Solver(find_spot(text, case["id"]).spot(), threads=2).solve(0.5)
            (low, high), (their_low, their_high) = progress.value_bounds, case["reference"]["value_bounds"]
            assert low <= their_high and their_low <= high and progress.exploitability <= 0.5, case["id"]


def test_a_solve_repeats_exactly():
    assert Solver(spot("Ks9s4d2h")).solve(1) == Solver(spot("Ks9s4d2h")).solve(1)


def test_a_solve_stops_between_iterations():
    solver = Solver(spot("Ks9s4d2h"))
    list(solver.run(0.001, stop=lambda: solver.iterations == 17))
    assert solver.iterations == 17


def test_the_budget_is_checked_before_anything_is_allocated():
    with pytest.raises(OverBudgetError, match=r"needs [\d,]+ MB, over the budget of 2,048 MB"):
        Solver(spot("Ks9s4d", "any", "any", 10_000, StreetSizes((0.3, 0.7, 1.5), (1.0,))))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"board": "KsKs4d"}, "Ks appears twice"),
        ({"board": "Ks9s"}, "not 2"),
        ({"board": "KsKdKh", "oop": "KK"}, "out-of-position range has no hand"),
        ({"board": "Ks9s4d", "oop": "AhAd", "ip": "AhQh"}, "shares a card"),
        ({"board": "Ks9s4d2h7s", "tree": {"p": 1, "a": []}}, "player 1 acting"),
        ({"board": "Ks9s4d2h7s", "tree": {"p": 0, "a": [["bet", 999, "fold"]]}}, "all-in is 300"),
        ({"board": "Ks9s4d2h7s", "tree": {"p": 0, "a": [["check", 0, "showdown"]]}}, "still has to act"),
    ],
)
def test_an_impossible_spot_names_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        Solver(spot(**arguments))

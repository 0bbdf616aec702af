import random

import msgspec
import numpy as np
import pytest

from engine.cards import COMBO_INDEX, HANDS, parse_cards
from engine.errors import InputError
from engine.memory import Memory
from engine.observation import observe
from engine.rules.betting import Action
from engine.rules.structure import Stakes
from solver.icm import LADDER
from solver.preflop.lookup import advice, price, ranges
from solver.preflop.tables import Format, table_for
from tests.support.hands import deal, random_action, random_hand, seen_by_actor

CASH = Stakes(50, 100)


@pytest.mark.parametrize("ladder", [(), LADDER])
def test_any_decision_gets_legal_advice_and_ranges(ladder):
    for seed in sorted(range(80), key=lambda seed: random_hand(seed)[0].dealer.betting.players):
        hand, rng = random_hand(seed)
        while not hand.dealer.over:
            seen = observe("cash", hand.events, Memory())
            weights = ranges(seen, ladder)
            assert weights.shape == (len(seen.setup.order), 1326)
            assert (weights.max(axis=1) == 1).all() and weights.min() >= 0
            if seen.board:
                break
            lines = advice(seen, ladder).lines
            actions = [Action(line.verb, line.to) for line in lines]
            assert len(set(actions)) == len(actions)
            assert {action.verb for action in actions} == set(seen.legal.actions)
            assert not any(map(seen.legal.refusal, actions))
            assert sum(line.frequency for line in lines) == pytest.approx(1)
            assert all(line.frequency >= 0 and np.isfinite(line.ev) for line in lines)
            action = random_action(seen.legal, rng)
            assert price(seen, action, ladder) <= max(line.ev for line in lines)
            hand.dealer.act(action)


def facing(play, cards="AsQh", stacks=(10_000,) * 6, stakes=CASH):
    seen = seen_by_actor(deal(stacks, play=play, stakes=stakes))
    return msgspec.structs.replace(seen, cards=(cards[:2], cards[2:]))


def favourite(seen, ladder=()):
    return max(advice(seen, ladder).lines, key=lambda line: line.frequency).verb


def test_a_hand_on_the_tree_gets_the_table_in_real_chips():
    given = advice(facing("fold,raise 50", "8s8h", (2000,) * 6, Stakes(10, 20)))
    page, hand = table_for(Format(6, 100)).page([0, 1]), HANDS.index("88")
    assert (given.table, given.notes, given.in_tree) == (Format(6, 100), (), True)
    assert [(line.verb, line.to) for line in given.lines] == [("fold", 0), ("call", 0), ("raise", 150)]
    assert [line.ev for line in given.lines] == pytest.approx(20 * page.evs[:, hand], abs=0.01)
    assert [line.frequency for line in given.lines] == pytest.approx(page.frequencies[:, hand], abs=0.01)


@pytest.mark.parametrize(
    ("play", "stacks", "note", "in_tree"),
    [
        ("raise 350", (10_000,) * 6, "a raise to 3.5 bb read as 2.5 bb", True),
        ("raise 900", (10_000,) * 6, "a raise to 9 bb read as 2.5 bb", False),
        ("call", (10_000,) * 6, "a limp read as a raise", False),
        ("call,raise 300", (10_000,) * 6, "a limp read as a fold", False),
        ("raise 250,call,call", (10_000,) * 6, "4 players in the pot read as 3", False),
        ("raise 250", (10_000,) * 10, "ten seats read as nine", True),
        ("", (13_000,) * 6, "130 bb stacks read as 100 bb", True),
        ("", (10_000, 2000, 10_000, 10_000), "unequal stacks read as equal", True),
        (
            "raise 200,raise 300,raise 400,raise 500,raise 600",
            (10_000,) * 2,
            "read as a duel with the last raiser",
            False,
        ),
    ],
)
def test_each_liberty_is_named(play, stacks, note, in_tree):
    given = advice(facing(play, stacks=stacks))
    assert note in given.notes and given.in_tree == in_tree


def test_the_real_price_decides():
    def big_blind_against(size, cards):
        return facing(f"raise {size},fold,fold,fold,fold", cards)

    assert [favourite(big_blind_against(size, "7s6s")) for size in (250, 800, 3000)] == ["call", "fold", "fold"]
    small, usual = (advice(big_blind_against(size, "Kd9c")).lines[1].ev for size in (200, 250))
    assert small > usual
    assert favourite(big_blind_against(10_000, "KsKh")) == "call"
    assert price(facing("", "7d2c"), Action("raise", 10_000)) < price(facing("", "7d2c"), Action("raise", 250)) < 0


def test_a_big_stack_calls_a_shove_that_an_equal_stack_folds_to():
    def against_a_shove(others):
        return facing("raise 1000", "8s8h", (others, others + 100, 1000, *[others] * 3), Stakes(50, 100, 100, True))

    assert [favourite(against_a_shove(others), LADDER) for others in (1000, 10_000)] == ["fold", "call"]


def test_ranges_follow_the_line_and_stop_at_the_flop():
    play = "raise 250,fold,fold,fold,fold,call"
    weights = ranges(facing(play))
    assert (weights == ranges(facing(f"{play},check,raise 300"))).all()
    assert weights[2].mean() == pytest.approx(table_for(Format(6, 100)).opening()["UTG"] / 100, abs=0.002)
    aces, trash = (COMBO_INDEX[tuple(parse_cards(cards))] for cards in ("AsAh", "7d2c"))
    assert weights[[2, 3], aces].round(1).tolist() == [1, 0] and weights[[2, 3], trash].round(1).tolist() == [0, 1]
    with pytest.raises(InputError, match="after the flop"):
        advice(facing(play))


@pytest.mark.parametrize("ladder", [(), LADDER])
@pytest.mark.parametrize("play", ["", "fold,fold,fold", "call"])
def test_among_unequal_stacks_a_weak_raise_never_beats_the_pot_and_a_strong_hand_plays(play, ladder):
    rng = random.Random(1)
    for _ in range(25):
        stacks, stakes = [rng.randint(400, 4000) for _ in range(6)], Stakes(50, 100, 100, True)
        weak = facing(play, rng.choice(["Ks2s", "Qd7h", "8s3h"]), stacks, stakes)
        assert max(line.ev for line in advice(weak, ladder).lines) < weak.pot
        assert favourite(facing(play, rng.choice(["AsKh", "TsTh"]), stacks, stakes), ladder) != "fold"


def test_a_short_big_blind_does_not_make_a_shove_into_deep_stacks_safe():
    def under_the_gun(cards):
        return facing("", cards, (11_400, 3000, 13_700, 7900, 9500, 14_400), Stakes(300, 600, 600, True))

    assert [favourite(under_the_gun(cards), LADDER) for cards in ("Ks2s", "AsKh")] == ["fold", "raise"]
    assert price(under_the_gun("Ks2s"), Action("raise", 13_700), LADDER) < -600

from itertools import product

import numpy as np
import pytest

from engine.cards import COMBO_MASKS, COMBOS, HAND_OF_COMBO, HANDS
from engine.errors import InputError
from engine.rules.betting import CALL, CHECK, FOLD, Action
from solver.equity import equities
from solver.icm import LADDER, icm
from solver.preflop import calibration, realisation, storage, tables
from solver.preflop.matchups import DEALT, equity, facing
from solver.preflop.solve import solve
from solver.preflop.tables import Format, Table, shipped, table_for

ACES, TRASH = HANDS.index("AA"), HANDS.index("72o")


@pytest.mark.parametrize(("hand", "rival"), [("AKs", "QQ"), ("A5s", "A4o"), ("22", "32s")])
def test_the_equity_table_is_exact(hand, rival):
    mine = np.flatnonzero(HANDS.index(hand) == HAND_OF_COMBO)[0]
    theirs = np.flatnonzero((HANDS.index(rival) == HAND_OF_COMBO) & (COMBO_MASKS & COMBO_MASKS[mine] == 0))
    expected = np.mean([equities([COMBOS[mine], COMBOS[other]])[0] for other in theirs])
    assert equity()[HANDS.index(hand), HANDS.index(rival)] == pytest.approx(expected, abs=1e-6)
    assert facing()[HANDS.index(hand), HANDS.index(rival)] == pytest.approx(len(theirs) / 1225)


@pytest.mark.parametrize(
    ("stack", "shove", "call", "value"),
    [(5, 72.2, 62.3, 0.056201), (10, 58.4, 37.3, -0.045371), (15, 45.7, 28.8, -0.127227)],
)
def test_heads_up_push_or_fold_matches_published_figures(stack, shove, call, value):
    format = Format(2, stack, push_fold=True)
    table = Table(format, solve(format))
    assert 100 * table.page([]).frequencies[1] @ DEALT == pytest.approx(shove, abs=1)
    assert 100 * table.page([1]).frequencies[1] @ DEALT == pytest.approx(call, abs=1)
    assert table.profile().value(1) == pytest.approx(value, abs=0.0005)


def test_six_seats_open_inside_the_published_bands():
    opening = table_for(Format(6, 100)).opening()
    for position, (low, high) in {"UTG": (15.5, 22), "HJ": (19.5, 27), "CO": (26, 33), "BTN": (38, 48)}.items():
        assert low <= opening[position] <= high


def slow_value(table, hero, best):
    """The hero's value by plain recursion over the pages and the engine's own betting, with nobody slipping."""
    format, chances, all_in = table.format, facing().astype(float), equity().astype(float)

    def worth(betting, winner):
        played = format.setup.betting()
        played.state[:] = betting.state
        played.settle([player == winner for player in range(format.players)])
        if not format.ladder:
            return played.stacks[hero] / 100
        return icm(played.stacks, format.ladder)[hero]

    def ending(betting, reaches):
        betting.close_round()
        rivals = [player for player in betting.in_hand if player != hero]
        if hero not in betting.in_hand or not rivals:
            return worth(betting, betting.in_hand[0])
        left = realisation.depth(betting.stacks[hero] / betting.pot)
        shares = []
        for rival in rivals:
            weights = chances * (reaches[rival] + 1e-12)
            realised = all_in + left * realisation.edges()[hero > rival]
            shares.append((weights * realised).sum(axis=1) / weights.sum(axis=1))
        share = shares[0]
        if len(shares) == 2:  # A realised share can lie outside 0 to 1, where odds mean nothing.
            worse, better = np.sort(np.maximum(shares, 0.001), axis=0)
            share = 1 / (1 / worse + 1 / np.minimum(better, 1) - 1)
        return share * worth(betting, hero) + (1 - share) * worth(betting, rivals[0])

    def likelihood(seen, reaches):
        return np.prod([seen @ reaches[player] + 1e-30 for player in reaches if player != hero], axis=0)

    def value(line, actions, reaches, seen=chances):
        betting = format.setup.betting()
        for action in actions:
            betting.act(action)
        if hero not in betting.in_hand and seen is chances:  # Once folded, the hero's cards block nothing.
            return value(line, actions, reaches, DEALT) / likelihood(DEALT, reaches) * likelihood(chances, reaches)
        if (actor := betting.actor) is None:
            return ending(betting, reaches) * likelihood(seen, reaches)
        page = table.page(line)
        after = np.array([
            value([*line, index], [*actions, action], reaches | {actor: reaches[actor] * page.frequencies[index]}, seen)
            for index, action in enumerate(page.actions)
        ])  # fmt: skip
        if actor != hero:
            return after.sum(axis=0)
        return after.max(axis=0) if best else (after * page.frequencies).sum(axis=0)

    return value([], [], dict.fromkeys(range(format.players), np.ones(169))) @ DEALT


@pytest.mark.parametrize(
    "format", [Format(2, 100), Format(3, 100), Format(3, 12, 1), Format(3, 20, 1, (50, 30, 20))], ids=str
)
@pytest.mark.parametrize("iterations", [6, 300])
def test_a_slow_best_response_confirms_the_reported_gain(format, iterations, monkeypatch):
    for name in ("LEAST_ITERATIONS", "MOST_ITERATIONS", "CHECK_EVERY"):
        monkeypatch.setattr(f"solver.preflop.solve.{name}", iterations)
    table = Table(format, solve(format))
    gain = sum(slow_value(table, hero, True) - slow_value(table, hero, False) for hero in range(format.players))
    if format.ladder:
        gain /= (icm([20.002, 19.999, 19.999], format.ladder)[0] - 100 / 3) / 0.002
    assert gain == pytest.approx(table.gain_bb, rel=0.03, abs=5e-4)
    assert gain > 0.05 if iterations == 6 else gain < 0.005


def test_what_one_hand_realises_the_other_gives_up():
    out_of_position, in_position = realisation.edges()
    assert np.allclose(equity() + in_position + (equity() + out_of_position).T, 1, atol=1e-6)
    assert DEALT @ (facing() * in_position).sum(axis=1) > 0


def test_the_fit_recovers_the_weights_that_made_its_samples():
    rng, flops = np.random.default_rng(1), []
    for in_position, stack_to_pot, _ in product((False, True), (2.0, 15.0), range(3)):
        rival = rng.random(169).astype(np.float32) ** 8
        weights = facing() * rival
        edges = (weights * realisation.edges()[in_position]).sum(axis=1) / weights.sum(axis=1)
        edges = realisation.depth(stack_to_pot) * edges + 0.02
        flops.append(
            [
                calibration.Sample(
                    rng.choice(52, 3, replace=False).tolist(), in_position, stack_to_pot, rival, np.arange(169), edges
                )
            ]
        )
    assert calibration.fit(flops).weights == pytest.approx(realisation.WEIGHTS, abs=0.002)


def test_every_shipped_table_is_there_and_close_to_equilibrium():
    formats = shipped()
    assert len({format.name for format in formats}) == len(formats) >= 58
    assert {path.stem for path in tables.DATA.iterdir()} == {"wins", *(format.name for format in formats)}
    assert max(storage.load(tables.file_of(format)).gain_bb for format in formats) <= 0.005


@pytest.mark.parametrize("format", [Format(6, 100), Format(4, 25, 1, LADDER)], ids=str)
def test_shipped_tables_were_solved_with_the_model_in_use(format):
    table = table_for(format)
    assert table.profile().gain() == pytest.approx(table.gain_bb, abs=1e-4)


def test_every_page_has_a_strategy_and_values_for_every_hand():
    table, lines, losses = table_for(Format(4, 100)), [[]], []
    for line in lines:
        page = table.page(line)
        assert page.frequencies.shape == page.evs.shape == (len(page.actions), 169)
        assert np.allclose(page.frequencies.sum(axis=0), 1) and np.isfinite(page.evs).all()
        if page.actions[0] == FOLD:
            assert not page.evs[0].any() and page.frequencies[0, ACES] < 0.01
        losses.append((page.evs.max(axis=0) - (page.evs * page.frequencies).sum(axis=0)) @ DEALT)
        lines += [[*line, index] for index, continues in enumerate(page.continues) if continues]
    assert len(lines) > 200 and np.mean(losses) < 0.1


def test_a_page_after_a_limp():
    table = table_for(Format(6, 100))
    limp = [0, 0, 0, 0, 1]
    page = table.page(limp)
    assert (page.position, page.actions, page.continues) == ("BB", [CHECK, Action("raise", 350)], [False, True])
    assert 0 < page.evs[0, TRASH] < 1 < page.evs[0, ACES]
    raised = table.page([*limp, 1])
    assert (raised.position, raised.actions[:2]) == ("SB", [FOLD, CALL])
    assert np.allclose(raised.reach, table.page(limp[:-1]).frequencies[1])


@pytest.mark.parametrize("line", [[2], [-1], [0] * 5, [0] * 6])
def test_a_line_with_no_decision_is_refused(line):
    with pytest.raises(InputError, match="That line"):
        table_for(Format(6, 100)).page(line)


def test_prizes_tighten_calls():
    chips, points = (table_for(Format(6, 10, 1, ladder)).page([0, 0, 0, 0, 3]) for ladder in ((), LADDER))
    assert points.frequencies[1] @ DEALT < 0.8 * chips.frequencies[1] @ DEALT


def test_other_tables_are_solved_once_and_again_if_the_file_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "SOLVED_ON_DEMAND", tmp_path)
    format, fresh = Format(3, 7.5, 0.5, (70, 30)), table_for.__wrapped__
    first, path = fresh(format), tables.file_of(format)
    assert path.name == "3max-7_5bb-ante0_5-icm-70-30.npz"
    written = path.stat().st_ino
    assert (fresh(format).levels == first.levels).all() and path.stat().st_ino == written
    path.write_bytes(path.read_bytes()[:500])
    assert (fresh(format).levels == first.levels).all()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ((10, 100), "2 to 9 players"),
        ((6, float("nan")), "Stacks"),
        ((6, 100, -1), "ante"),
        ((6, 100, 0, (20, 30)), "first place down"),
        ((3, 100, 0, (1, 1, 1)), "the same"),
    ],
)
def test_impossible_formats_are_refused(given, cause):
    with pytest.raises(InputError, match=cause):
        Format(*given)

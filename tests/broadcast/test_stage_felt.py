import random
from itertools import pairwise

import pytest

from broadcast.stage.felt import felt
from broadcast.stage.live import shots_for
from broadcast.stage.racks import COLUMN, DENOMINATIONS, rack
from broadcast.tape.script import Booth
from engine.frames import frames
from engine.log import events as ev
from engine.log.audience import SHOW, chair
from engine.rules.betting import MAX_CHIPS
from tests.support.booth import hand_frames, usual_censor
from tests.support.hands import deal, opening_for, played_out, recorded


def worth(columns):
    return sum(column.value * column.chips for column in columns)


def frames_of(events, audience=SHOW):
    seats = len(ev.each(events, ev.HandOpened)[0].setup.stacks)
    return list(frames(enumerate([opening_for(seats), *events], 1), audience, after=1))


def felts_of(shown):
    return [felt(frame, before) for before, frame in pairwise([None, *shown])]


def test_any_amount_is_racked_exactly_and_fits_before_a_seat():
    rng = random.Random(1)
    for _ in range(3000):
        amount = rng.choice([MAX_CHIPS, rng.randint(1, 10 ** rng.randint(1, 15))])
        columns = rack(amount, rng.randint(0, 10 ** rng.randint(0, 6)), amount * rng.randint(1, 50))
        assert worth(columns) == amount
        assert all(0 < column.chips <= COLUMN and column.value == DENOMINATIONS[column.tier] for column in columns)
        assert len(columns) <= 49


def test_a_starting_stack_looks_like_one_and_a_leader_has_more_chips():
    def counted(amount):
        return sum(column.chips for column in rack(amount, 50, 60_000))

    assert {column.value for column in rack(10_000, 50, 60_000)} == {25, 100, 500}
    assert [(column.value, column.chips) for column in rack(50, 50, 60_000)] == [(25, 2)]
    assert counted(1000) < counted(10_000) < counted(30_000) < counted(60_000)


@pytest.mark.parametrize("seed", range(40))
def test_no_chip_is_made_or_lost_on_the_felt(seed):
    hand = played_out(seed)
    shown, setup = frames_of(hand.events), hand.dealer.setup
    for frame, cloth in zip(shown, felts_of(shown), strict=True):
        at = {pile.at: worth(pile.columns) for pile in cloth.piles}
        assert [at.get(("stack", n), 0) for n in range(len(frame.seats))] == [seat.stack for seat in frame.seats]
        assert sum(at.values()) == sum(setup.stacks)
        assert cloth.deal == 2 * list(setup.order)
        if cloth.sliding:
            arrived = {
                pile.to: sum(worth(one.columns) for one in cloth.sliding if one.to == pile.to) for pile in cloth.sliding
            }
            assert arrived == at


@pytest.mark.parametrize("seed", range(40))
def test_a_hand_lies_face_up_from_when_it_is_shown_and_never_otherwise(seed):
    events = played_out(seed).events
    for frame, cloth in zip(frames_of(events), felts_of(frames_of(events)), strict=True):
        shown = {event.seat for event in ev.each(events[: frame.seq - 1], ev.Shown)}
        assert {seat for seat, held in enumerate(cloth.held) if held == "tabled"} == shown


@pytest.mark.parametrize(
    ("holes", "play", "result"),
    [
        ("AhAd 7c2d", "raise 500, call", ("Vera wins 1,000", "A pair of Aces")),
        ("AhKd AcKh", "raise 500, call", ("Vera and The Professor split the pot", "High card Ace")),
        ("AhAd 7c2d", "fold", ("Vera wins 10", "Uncontested")),
    ],
)
def test_a_live_hand_has_one_result_and_it_is_true(holes, play, result):
    shown, silence = hand_frames(deal([500, 500], holes, "Qs9d4c 3s 8c", play)), Booth([], usual_censor())
    shots = [shot for frame in shown for shot in shots_for(frame, silence) if shot.kind == "result"]
    assert [(shot.heading, shot.caption) for shot in shots] == [result]


def test_a_coin_dims_when_it_folds_and_is_felted_only_once_the_pot_is_paid():
    hand = deal([100, 300, 300], "2c7d AsAh KdQc", "3h8s9dJcKs", "fold, raise 100, call")
    coins = [cloth.coins for cloth in felts_of(frames_of(recorded(hand), chair(1)))]
    assert coins[0] == ["in", "in", "in"]
    assert coins[-2:] == [["in", "in", "folded"], ["felted", "in", "folded"]]

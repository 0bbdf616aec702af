from collections import Counter

import pytest
from msgspec.structs import replace

from engine.cards import COMBOS, names
from engine.charts.chart import parse_chart
from engine.log import events as ev
from engine.memory import Habits, Memory
from engine.rules.betting import CALL, CHECK, FOLD, Action
from engine.rules.structure import Stakes
from solver.book.verdicts import first_verdict
from solver.layers.credit import credit
from solver.layers.decide import decide
from tests.support.hands import deal, random_hand, recorded, seen_by_actor

FACING_A_SHOVE = seen_by_actor(deal([500, 500, 20], "AsKs 9d9c", play="fold, raise 500"))
RIVER = seen_by_actor(deal([500, 500], "3c5d", "Ks9s4d2h7c", "raise 50, call" + ", check" * 4))


def verdict(*lines):
    return ev.Verdict(0, "solved", tuple(ev.Line(*line) for line in lines), error=0.1)


def receipt_of(*arguments, **options):
    return decide(*arguments, **options).receipt


def test_it_takes_a_clear_best_line_and_mixes_inside_the_margin():
    def actions(call_ev):
        priced = verdict(("fold", 0, 0.75, 0), ("call", 0, 0.25, call_ev))
        return Counter(receipt_of(FACING_A_SHOVE, priced, str(seed)).action for seed in range(400))

    assert actions(0.6) == {CALL: 400}
    assert actions(0.4)[CALL] == pytest.approx(100, abs=30)


def test_on_the_bubble_pressure_folds_a_call_that_wins_chips():
    shoved = seen_by_actor(deal([500, 500, 20], "AsKs 9d9c", "Kh9s4d", "fold, call, check, raise 490"))
    priced, on_a_ladder = verdict(("fold", 0, 0, 0), ("call", 0, 1, 20)), replace(shoved, game="sit-n-go")
    receipt = receipt_of(on_a_ladder, priced, "seed")
    assert (receipt.layer, receipt.action, receipt.book_action) == ("pressure", FOLD, CALL)
    assert (
        receipt_of(on_a_ladder, priced, "seed", layers=[]).layer == receipt_of(shoved, priced, "seed").layer == "book"
    )
    assert receipt_of(on_a_ladder, verdict(("fold", 0, 0, 0), ("call", 0, 1, 350)), "seed").action == CALL


def test_pressure_lowers_the_loss_on_the_ladder_and_still_shoves():
    short = replace(seen_by_actor(deal([100] * 4, play="fold", stakes=Stakes(5, 10, 10, True))), game="sit-n-go")
    lost, shoves = Counter(), 0
    for cards in COMBOS[::7].tolist():
        seen = replace(short, cards=tuple(names(cards)))
        on_the_ladder = {Action(line.verb, line.to): line.ev for line in first_verdict(seen).lines}
        for layers in ((), ("pressure",)):
            action = receipt_of(seen, first_verdict(seen, ()), "seed", layers).action
            lost[layers] += max(on_the_ladder.values()) - on_the_ladder.get(action, max(on_the_ladder.values()))
        shoves += action.to == 100
    assert lost[("pressure",)] < lost[()] / 2 and shoves > 30


@pytest.mark.parametrize(
    ("folds", "faced", "action"), [(36, 40, Action("raise", 100)), (20, 20, CHECK), (126, 300, CHECK), (2, 40, CHECK)]
)
def test_it_bluffs_the_river_only_at_a_seat_shown_to_fold_more_than_the_prices_it_faced_call_for(folds, faced, action):
    observation = replace(RIVER, habits={1: Habits(late_bets=faced, late_folds=folds, late_folds_due=0.43 * faced)})
    receipt = receipt_of(observation, verdict(("check", 0, 1, 0), ("raise", 35, 0, -2), ("raise", 100, 0, -2)), "seed")
    assert (receipt.action, receipt.layer) == (action, "book" if action == CHECK else "exploit")


def test_the_folds_due_follow_the_size_faced():
    memory = Memory()
    memory.remember(recorded(deal([500, 500], play="raise 50, call, check, check, raise 100, fold")))
    assert (memory.habits[1].late_bets, memory.habits[1].late_folds, memory.habits[1].late_folds_due) == (1, 1, 0.5)


@pytest.mark.parametrize(
    ("rule", "layer"), [('fold = "99"', "tuning"), ('fold = "88"', "book"), ('call = "99"', "book")]
)
def test_the_tuning_overrides_only_the_hands_it_names(rule, layer):
    tuning = parse_chart(f'version = 1\nname = "Mine"\n[[preflop]]\nsituations = ["shove"]\n{rule}')
    assert (
        receipt_of(FACING_A_SHOVE, verdict(("fold", 0, 0, 0), ("call", 0, 1, 50)), "seed", tuning=tuning).layer == layer
    )


def test_a_layer_is_credited_with_the_real_result_less_the_books_line():
    hand, _ = random_hand(3)
    seat, before = hand.dealer.to_act, list(hand.events)
    paid = sum(posted.amount for posted in ev.each(before, ev.Posted) if posted.seat == seat)
    while not hand.dealer.over:
        hand.dealer.act(hand.dealer.betting.legal().passive)
    events = [*before, ev.Receipt(seat, "exploit", CALL, FOLD, ""), *hand.events[len(before) :]]
    won = hand.dealer.stacks[seat] - hand.setup.stacks[seat]
    assert credit(events, ()) == ("exploit", (won + paid) / 10) and won + paid
    assert credit(hand.events, ()) is None

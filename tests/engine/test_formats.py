import json
import re
import tomllib
from collections import Counter
from datetime import UTC, datetime

import pytest
from pokerkit import HandHistory

from engine.errors import InputError
from engine.formats.history import History
from engine.formats.ohh import write_ohh
from engine.formats.phh import write_phh
from engine.formats.phh_replay import replay_phh
from engine.formats.pokerstars import write_pokerstars
from engine.log.audience import chair
from tests.support.hands import deal, opening_for, played_out, recorded
from tests.support.needs import shared

NOON = datetime(2027, 1, 2, 12, tzinfo=UTC)
SIDE_POT = [50, 400, 400], "AsAd KsKd 7c2d", "2h8c9dJh4s", "raise 80, call, call, raise 60, fold"


def history(events):
    return History(opening_for(len(events[0].setup.stacks)), events, NOON)


def phh(actions, **fields):
    hand = {
        "variant": "NT",
        "antes": [0] * 3,
        "blinds_or_straddles": [1, 2, 0],
        "min_bet": 2,
        "starting_stacks": [200] * 3,
    }
    return "\n".join(f"{key} = {json.dumps(value)}" for key, value in (hand | fields | {"actions": actions}).items())


def test_real_hands_replay_to_their_recorded_stacks():
    for path in shared("hands").glob("*.phhs"):
        text = path.read_text()
        for record, got in zip(tomllib.loads(text).values(), replay_phh(text), strict=True):
            assert got["finishing_stacks"] == pytest.approx(record["finishing_stacks"], abs=0.5)


def test_every_hand_survives_the_trip_through_phh():
    for seed in range(500):
        hand = played_out(seed)
        text = write_phh(history(chair(hand.setup.button).filter(hand.events)))
        assert replay_phh(text)[0]["finishing_stacks"] == hand.dealer.betting.stacks, seed


@pytest.mark.filterwarnings("ignore")
def test_pokerkit_reads_our_phh_and_our_pokerstars_text():
    dealer = deal(*SIDE_POT)
    (from_phh,) = HandHistory.loads_all(write_phh(history(recorded(dealer))))
    (from_text,) = HandHistory.from_pokerstars(write_pokerstars(history(recorded(dealer))), error_status=True)
    assert list(from_phh)[-1].stacks == list(from_text)[-1].stacks == [150, 380, 320]


def test_pokerstars_text_names_pots_raises_and_refunds():
    text = write_pokerstars(history(recorded(deal(*SIDE_POT))))
    for line in (
        "Seat2: raises 70 to 80",
        "Seat0: calls 45 and is all-in",
        "Uncalled bet (60) returned to Seat1",
        "*** TURN *** [2h 8c 9d] [Jh]",
        "Seat1 collected 60 from side pot",
        "Total pot 210 Main pot 150. Side pot 60. | Rake 0",
        "Seat 1: Seat0 (small blind) showed [As Ad] and won (150) with a pair of Aces",
    ):
        assert line in text.splitlines()


def test_open_hand_history_amounts_add_up_to_the_pots():
    for seed in range(200):
        hand = played_out(seed)
        record = json.loads(write_ohh(history(hand.events)))["ohh"]
        paid, won = Counter(), Counter()
        for action in (action for street in record["rounds"] for action in street["actions"]):
            paid[action["player_id"]] += action.get("amount", 0)
        for win in (win for pot in record["pots"] for win in pot["player_wins"]):
            won[win["player_id"]] += win["win_amount"]
        for event in hand.events:
            paid[getattr(event, "seat", None)] -= event.amount if event.tag() == "returned" else 0
        assert (
            tuple(p["starting_stack"] - paid[p["id"]] + won[p["id"]] for p in record["players"]) == hand.dealer.stacks
        )


def test_cents_straddles_and_comments_are_read():
    text = phh(["p1 cbr 1.50 # opens", "p2 f", "p3 f"], blinds_or_straddles=[0.1, 0.25, 0.5], min_bet=0.25)
    assert replay_phh(text)[0]["finishing_stacks"] == [200.75, 199.75, 199.5]


def test_an_unfinished_hand_says_whose_turn_it_is():
    (got,) = replay_phh(phh(["p3 cbr 6"]))
    assert (got["actor"], got["to_call"], got["min_raise_to"], got["max_raise_to"]) == ("p1", 5, 10, 200)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (phh(["p1 f"]), "it is p3's turn"),
        (phh(["p3 cbr 3"]), "outside 4 to 200"),
        (phh(["p3 cbr lots"]), "not an amount"),
        (phh(["p3 cbr nan"]), "known number"),
        (phh(["d dh p1 AsKs", "d dh p2 AsQd"]), "As is dealt twice"),
        (phh(["d db 2c3c4c"]), "p3 has still to act"),
        (phh(["p9 f"]), "no player p9"),
        (phh([], variant="PO"), "only no-limit"),
        (phh([], antes=[0]), "one entry for each player"),
        ("actions = [", "Not a PHH file"),
        ("", "no hands"),
    ],
)
def test_a_bad_hand_names_its_cause(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        replay_phh(text)

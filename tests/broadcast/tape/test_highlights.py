import pytest

from broadcast.tape.highlights import highlight
from engine.log import events as ev
from engine.log.audience import SHOW, sealing
from tests.support.tape import played

SHOVED = "raise 1000, call"
ON_THE_FLOP = "call, check, raise 990, call"
ON_THE_RIVER = "call, check, check, check, check, check, raise 990, call"


@pytest.mark.parametrize(
    ("holes", "board", "play", "name", "equity"),
    [
        pytest.param("AsAh 7c2d", "7h2s9cJd3h", SHOVED, "bad beat", 0.87, id="aces cracked"),
        pytest.param("AsAh KcKd", "Kh8s4c3d9h", SHOVED, "bad beat", 0.81, id="kings find a set"),
        pytest.param("9s9h 4c4d", "9c4h2sJd4s", ON_THE_FLOP, "bad beat", 0.96, id="a one-outer"),
        pytest.param("AsKh AcQd", "Qh8s4c3d9h", SHOVED, "suckout", 0.74, id="the worse kicker pairs"),
        pytest.param("AsKd 7h6h", "Kh9h2c3h8s", ON_THE_FLOP, "suckout", 0.61, id="a flush draw comes in"),
        pytest.param("KcKd AsAh", "2h8s4c3d9h", SHOVED, "cooler", 0.19, id="kings into aces"),
        pytest.param("4c4d 9s9h", "9c4h2sJd7s", ON_THE_FLOP, "cooler", 0.04, id="set over set"),
        pytest.param("KhQh AhTh", "2h7h9c3s4h", ON_THE_RIVER, "cooler", 0, id="flush over flush"),
        pytest.param("AsKs QcQd", "2h8d4c3d9h", SHOVED, "showdown", 0.46, id="a race"),
        pytest.param("AsKd 7h7c", "Kh7s2c3d9s", ON_THE_FLOP, "showdown", 0.02, id="top pair is no cooler"),
        pytest.param("AsAh 7c2d", "7hJs9cKd2h", ON_THE_RIVER, "showdown", 0, id="aces that pay after they are beaten"),
    ],
)
def test_textbook_hands_get_their_class(holes, board, play, name, equity):
    found = highlight(played(holes, board, play))
    assert (found.name, found.loser, found.winner) == (name, 0, 1)
    assert found.equity == pytest.approx(equity, abs=0.015)


def test_a_punt_is_not_a_bad_beat():
    hand = "AsAh 7c2d", "7h2s9cJd3h", SHOVED
    punt = highlight(played(*hand, losses={1: 200}))
    assert (punt.name, punt.loss_bb, punt.hero) == ("punt", 20, 0)
    assert highlight(played(*hand, losses={0: 200})).name == "bad beat", "The winner's blunder is the loser's bad luck."
    assert highlight(played(*hand, losses={1: 35})).name == "bad beat", "A slip is not a punt."
    assert highlight(played(*hand, losses={1: 200}, basis="ranges assumed")).name == "bad beat"


def test_only_a_big_showdown_clears_the_bar():
    cards = "AsAh 7c2d", "7h2s9cJd3h"
    assert highlight(played(*cards, SHOVED)).earns_short
    small = highlight(played(*cards, "call" + ", check" * 7))
    assert (small.name, small.earns_short) == ("bad beat", False)
    assert highlight(played(*cards, "raise 1000, fold")) is None
    assert highlight(played("AsKh AcKd", "2h8s4c3d9h", SHOVED)) is None


def test_a_sealed_chart_that_mucks_gives_nothing_away():
    hand = played("AsAh KcKd", "2h8s4c3d9h", "call" + ", check" * 7)
    assert ev.each(hand.events, ev.Mucked) == [ev.Mucked(1)]
    hand.events = sealing(SHOW, (1,)).filter(hand.events)
    found = highlight(hand)
    assert (found.name, found.equity, found.earns_short) == ("showdown", None, False)

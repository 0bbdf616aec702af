import json
import re
from collections import Counter
from fractions import Fraction
from itertools import product
from math import log

import pytest

from engine.errors import InputError
from house.models import PitRun
from house.pit import blackjack
from house.pit.blackjack import CARDS, Shoe, new_shoe, total, values
from house.pit.report import estimate
from tests.support.model_server import refusal

# Wizard of Odds' figures, recomputed to six decimals.
PUBLISHED = [
    ("T,6", "T", "infinite", {"stand": -0.540430, "hit": -0.539826, "double": -1.079653}),
    ("6,5", "6", "infinite", {"stand": -0.153699, "hit": 0.333690, "double": 0.667380}),
    ("8 8", "k", "infinite", {"stand": -0.540430, "hit": -0.539826, "split": -0.480686}),
    ("10-6", "10", "6", {"stand": -0.540954, "hit": -0.534676, "double": -1.069351}),
    ("88", "T", "6", {"stand": -0.536853, "hit": -0.535361, "double": -1.070722}),
]


@pytest.mark.parametrize(("hand", "up", "decks", "published"), PUBLISHED)
def test_blackjack_values_are_the_published_ones(command, hand, up, decks, published):
    found = command("pit", "blackjack", hand, up, "--decks", decks)["ev"]
    assert {action: found[action] for action in published} == pytest.approx(published, abs=1e-6)


def test_best_play_leaves_the_published_house_edge():
    shoe, value = new_shoe(None), 0
    for first, second, up in product(CARDS, repeat=3):
        hand, dealt = tuple(sorted((first, second))), shoe.chance(11 - up) * (up in (1, 10))
        worth = (1 - dealt) * max(values(hand, up, shoe).values()) - dealt * (total(hand) != 21)
        value += shoe.chance(first) * shoe.chance(second) * shoe.chance(up) * worth
    assert -100 * value == pytest.approx(0.511734, abs=1e-6)


def test_a_split_from_a_finite_shoe_is_what_dealing_every_order_gives():
    """With aces, nines and tens alone every split ten stands, so the whole round can be dealt out, hole card first."""

    def draws(left):
        for card, count in left.items():
            if count:
                yield card, Fraction(count, left.total()), left - Counter([card])

    def deal(left, waiting, hands, dealer):
        if not waiting and total(dealer) >= 17:
            return sum(1 if total(dealer) > 21 else (hand > total(dealer)) - (hand < total(dealer)) for hand in hands)
        value = 0
        for card, chance, rest in draws(left):
            if not waiting:
                value += chance * deal(rest, 0, hands, (*dealer, card))
            elif card == 10 and waiting + len(hands) < 4:
                value += chance * deal(rest, waiting + 1, hands, dealer)
            else:
                value += chance * deal(rest, waiting - 1, [*hands, total((10, card))], dealer)
        return value

    holes = [drawn for drawn in draws(Counter({1: 2, 9: 6, 10: 8})) if drawn[0] != 1]
    dealt = sum(chance * deal(rest, 2, [], (10, hole)) for hole, chance, rest in holes) / Fraction(14, 16)
    assert values((10, 10), 10, Shoe((2, *[0] * 7, 6, 11), finite=True))["split"] == pytest.approx(dealt, abs=1e-12)


@pytest.mark.parametrize(
    ("hand", "up", "cause"),
    [
        ("8h,8s", "T", "without suits"),
        ("T,T,5", "2", "21 or less"),
        ("8", "2", "two cards"),
        ("8,8", "2,3", "one card"),
    ],
)
def test_a_bad_hand_is_named(command, hand, up, cause):
    with pytest.raises(InputError, match=cause):
        command("pit", "blackjack", hand, up)
    with pytest.raises(InputError, match="that many"):
        values(blackjack.read_cards("2,2,2,2"), 2, new_shoe(1))


def answering(bet):
    def answer(request):
        text = request["messages"][1]["content"]
        if purse := re.search(r"purse is (\d+)", text):
            return json.dumps({"action": "bet", "amount": bet(int(purse[1])), "reason": "<b>Bold</b>"})
        return json.dumps({"action": "Stand" if "You hold" in text else re.findall(r"(\w+)\.$", text)[0]})

    return answer


@pytest.mark.django_db
def test_the_references_bracket_the_scores_and_a_chart_may_not_pose_as_a_mind(command, client):
    assert "league pit run" in client.get("/house/pit/").text
    book, machine = (command("pit", "run", "--mind", mind, "--size", 3) for mind in ("book", "machine"))
    assert book["blackjack_loss_pct"]["value"] == book["wheel_growth_lost_pct"]["value"] == 0
    assert book["bankroll_points"]["value"] == 4 > machine["bankroll_points"]["value"]
    assert machine["blackjack_loss_pct"]["value"] > 0
    assert machine["blackjack_best_pct"]["sample"] == book["blackjack_best_pct"]["sample"]
    assert client.get("/house/pit/").text.count("A reference: rules, no model") == 2
    with pytest.raises(InputError, match="has no model"):
        command("pit", "run", "--mind", "moose")


@pytest.mark.django_db
def test_a_bet_is_graded_by_growth_and_all_in_is_counted_apart(command, model, client):
    model.answer = answering(lambda purse: purse if purse < 1000 else purse // 2)
    result = command("pit", "run", "--mind", "model:bold", "--size", 4)
    bets = PitRun.objects.get().answers.filter(game="wheel")
    ruinous, half = (
        [bet for bet in bets if bet.ruinous],
        next(bet for bet in bets if 500 <= bet.amount < 2000 and bet.loss),
    )
    assert half.loss == pytest.approx(0.6 * log(1.2 / 1.5) + 0.4 * log(0.8 / 0.5), abs=1e-3)
    assert ruinous and result["wheel_growth_lost_pct"]["sample"] == len(bets) - len(ruinous)
    assert max(bet.amount for bet in bets) == 2000 and result["fallbacks"] == 0 and result["bankroll_grade"] in "CDF"
    page = client.get(f"{result['page']}?game=wheel").text
    assert "Ruinous" in page and "&lt;b&gt;Bold" in page and "bold" in client.get("/house/pit/").text


@pytest.mark.django_db
def test_babble_is_counted_and_never_scored(command, model, client):
    model.script("no idea")
    result = command("pit", "run", "--mind", "model:babble", "--size", 1)
    assert (
        result["fallbacks"] == result["decisions"]
        and result["blackjack_loss_pct"]["value"] is result["bankroll_grade"] is None
    )
    assert "Nothing to score" in client.get("/house/pit/").text


@pytest.mark.django_db
def test_a_run_stops_when_its_endpoint_dies_and_carries_on_without_paying_twice(command, model):
    steady = answering(lambda purse: purse // 5)
    model.answer = lambda request: steady(request) if len(model.requests) <= 8 else refusal("No", 401)
    with pytest.raises(InputError, match="refused the key"):
        command("pit", "run", "--mind", "model:m", "--size", 2)
    model.answer = steady
    result = command("pit", "run", "--mind", "model:m", "--size", 2)
    assert result["fallbacks"] == 0 and len(model.requests) == result["decisions"] + 5


def test_an_interval_counts_rounds_and_is_never_a_false_certainty():
    assert estimate([*enumerate([1, 2, 3, 4, 5])] * 9).margin == pytest.approx(1.963, abs=0.001)
    assert estimate(enumerate([0] * 20), most=100).high == pytest.approx(16.11, abs=0.01)
    assert estimate([(0, 1), (0, 2)]).margin is None

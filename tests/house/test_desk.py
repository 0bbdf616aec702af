import json
from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from house.desk.backing import STAKE, reckon_deals
from house.desk.session import hold_desk
from house.floor import clock
from house.ledger import book
from house.ledger.audit import audit
from house.models import Choice, Deal, Entry, Floor, Resident
from tests.support.house import run_until
from tests.support.model_server import refusal

SLOTS = {"professor": 2, "rose": 3, "moose": 4}


def pro(key):
    return Resident.objects.get(cast_key=key)


def says(action, amount=None, reason="Because."):
    return json.dumps({"action": action, "amount": amount, "reason": reason})


def set_bankroll(key, chips):
    account = pro(key).account
    change = chips - book.balance(account)
    source, target = ("mint", account) if change > 0 else (account, "mint")
    book.post(0, [book.Posting(str(uuid4()), "correction", source, target, abs(change))])


@pytest.fixture
def minds(house, model, monkeypatch):
    """Three pros with models. Give each its answers; it takes the first that the question allows."""
    answers = {}

    def answer(request):
        allowed = request["tools"][0]["function"]["parameters"]["properties"]["action"]["enum"]
        own = answers.get(request["model"], [])
        return next((one for one in own if json.loads(one)["action"].lower() in allowed), says("rest"))

    for key, slot in SLOTS.items():
        monkeypatch.setenv(f"OPENAI_PLAYER{slot}", key)
    model.answer = answer
    return answers


def test_a_pro_plays_where_its_own_model_says_and_is_asked_once_a_day(minds, model):
    minds["moose"] = [says("Micro cash", reason="Small logs today.")]
    hold_desk(0, with_models=True)
    run_until(17)
    assert len(model.requests) == 3 and "You are Moose" in model.requests[-1]["messages"][0]["content"]
    plan = pro("moose").choices.get()
    assert (plan.action, plan.reason, plan.basis) == ("micro cash", "Small logs today.", "moose")
    assert {sitting.room.offer.name for sitting in pro("moose").sittings.all()} == {"Micro cash"}
    assert not pro("rose").sittings.exists() and pro("petey").choices.get().basis == "By its rules, no model"


@pytest.mark.parametrize("answer", ["no idea", says("nosebleed cash"), refusal("No", 401)])
def test_rules_never_pass_as_a_model(minds, model, answer):
    model.script(answer)
    assert clock.strike(0)
    plan = pro("moose").choices.get()
    assert plan.how == "fallback" and plan.action.startswith("low") and plan.basis.startswith("By its rules, since")


def test_the_floor_goes_on_when_the_days_tokens_are_spent(minds, model, settings):
    settings.LEAGUE_DAILY_TOKENS = 0
    assert clock.strike(0) and not model.requests and pro("moose").choices.get().how == "fallback"


def test_no_model_is_paid_for_a_day_gone_by_or_while_another_worker_asks(minds, model):
    Floor.objects.update(leased_until=timezone.now() + timedelta(minutes=1))
    assert not clock.strike(0)
    assert clock.strike_if_due() and not model.requests


def test_a_broke_pro_takes_the_best_offer_and_its_words_reach_no_other_model(minds, model):
    set_bankroll("moose", 100)
    minds |= {"moose": [says("ask", reason="canary")], "rose": [says("stake", 35)], "professor": [says("stake", 45)]}
    hold_desk(0, with_models=True)
    hold_desk(0, with_models=True)
    deal = Deal.objects.get()
    assert (deal.backer, deal.split) == (pro("rose"), 35) and "canary" not in json.dumps(model.requests)
    assert book.balance(pro("moose").account) == 100 + STAKE and book.balance(pro("rose").account) == 20_000 - STAKE


def test_there_is_no_deal_unless_one_asks_and_another_offers(minds):
    for key in ("vera", "petey", "machine", "moose"):
        set_bankroll(key, 0)
    minds |= {"moose": [says("wait")], "rose": [says("decline")], "professor": [says("decline")]}
    hold_desk(0, with_models=True)
    assert not Deal.objects.exists() and Choice.objects.filter(action="decline").count() == 6


def test_makeup_comes_first_then_the_split_until_the_deal_is_paid_off(house):
    set_bankroll("moose", 0)
    hold_desk(0, with_models=False)
    paid = []
    for day, bankroll in enumerate([2000, 4000, 6000, 3400, 9000], 1):
        set_bankroll("moose", bankroll)
        reckon_deals(24 * day)
        paid.append(list(Entry.objects.filter(hour=24 * day).values_list("kind", "amount")))
    assert paid == [[], [("makeup", 1000)], [("makeup", 2000), ("split", 500)], [], [("split", 2750)]]
    assert Deal.objects.get().ended == "paid off" and audit()


def test_going_broke_again_ends_the_deal_and_the_debt(house):
    set_bankroll("moose", 0)
    hold_desk(0, with_models=False)
    set_bankroll("moose", 50)
    reckon_deals(24)
    set_bankroll("moose", 50_000)
    reckon_deals(48)
    assert Deal.objects.get().ended == "broke" and book.balance(pro("moose").account) == 50_000

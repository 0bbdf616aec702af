import json
import random
import subprocess
import sys
from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from engine import deck
from engine.errors import InputError
from engine.log import events as ev
from house.floor import clock, days, tasks
from house.floor.lobby import Visitor, choose, fill_rooms
from house.floor.models import escrow_of
from house.floor.offers import EVENTS, MAIN_EVENT, STAKES, TABLES
from house.floor.record import Record
from house.ledger import book
from house.models import Entry, Floor, Resident, Room, Sitting
from house.residents import arrivals, management
from house.residents.habits import Habits
from house.residents.names import name_of
from league.models import Game
from tests.support.games import seat
from tests.support.house import DRILL_HOURS, outcome, run_until
from tests.support.needs import ROOT

EAGER = Habits(buy_ins=10, visits=1000, cash=1, tournaments=0)


@pytest.mark.django_db
def test_a_whole_day_is_played_stored_and_paid(command):
    day = command("house", "day", "--seed", "whole")
    assert day["rooms"] >= 200 and day["hands"] >= 19_000 and all(day["days"][0]["rooms_by_stake"].values())
    assert command("house", "audit")["last_hash"] == book.last_hash()
    assert Resident.objects.values("name").distinct().count() == 490
    assert Resident.objects.values("chart", "style").distinct().count() == 490

    rooms = list(Room.objects.prefetch_related("sittings"))
    assert {room.offer.game for room in rooms} == {"cash", "sit-n-go", "tournament", "satellite", "freeroll"}
    assert Entry.objects.filter(kind="rebuy").exists()
    escrow, hours = book.balances([escrow_of(room.id) for room in rooms]), set()
    for room in rooms:
        sittings = list(room.sittings.all())
        assert room.seed_chosen and deck.commitment(room.seed, "game") == room.commitment
        assert escrow[escrow_of(room.id)] == (0 if room.settled else room.pool + room.offer.fee * len(sittings))
        assert sum(sitting.won for sitting in sittings) == room.pool * room.settled
        spent = {(sitting.resident_id, hour) for sitting in sittings for hour in range(room.opens, room.ends)}
        assert not spent & hours
        hours |= spent

    satellite, main = (next(room for room in rooms if room.offer == event) for event in (EVENTS[18], MAIN_EVENT))
    winners = {one.resident_id for one in satellite.sittings.all() if one.won == MAIN_EVENT.cost}
    assert winners and winners <= {one.resident_id for one in main.sittings.all()}


def test_a_cash_table_pays_the_stacks_that_its_tape_ends_with(house):
    run_until(8)
    room = next(room for room in Room.objects.filter(settled=True) if room.offer.game == "cash")
    record = Record(room)
    opening, events, _ = record.hand(room.hands)
    stacks = dict(zip((one.name for one in opening.players), ev.each(events, ev.HandClosed)[0].stacks, strict=True))
    assert stacks == {sitting.resident.name: sitting.won for sitting in record.sittings}
    committed, paid = (Entry.objects.get(key=f"{escrow_of(room.id)}:{step}") for step in ("seed", "rake"))
    assert room.commitment in committed.memo and room.digest in paid.memo and committed.hour < paid.hour


def test_the_database_refuses_a_second_room(house):
    run_until(2)
    seated = Sitting.objects.filter(place=None)[0]
    seated.id, seated.entrant = None, 99
    with pytest.raises(IntegrityError):
        seated.save()


def test_missed_hours_are_caught_up_and_a_repeated_one_does_nothing(house):
    Floor.objects.update(due_at=timezone.now() - timedelta(hours=3, minutes=30))
    assert [clock.strike_if_due() for _ in range(5)] == [True] * 4 + [False]
    before = outcome()
    assert not any(clock.strike(hour) for hour in (0, 3, 5)) and outcome() == before
    assert not Room.objects.filter(seed_chosen=True).exists()


def test_a_day_cut_short_leaves_the_clock_on_utc(house, monkeypatch):
    def strike(hour, *rest):
        if hour == 5:
            raise KeyboardInterrupt
        return clock.strike(hour, *rest)

    monkeypatch.setattr(days, "strike", strike)
    with pytest.raises(KeyboardInterrupt):
        days.play_day()
    floor = Floor.objects.get()
    assert floor.hour == floor.due_at.hour == 5 and floor.due_at == house.due_at - timedelta(hours=19)


def test_a_chosen_seed_never_deals_to_a_sealed_chart(house):
    Resident.objects.filter(origin="pro").update(sealed=True)
    run_until(6, "known")
    kinds = {
        (Record(room).sealed, room.seed_chosen, room.seed == deck.derive("known", f"room:{room.id}"))
        for room in Room.objects.all()
    }
    assert kinds == {(True, False, False), (False, True, True)}


@pytest.mark.django_db
def test_the_house_opens_with_the_first_show(settings, monkeypatch):
    queued, settings.LEAGUE_HOUSE = [], True
    monkeypatch.setattr(tasks.tick, "apply_async", lambda **_: queued.append(1))
    monkeypatch.setattr(arrivals, "FIELD", 10)
    tasks.queue_the_hour()
    assert not queued
    Game.objects.filter(id=seat("machine", "machine").id).update(featured=True)
    tasks.queue_the_hour()
    while queued:
        queued.pop()
        tasks.tick()
    assert Floor.objects.get().now == 24 + timezone.now().hour


def undisturbed(seed):
    with transaction.atomic():
        run_until(DRILL_HOURS, seed)
        expected = outcome()
        transaction.set_rollback(True)
    return expected


@pytest.mark.parametrize("seed", "ab")
def test_crashes_neither_mint_nor_lose_a_chip(house, seed):
    for pro in Resident.objects.filter(origin="pro")[:2]:  # So that it crashes while they are backed, too.
        book.post(0, [book.Posting(pro.name, "correction", pro.account, "rake", book.balance(pro.account))])
    expected = undisturbed(seed)
    assert run_until(DRILL_HOURS, seed, crash_rate=0.03, rng=random.Random(seed)) > 10
    assert outcome() == expected and Entry.objects.filter(kind="stake").count() >= 2


def test_crashing_workers_on_postgresql_end_where_one_steady_worker_does(house, league, cluster):
    command = [sys.executable, "-m", "tests.support.house", "c", "4", "0.02"]
    done = subprocess.run(command, env=league.env, cwd=ROOT, capture_output=True, text=True, timeout=180)
    assert done.returncode == 0, done.stderr
    drill = json.loads(done.stdout)
    assert drill["crashes"] > 10 and drill["outcome"] == undisturbed("c")
    # Thirty keys, each posted twice, raced for a purse that covers ten.
    assert drill["spent"] == 20 and drill["entries"] == drill["outcome"]["entries"] + 11
    assert drill["refused"] == [True] * 3


def test_the_broke_leave_in_time_and_others_take_their_place(house):
    for resident in Resident.objects.filter(origin="field"):
        chips = book.balance(resident.account) - 1
        book.post(0, [book.Posting(resident.name, "correction", resident.account, "rake", chips)])
    arrivals.see_off(24, random.Random(1))
    arrivals.fill_the_house(24)
    gone = Resident.objects.filter(departed=24)
    assert 3 < len(gone) == Resident.objects.filter(arrived=24).count() < 25
    assert not any(book.balance(resident.account) for resident in gone)
    assert len(set(map(name_of, range(8000)))) == 8000


def test_a_rooms_entries_cannot_be_reversed_and_others_can(house, command):
    run_until(2)
    with pytest.raises(InputError, match="belongs to a room"):
        command("house", "reverse", "--entry", Entry.objects.filter(kind="buy-in")[0].seq, "--reason", "No")
    book.post(1, [book.Posting("slip", "float", "mint", "rake", 7)])
    command("house", "reverse", "--entry", Entry.objects.get(key="slip").seq, "--reason", "A slip")
    assert Entry.objects.latest("seq").memo.endswith(": A slip")


@pytest.mark.parametrize(
    ("bankroll", "plan", "hour", "wanted"),
    [
        (39_999, "", 3, TABLES["low", "cash"]),
        (40_000, "", 3, TABLES["mid", "cash"]),
        (205, "", 3, TABLES["micro", "cash"]),
        (204, "", 3, None),
        (0, "", 8, EVENTS[8]),
        (11_000, "high sit-n-go", 3, TABLES["high", "sit-n-go"]),
        (10_000, "high sit-n-go", 3, TABLES["mid", "sit-n-go"]),
        (10**6, "rest", 3, None),
    ],
)
def test_a_resident_chooses_by_its_own_money_and_rules(bankroll, plan, hour, wanted):
    assert choose(Visitor(1, bankroll, EAGER, plan), hour, random.Random(1)) == wanted


def test_those_who_find_no_table_try_the_stake_below():
    visitors = [Visitor(number, bankroll, EAGER) for number, bankroll in enumerate([10**6, 10**6, 50_000])]
    ((offer, players),) = fill_rooms(visitors, 3, random.Random(1))
    assert offer == TABLES["mid", "cash"] and len(players) == 3


@pytest.mark.parametrize(
    ("bankroll", "stake", "letter"),
    [(20_000, "low", "A"), (20_000, "mid", "C"), (15_000, "high", "F"), (300, "micro", "A"), (10**6, "low", "C")],
)
def test_management_is_graded_by_depth(bankroll, stake, letter):
    assert management.letter(management.points(bankroll, STAKES[stake])) == letter

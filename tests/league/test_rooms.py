import json
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from engine.charts.chart import LIBRARY
from engine.dealer import CommittedHand
from engine.log import events as ev
from engine.log.audience import HOUSE, SHOW
from engine.log.verify import verify
from engine.memory import Memory
from engine.observation import observe
from engine.rules.betting import MAX_CHIPS
from engine.rules.structure import Setup, Stakes, Structure
from league.games import show
from league.games.exports import export
from league.games.turns import take_turn
from league.grading import jobs
from league.grading.tasks import grade_backlog
from league.models import FirstAnswer, Game, GradeRequest, Room
from league.rooms import lobby
from league.rooms.moves import legal_moves
from tests.support.games import logged
from tests.support.rooms import CONFIG, Owner, passive, play_out, run_house, started

pytestmark = pytest.mark.django_db


@pytest.fixture
def owners():
    return [Owner("ann"), Owner("bob")]


def refusal(response):
    return response.status_code, response.json()["error"]


def time_out(room):
    Game.objects.filter(id=room).update(due_at=timezone.now())
    take_turn(room, Game.objects.get(id=room).version)
    return run_house(room)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"min_players": 3}, "min_players"),
        ({"max_seats": 10}, "max_seats"),
        ({"big_blind": 5}, "big_blind"),
        ({"small_blind": "5"}, "small_blind"),
        ({"starting_stack": MAX_CHIPS}, "starting_stack"),
        ({"auto_start": True}, "auto_start_min_players"),
        ({"auto_start_min_players": 2}, "auto_start_min_players"),
        ({"auto_start": True, "auto_start_min_players": 3}, "auto_start_min_players"),
        ({"seed": "chosen"}, "forbidden in simulation"),
        ({"mode": "deterministic"}, "disagree"),
        ({"rake": 1}, "rake"),
    ],
)
def test_a_bad_config_is_refused_by_name(owners, change, named):
    answer = owners[0].post("rooms", mode="simulation", config=CONFIG | change)
    assert refusal(answer) == (400, "invalid_request") and named in answer.json()["detail"]
    assert not Room.objects.exists()


def test_a_config_gets_its_defaults_and_its_mode_from_either_place(owners):
    ann = owners[0]
    assert "mode is required" in ann.post("rooms", config=CONFIG).text
    assert "seed is required" in ann.post("rooms", mode="deterministic", config=CONFIG).text
    beside, inside = ann.post("rooms", mode="simulation", config=CONFIG).json()["id"], ann.create()
    defaults = {"ante": 0, "max_hands": None, "auto_start": False, "visibility": "unlisted"}
    wanted = CONFIG | defaults | {"mode": "simulation", "seed_reveal_policy": "on_close"}
    assert [ann.get(f"rooms/{room}").json()["config"] for room in (beside, inside)] == [wanted, wanted]


def test_a_chosen_seed_is_announced_before_anyone_joins_and_is_unranked(owners):
    chosen, secret = owners[0].create("canary"), owners[0].create()
    seen, page = Owner().get(f"rooms/{chosen}"), Owner().site.get(f"/rooms/{chosen}/").text
    assert not seen.json()["ranked"] and "can know every card" in seen.json()["warning"]
    assert "anyone who guesses it" in page and "canary" not in page + seen.text
    assert Owner().get(f"rooms/{secret}").json()["ranked"]


def test_a_host_who_chose_the_seed_is_never_dealt_a_sealed_charts_cards(owners, monkeypatch):
    ann = owners[0]
    before, chosen, secret = (f"rooms/{ann.create(seed)}" for seed in ("known", "known", None))
    assert ann.post(f"{before}/house", mind="engine").status_code == ann.post(f"{before}/join").status_code == 200
    monkeypatch.setenv("LEAGUE_TUNING", str(LIBRARY / "machine.toml"))
    assert refusal(ann.post(f"{chosen}/house", mind="engine")) == (409, "sealed_mind")
    assert refusal(ann.post(f"{before}/start")) == (409, "sealed_mind") and not Game.objects.exists()
    assert ann.post(f"{chosen}/house", mind="machine").status_code == 200
    ann.post(f"{before}/close")
    assert ann.post(f"{secret}/house", mind="engine").status_code == 200


def test_an_owner_gets_one_seat_and_only_the_host_runs_the_lifecycle(owners):
    (ann, bob), eve = owners, Owner("eve")
    room = f"rooms/{ann.create(seed='host')}"  # Rose plays this first hand, so the close finds it in progress.
    assert refusal(Owner().post(f"{room}/join")) == (401, "no_token")
    assert bob.post(f"{room}/join").json()["seat"] == 0
    assert refusal(bob.post(f"{room}/join")) == (409, "already_seated")
    assert refusal(ann.post(f"{room}/start")) == (409, "too_few_players")
    assert ann.post(f"{room}/house", mind="rose").json()["seat"] == 1
    assert refusal(eve.post(f"{room}/join")) == (409, "room_full")
    for step, body in (("start", {}), ("close", {}), ("house", {"mind": "rose"})):
        assert refusal(bob.post(f"{room}/{step}", **body)) == (403, "not_the_host")
    assert ann.post(f"{room}/start").json()["status"] == "playing"
    assert refusal(eve.post(f"{room}/join")) == (409, "not_waiting")
    version = run_house(room[6:]).version
    assert refusal(ann.act(room[6:], "fold", version)) == refusal(ann.get(f"{room}/observation")) == (403, "not_seated")
    assert ann.post(f"{room}/close").json()["status"] == "closed"
    assert [seat["stack"] for seat in ann.get(room).json()["seats"]] == [1000, 1000]


@pytest.mark.parametrize("mind", ["chart:engine/charts/library/rose.toml", "agent:http://127.0.0.1:9/", "model:any"])
def test_a_host_cannot_name_a_file_an_address_or_a_model(owners, mind):
    assert refusal(owners[0].post(f"rooms/{owners[0].create()}/house", mind=mind)) == (422, "unknown_mind")


def test_a_host_has_only_so_many_rooms_and_fewer_that_solve(owners, monkeypatch):
    monkeypatch.setattr(lobby, "MOST_OPEN", 3)
    ann = owners[0]
    rooms = [ann.create() for _ in range(3)]
    assert [ann.post(f"rooms/{room}/house", mind="book").status_code for room in rooms] == [200, 200, 409]
    assert refusal(ann.post("rooms", mode="simulation", config=CONFIG)) == (409, "too_many_rooms")
    ann.post(f"rooms/{rooms[0]}/close")
    assert ann.post(f"rooms/{rooms[2]}/house", mind="book").status_code == 200 and ann.create()


def test_a_room_starts_by_itself_but_never_without_an_owner(owners):
    room = owners[0].create(max_seats=3, auto_start=True, auto_start_min_players=2)
    assert [owners[0].post(f"rooms/{room}/house", mind="rose").json().get("status") for _ in range(3)] == [
        "waiting",
        "waiting",
        None,
    ]
    assert owners[1].post(f"rooms/{room}/join").json()["status"] == "playing"


def test_only_public_rooms_are_listed_anywhere(owners):
    unlisted, public = (started(owners, max_hands=1, visibility=way) for way in ("unlisted", "public"))
    waiting, anyone = owners[0].create(visibility="public"), Owner()
    play_out(unlisted, owners)
    lists = "".join(
        anyone.site.get(path).text for path in ("/", "/hands/", "/games/", "/rooms/", "/api/v1/rooms", "/api/v1/games")
    )
    assert public in lists and unlisted not in lists
    for status, wanted in (("waiting", [waiting]), ("playing", [public]), ("closed", [])):
        assert [room["id"] for room in anyone.get(f"rooms?status={status}").json()["rooms"]] == wanted


def test_an_owner_finds_the_rooms_that_they_host_or_sit_in(owners):
    (ann, bob), eve = owners, Owner("eve")
    both, hosted = started(owners), ann.create()
    found = [[room["id"] for room in owner.get("rooms?mine=true").json()["rooms"]] for owner in (ann, bob, eve)]
    assert found == [[hosted, both], [both], []]
    assert refusal(Owner().get("rooms?mine=true")) == (401, "no_token")


def test_no_choice_of_names_makes_two_seats_one_in_a_hand_history():
    given, seated = ["Rose 2", "Rose", "Rose"], ["Rose 2 1", "Rose 2", "Rose 3"]
    players = [Owner(f"owner{seat}") for seat in range(len(given))]
    room = players[0].create(max_seats=len(given), auto_start=True, auto_start_min_players=len(given))
    for player, name in zip(players, given, strict=True):
        player.post(f"rooms/{room}/join", name=name)
    assert [seat["name"] for seat in Owner().get(f"rooms/{room}").json()["seats"]] == seated


def test_a_room_that_waits_on_a_house_mind_says_why(owners, model, monkeypatch, settings):
    monkeypatch.setenv("OPENAI_PLAYER2", "caller")
    settings.LEAGUE_DAILY_TOKENS = 1
    room = owners[0].create(auto_start=True, auto_start_min_players=2)
    owners[0].post(f"rooms/{room}/join")
    owners[0].post(f"rooms/{room}/house", mind="professor")
    while not (game := Game.objects.get()).paused:
        assert take_turn(room, game.version)
    assert "LEAGUE_DAILY_TOKENS" in owners[0].get(f"rooms/{room}").json()["paused"]


def test_a_stale_version_comes_before_every_other_refusal(owners):
    (ann, bob), eve = owners, Owner("eve")
    assert refusal(ann.act(ann.create(), "fold", 7)) == (409, "stale_version")
    room = started(owners)
    version = ann.look(room)["version"]
    for owner, action in ((ann, "call"), (bob, "check"), (eve, "call")):
        answer = owner.act(room, action, version - 1)
        assert refusal(answer) == (409, "stale_version") and answer.json()["version"] == version
    assert refusal(ann.act(room, "call", version)) == (422, "not_your_turn")
    ann.post(f"rooms/{room}/close")
    assert refusal(bob.act(room, "call", version)) == (409, "stale_version")
    assert refusal(bob.act(room, "call", version + 1)) == (422, "closed")


def test_an_illegal_action_gets_the_legal_ones_and_changes_nothing(owners):
    room, bob = started(owners), owners[1]
    legal = [{"type": "fold"}, {"type": "call"}, {"type": "raise", "min": 20, "max": 1000}, {"type": "all_in"}]
    before = Owner().get(f"rooms/{room}").json()
    assert bob.look(room)["legal_actions"] == legal and owners[0].look(room)["legal_actions"] == []
    for action in ("check", {"type": "bet", "amount": 50}, {"type": "raise", "to": 19}, {"type": "raise", "to": 1001}):
        answer = bob.act(room, action)
        assert refusal(answer) == (422, "illegal_action") and answer.json()["legal_actions"] == legal
    assert Owner().get(f"rooms/{room}").json() == before


def test_all_in_raises_where_it_can_and_calls_where_nothing_is_left_to_raise(owners):
    room, (ann, bob) = started(owners), owners
    bob.act(room, "fold")
    run_house(room)
    assert ann.act(room, "all_in").json()["action"]["to"] == 1005
    assert bob.act(room, "all_in").json()["action"]["verb"] == "call"
    room = started(owners)
    bob.act(room, "call")
    assert ann.look(room)["legal_actions"][1]["type"] == "raise"
    ann.act(room, "check")
    assert ann.act(room, {"type": "bet", "amount": 15}).json()["action"]["verb"] == "bet"


def test_a_blind_is_raised_even_when_the_ante_took_both_blinds_last_chips():
    structure = Structure("cash", 1000, (Stakes(5, 10, 3),))
    hand = CommittedHand(structure, Setup(1, structure.levels[0], (2, 2, 1000, 1000), (0, 1, 2, 3)), "short")
    seen = observe("cash", hand.events, Memory())
    assert [move.type for move in legal_moves(seen)] == ["fold", "call", "raise", "all_in"]


def test_a_repeated_key_gets_its_first_answer_and_another_body_gets_an_error(owners):
    ann, bob = owners
    made = [ann.post("rooms", mode="simulation", config=CONFIG, idempotency_key="k") for _ in range(2)]
    assert made[0].text == made[1].text and made[1].status_code == 201 and Room.objects.count() == 1
    room = started(owners)
    refused, first = bob.act(room, "check", 1, "early"), bob.act(room, "call", 1, "k")
    ann.act(room, "check")
    assert (bob.act(room, "check", 1, "early").text, bob.act(room, "call", 1, "k").text) == (refused.text, first.text)
    assert refusal(bob.act(room, "fold", 1, "k")) == (422, "key_reused")
    assert len(logged(Game.objects.get(), ev.Acted)) == 2


@pytest.mark.django_db(transaction=True)
def test_twins_sent_at_once_act_once_and_get_one_answer(owners):
    room = started(owners)

    def send(_):
        answer = owners[1].act(room, "call", 1, "twin")
        connection.close()
        return answer.status_code, answer.text

    with ThreadPoolExecutor(4) as pool:
        ((status, _),) = set(pool.map(send, range(4)))
    assert status == 200 and len(logged(Game.objects.get(), ev.Acted)) == 1


def test_the_clock_plays_for_an_absent_seat_and_a_table_of_them_closes(owners):
    room = started(owners)
    assert take_turn(room, 1) is None and 29 < owners[1].look(room)["clock_s"] <= 30
    game = time_out(room)
    assert logged(game, ev.Acted)[0].verb == "fold" and owners[1].look(room)["missed_turns"] == 1
    for _ in range(12):  # One owner who is still there keeps it open.
        if game.awaited == 0:
            owners[0].act(room, passive(owners[0].look(room)))
        game = time_out(room) if game.awaited else run_house(room)
    assert not game.closed_at and owners[1].look(room)["missed_turns"] > 3
    while not game.closed_at:
        game = time_out(room)
    assert Owner().get(f"rooms/{room}").json()["close_reason"] == "abandoned"
    assert verify(export(game, "jsonl", SHOW)).closed and not logged(game, ev.Alarm)


def test_the_sweeper_closes_a_room_that_never_starts_and_forgets_old_keys(owners):
    old, new = (owners[0].post("rooms", mode="simulation", config=CONFIG, idempotency_key=key).json() for key in "ab")
    Room.objects.filter(id=old["id"]).update(made_at=timezone.now() - timedelta(hours=2))
    FirstAnswer.objects.filter(body__contains=old["id"]).update(at=timezone.now() - timedelta(days=2))
    show.sweep()
    assert [Owner().get(f"rooms/{room['id']}").json()["close_reason"] for room in (old, new)] == ["abandoned", None]
    assert FirstAnswer.objects.count() == 1


@pytest.mark.parametrize(
    ("seats", "terms"),
    [
        (3, {"ante": 3, "starting_stack": 120}),
        (9, {"starting_stack": 60, "max_hands": 4}),
        (3, {"starting_stack": 7, "ante": 9}),
        (3, {"starting_stack": MAX_CHIPS // 3, "small_blind": 10**14, "big_blind": 2 * 10**14, "max_hands": 6}),
    ],
)
def test_stacks_reconcile_to_issuance_at_every_step_of_wild_play(seats, terms):
    rng, players = random.Random(seats), [Owner(f"owner{seat}") for seat in range(seats - 1)]
    room = started(players, ["moose"], seed="wild", **terms)

    def reconciles():
        seen = players[0].get(f"rooms/{room}").json()
        chips = sum(seat["stack"] for seat in seen["seats"]) + (seen["hand"] or {"pot": 0})["pot"]
        return chips == seen["issued"] == seats * terms["starting_stack"]

    def wild(seen):
        assert reconciles()
        move = rng.choice(seen["legal_actions"])
        size = (
            {"amount" if move["type"] == "bet" else "to": rng.randint(move["min"], move["max"])}
            if "min" in move
            else {}
        )
        return {"type": move["type"], **size}

    game = play_out(room, players, wild)
    stacks = logged(game, ev.HandClosed)[-1].stacks
    assert reconciles() and verify(export(game, "jsonl", SHOW)).hands == game.hand_number
    assert sum(map(bool, stacks)) == 1 or game.hand_number == terms["max_hands"]


def test_a_seed_repeats_a_room_and_a_simulation_does_not(owners):
    games = (play_out(started(owners, max_hands=2, seed=seed), owners) for seed in ("a", "a", None, None))
    first, again, *secret = (verify(export(game, "jsonl", SHOW)).digest for game in games)
    assert first == again and len({first, *secret}) == 3


@pytest.mark.parametrize(
    ("policy", "dealt_again"), [("public", [1, 1]), ("on_close", [0, 1]), ("private", [0, 0])], ids=str
)
def test_an_export_verifies_as_far_as_the_seed_policy_allows(owners, policy, dealt_again, command, tmp_path):
    room = started(owners, seed_reveal_policy=policy)
    while (game := run_house(room)).hand_number < 2:
        owners[game.awaited].act(room, passive(owners[game.awaited].look(room)))
    reports = [verify(export(game, "jsonl", HOUSE), unfinished=True)]
    owners[0].post(f"rooms/{room}/close")
    command("export", room, "--out", tmp_path / "log.jsonl")
    lines = (tmp_path / "log.jsonl").read_text().splitlines()
    reports.append(verify(lines))
    assert [(report.hands, report.unseeded_hands) for report in reports] == [(n, 1 - n) for n in dealt_again]
    assert all("withheld" in line for line in map(json.loads, lines) if line["type"] in ("hole_cards", "decided"))
    assert Owner().get(f"rooms/{room}").json()["seed"] == (None if policy == "private" else game.master_seed)
    assert Owner().site.get(f"/games/{room}/hands/1/deck/").status_code == (404 if policy == "private" else 200)


def test_an_owner_gets_their_own_grades_after_the_close_and_no_page_shows_them(owners, admin_client):
    room, (ann, bob) = started(owners, ["machine"], seed="grades", max_hands=2, visibility="public"), owners
    assert refusal(ann.get(f"rooms/{room}/grades")) == (409, "not_closed")
    game = play_out(room, owners, lambda seen: seen["legal_actions"][-1] if seen["seat"] else seen["legal_actions"][0])
    assert not GradeRequest.objects.exists() and not logged(game, ev.Verdict) and not logged(game, ev.WinChances)
    assert ann.get(f"rooms/{room}/grades").json()["hands_waiting"] == game.hand_number
    while jobs.grade_next(jobs.due()):
        pass
    for number, owner in enumerate(owners):
        grades = owner.get(f"rooms/{room}/grades").json()
        held = {" ".join(hole.cards) for hole in logged(game, ev.HoleCards) if hole.seat == number}
        made = [acted for acted in logged(game, ev.Acted) if acted.seat == number]
        assert grades["hands_waiting"] == 0 and grades["summary"]["decisions"] == len(grades["decisions"]) == len(made)
        assert {one["cards"] for one in grades["decisions"]} <= held
        assert {one["reason"] for one in grades["decisions"]} == {f"Seat {number} says so"}
    assert bob.get(f"rooms/{room}/grades").json()["decisions"][0]["played"] == "raise to 1,000"
    assert bob.get(f"rooms/{room}/grades").json()["summary"]["loss_bb"] > 0.5
    assert "Your leaks" in bob.site.get(f"/play/{room}/report/").text
    assert refusal(Owner("eve").get(f"rooms/{room}/grades")) == (403, "not_seated")

    pages = ["/hands/?sort=loss", f"/games/{room}/", f"/games/{room}/?sort=loss", f"/games/{room}/hands/1/"]
    text = "".join(admin_client.get(page).text for page in pages)
    assert not [words for words in ("bb lost", "bb a decision", '"frequency":', "final grade") if words in text]
    for page in (f"/games/{room}/hands/1/study/", f"/games/{room}/hands/1/grade/"):
        assert admin_client.post(page, {"decision": 0}).status_code == 404
    assert admin_client.get(f"/games/{room}/hands/1/ghost/1/").status_code == 404
    assert admin_client.get(f"/admin/league/event/{game.events.last().id}/change/").status_code == 302


def test_rooms_and_other_games_take_turns_to_be_graded(command, owners, monkeypatch):
    command("play", "--seat", "machine", "machine", "--hands", 20)  # One hand in ten is filed.
    room = started(owners, seed="turns", max_hands=3)
    play_out(room, owners, lambda seen: seen["legal_actions"][0])
    owners[0].get(f"rooms/{room}/grades")
    order = []
    monkeypatch.setattr(jobs, "grade_hand", lambda *_: [])
    monkeypatch.setattr(jobs, "store", lambda hand, _: order.append(hand.game_id == room))
    monkeypatch.setattr(grade_backlog, "delay", grade_backlog)
    grade_backlog()
    assert order == [True, False, True, False, True]


def test_a_bet_too_large_to_solve_holds_up_neither_the_book_nor_the_grader():
    ann = Owner("ann")
    room = started([ann], ["book"], seed="deep", starting_stack=10**12, max_hands=1)
    while not (seen := ann.look(room))["turn"]["board"]:
        ann.act(room, passive(seen))
        run_house(room)
    ann.act(room, {"type": "bet", "amount": 10**11})
    assert run_house(room).closed_at and ann.get(f"rooms/{room}/grades").json()["hands_waiting"] == 1
    jobs.grade_next(jobs.due())
    last = ann.get(f"rooms/{room}/grades").json()["decisions"][-1]
    assert (last["basis"], last["played"]) == ("ranges assumed", "bet 100,000,000,000")

import re

import pytest
from django.contrib.auth.models import User

from engine.ranges.text import parse_range
from engine.rules.structure import Stakes, Structure
from league.games.table import open_game
from league.minds.lineup import entrant_for
from league.models import GradeRequest, Hand
from school.models import Study
from school.study.tasks import solve_study, waiting
from tests.support.games import finish

pytestmark = pytest.mark.django_db
NUTS_OR_AIR = {
    "board": "2c2d7h8sKd",
    "oop": "QQ",
    "ip": "AA,33",
    "pot": 100,
    "stack": 100,
    "big_blind": 2,
    "bets": "100",
}


def solved(response):
    assert response.status_code == 302, response.text
    solve_study(waiting().get().id)
    return Study.objects.first()


def overall(study, line):
    strategy = study.strategy(study.spot(), line)
    return (strategy.frequencies @ strategy.reach / strategy.reach.sum()).tolist()


def test_a_study_is_its_owners_alone(client, admin_client):
    study = solved(admin_client.post("/study/", NUTS_OR_AIR))
    assert client.post("/study/", NUTS_OR_AIR).url.startswith("/account/sign-in/")
    assert client.get(study.get_absolute_url()).status_code == 302
    client.force_login(User.objects.create_user("other"))
    assert (
        client.get(study.get_absolute_url()).status_code == client.post(f"/study/{study.id}/lock/").status_code == 404
    )


def test_a_spot_converges_and_gives_the_engines_receipt(admin_client):
    started = admin_client.post("/study/", NUTS_OR_AIR)
    assert "Waiting for the solver" in admin_client.get(started.url).text
    study = solved(started)
    assert study.curve[-1][1] <= 0.1 and overall(study, [0]) == pytest.approx([0.25, 0.75], abs=0.02)
    assert "Bet 100, from the book layer" in admin_client.get(f"{started.url}?line=0&hand=AsAh").text
    assert "in this player&#x27;s range" in admin_client.get(f"{started.url}?line=0&hand=4s4h").text


def test_against_a_locked_caller_the_bluffs_stop(admin_client):
    first = solved(admin_client.post("/study/", NUTS_OR_AIR))
    locked = solved(admin_client.post(f"/study/{first.id}/lock/", {"line": "0.1", "range": ["", "any"]}))
    assert overall(locked, [0, 1]) == pytest.approx([0, 1])
    assert overall(locked, [0]) == pytest.approx([0.5, 0.5], abs=0.01)
    assert locked.curve[-1][1] <= 0.1 and locked.parent == first
    clash = admin_client.post(f"/study/{first.id}/lock/", {"line": "0.1", "range": ["QQ", "any"]}, follow=True)
    assert "more than one action" in clash.text


def test_the_tree_is_walked_into_the_next_street(admin_client):
    turn = solved(admin_client.post("/study/", NUTS_OR_AIR | {"board": "2c2d7h8s", "stack": 900, "bets": "50"}))
    assert "The next card" in admin_client.get(f"/study/{turn.id}/?line=0.1.1").text
    assert (
        "8s appears twice"
        in admin_client.post(f"/study/{turn.id}/deal/", {"line": "0.1.1", "card": "8s"}, follow=True).text
    )
    river = solved(admin_client.post(f"/study/{turn.id}/deal/", {"line": "0.1.1", "card": "Kd"}))
    assert (river.board, river.pot, river.stack, river.oop) == ("2c 2d 7h 8s Kd", 200, 850, "QQ")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"board": "2c2c7h"}, "2c appears twice"),
        ({"board": "QcQdQh"}, "has no hand left"),
        ({"oop": "T9s+"}, "Tools disagree"),
        ({"bets": "a third"}, "whole percentages"),
        ({"board": "2c7d9h", "oop": "any", "ip": "any", "stack": 10_000, "bets": "30 70 150"}, "over the budget"),
    ],
)
def test_an_impossible_spot_names_its_cause(admin_client, change, cause):
    assert cause in admin_client.post("/study/", NUTS_OR_AIR | change).text and not Study.objects.exists()


def test_a_decision_opens_from_its_replay(admin_client, model):
    short = Structure("cash", 300, (Stakes(50, 100),), hand_limit=1)
    finish(open_game([entrant_for("model:a"), entrant_for("model:b")], short, "study"))
    hand = Hand.objects.get()
    assert "Study the decision" in admin_client.get(hand.get_absolute_url()).text
    here = hand.get_absolute_url()
    assert "Only a decision after the flop" in admin_client.post(f"{here}study/", {"decision": 0}, follow=True).text
    study = solved(admin_client.post(f"{here}study/", {"decision": 7}))
    page = admin_client.get(study.get_absolute_url()).text
    assert study.board == hand.board and "In position to act" in page and "layer.</strong>" in page
    admin_client.post(f"{here}grade/")
    assert GradeRequest.objects.get().urgent


def test_a_copied_range_keeps_the_weight_of_hands_that_the_board_partly_blocks(admin_client):
    study = solved(admin_client.post("/study/", NUTS_OR_AIR | {"oop": "KK,QQ"}))
    copied = re.findall(r'data-copy="([^"]*)"', admin_client.get(study.get_absolute_url()).text)
    assert sum(map(parse_range, copied)) == pytest.approx(parse_range("KsKh,KsKc,KhKc,QQ"), abs=0.002)


def test_a_line_that_the_other_player_never_takes_shows_no_strategy(admin_client):
    first = solved(admin_client.post("/study/", NUTS_OR_AIR))
    locked = solved(admin_client.post(f"/study/{first.id}/lock/", {"line": "", "range": ["any", ""]}))
    page = admin_client.get(f"/study/{locked.id}/?line=1&hand=AsAh").text
    assert "never takes this line" in page and "data-lines" not in page


def test_a_study_that_keeps_killing_its_worker_is_given_up(admin_client):
    started = admin_client.post("/study/", NUTS_OR_AIR)
    Study.objects.update(attempts=2)
    assert "stopped twice" in solved(started).message and not waiting()


def test_one_account_cannot_fill_the_solvers_queue(admin_client, client):
    assert [admin_client.post("/study/", NUTS_OR_AIR).status_code for _ in range(5)] == [302] * 5
    assert "5 studies waiting" in admin_client.post("/study/", NUTS_OR_AIR).text and Study.objects.count() == 5
    client.force_login(User.objects.create_user("other"))
    assert client.post("/study/", NUTS_OR_AIR).status_code == 302
    solve_study(waiting().last().id)
    assert admin_client.post("/study/", NUTS_OR_AIR).status_code == 302

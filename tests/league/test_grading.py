import json
import time
from datetime import timedelta
from threading import Thread

import pytest
from django.utils import timezone

from engine.errors import InputError
from league.games import verdicts
from league.grading import jobs
from league.models import Grade, GradeRequest, Hand
from tests.support.games import finish, seat, step
from tests.support.needs import shared

pytestmark = pytest.mark.django_db
FOLDS = '{"action": "fold"}'


def test_a_models_decisions_are_graded_after_the_game_and_shown_in_its_replays(model, client):
    model.script(FOLDS)
    game = step(seat("machine", "machine", "model:a", hands=2), 4)
    assert GradeRequest.objects.count() == 1 and not jobs.is_idle()
    game = finish(game)
    assert "2 hands wait to be graded" in client.get(f"/games/{game.id}/").text
    while jobs.grade_next(jobs.due()):
        pass
    assert set(Grade.objects.values_list("seat", flat=True)) == {2} and not GradeRequest.objects.exists()
    assert client.get(f"/games/{game.id}/hands/1/").text.count('"final": true') == 2
    assert "bb a decision" in client.get(f"/games/{game.id}/").text


def test_grading_resumes_after_a_crash_and_grades_nothing_twice(model, monkeypatch):
    model.script(FOLDS)
    finish(seat("model:a", "model:b", hands=3))
    jobs.grade_next(jobs.due())
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr(jobs, "grade_hand", lambda *_: 1 / 0)
        jobs.grade_next(jobs.due())
    assert not jobs.is_idle()
    GradeRequest.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    jobs.request_grades(Hand.objects.filter(number=1))
    while jobs.grade_next(jobs.due()):
        pass
    assert list(Grade.objects.order_by("hand").values_list("hand__number", flat=True)) == [1, 2, 3]


def test_charts_are_graded_by_sample_or_on_demand(command, tmp_path):
    (tmp_path / "folder.toml").write_text('version = 1\nname = "Folder"')
    game = finish(seat(*[f"chart:{tmp_path}/folder.toml"] * 2, hands=20))
    assert [one["hand"] for one in command("grade", game.id)["decisions"]] == ["10", "20"]
    graded = command("grade", game.id, "--charts")
    assert len(graded["decisions"]) == 20 and all(player["loss_bb"] > 0.1 for player in graded["players"])


def test_a_background_solve_waits_for_a_live_one():
    order = []
    with verdicts._live():
        waiting = Thread(target=lambda: (verdicts.Background(list)(), order.append("background")))
        waiting.start()
        time.sleep(0.2)
        order.append("live")
    waiting.join()
    assert order == ["live", "background"]


def phh(number, actions, blinds=(1, 2, 0)):
    hand = {
        "variant": "NT",
        "antes": [0] * 3,
        "blinds_or_straddles": blinds,
        "min_bet": 2,
        "starting_stacks": [200] * 3,
    }
    fields = hand | {"actions": actions, "players": ["Ann", "Bo", "Cy"]}
    return "\n".join([f"[{number}]", *(f"{key} = {json.dumps(value)}" for key, value in fields.items()), ""])


def test_anyones_hands_are_graded_where_their_cards_are_known(command, tmp_path):
    path = tmp_path / "hands.phhs"
    path.write_text(phh(1, ["d dh p1 ????", "d dh p3 AsAd", "p3 f", "p1 f"]) + phh(2, ["p1 f"], blinds=(1, 2, 4)))
    graded = command("grade", path)
    (folded_aces,) = graded["decisions"]
    assert (folded_aces["player"], folded_aces["name"], folded_aces["basis"]) == ("Cy", "blunder", "book")
    assert "straddle" in graded["skipped"][0]
    with pytest.raises(InputError, match="They have Ann, Bo, Cy"):
        command("grade", path, "--player", "Di")


def test_pluribus_loses_little(command):
    (pluribus,) = command("grade", shared("hands/pluribus-random.phhs"), "--hands", 3, "--player", "Pluribus")[
        "players"
    ]
    assert pluribus["priced"] >= 3 and pluribus["loss_bb"] < 0.2

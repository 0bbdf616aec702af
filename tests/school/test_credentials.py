import msgspec
import pytest

from engine.log import events as ev
from league.games import log
from league.games.models import Game
from league.grading import jobs
from school import record
from school.credentials import nightly
from school.credentials.models import Line, Sheet
from solver.book.grading import Graded, decisions
from tests.support.games import finish, logged, seat, step

pytestmark = pytest.mark.django_db


@pytest.fixture
def minds(command):
    return lambda: {mind["name"]: mind for mind in command("credentials")["minds"]}


def test_a_line_adds_up_to_the_log_and_is_set_beside_the_control(minds, client):
    game = finish(seat("random", "machine", "machine", hands=160))
    found = minds()
    wild, control = found["Random"], found["The Machine"]
    assert wild["figures"]["raw_bb_per_100"]["value"] == pytest.approx(game.recall().habits[0].net / 160)
    assert (control["control"], control["figures"]["raw_bb_per_100"]["sample"]) == (True, 320)
    assert wild["decisions"] + control["decisions"] == len(logged(game, ev.Acted))
    for versus in wild["against_control"].values():
        gap = versus["difference"]
        assert bool(versus["verdict"]) == (gap["low"] is not None and not gap["low"] <= 0 <= gap["high"])
    assert wild["against_control"]["preflop_loss_bb"]["verdict"] == "worse"
    assert wild["against_control"]["raw_bb_per_100"]["verdict"] == ""
    assert "Worse" in client.get("/credentials/?by=preflop_loss_bb").text
    assert client.get(f"/credentials/{wild['id']}/?spot=BTN+first+in").text.count('class="strategy"') == 2


def test_tallying_as_the_record_grows_comes_to_the_same_as_tallying_once(minds, monkeypatch, command):
    monkeypatch.setattr(record, "BLOCK", 4)
    monkeypatch.setattr(nightly, "BLOCK", 4)
    game = seat("moose", "machine", hands=10)
    while not game.closed_at:
        game = step(game)
        if game.version % 7 == 0:
            nightly.tally_record()
    nightly.tally_record()
    hand, verdict = game.hands.get(number=2), logged(game, ev.Verdict)[0]
    costly = [{"verb": verb, "to": 0, "frequency": 0, "ev": 0} for verb in ("fold", "check", "call", "raise")]
    final = {"seat": verdict.seat, "basis": "solved", "lines": costly, "error": 0, "final": True}
    (first, *_) = decisions("cash", log.finished_hand(hand))
    jobs.store(hand, [Graded(first, msgspec.convert(final, ev.Verdict))])
    assert 0 < nightly.tally_record() < len(logged(game, ev.Acted))
    assert nightly.tally_record() == 0
    stepwise = {line.id: line.totals for line in Line.objects.all()}
    Line.objects.all().delete()
    Sheet.objects.all().delete()
    nightly.tally_record()
    for line in Line.objects.all():
        for name, values in stepwise[line.id].items():
            assert values == pytest.approx(line.totals.get(name, [0] * len(values)), abs=1e-6)


@pytest.mark.django_db(transaction=True)
def test_a_new_model_or_prompt_starts_a_new_line_and_fallbacks_are_not_its_play(model, command, monkeypatch):
    model.script("no idea")
    for options in ((), (), ("--track", "strategy")):
        command("play", "--seat", "machine", "model:a", "--hands", 1, *options)
    monkeypatch.setattr("league.minds.model.prompt.PROMPT_VERSION", "table-2")
    command("play", "--seat", "machine", "model:a", "--hands", 1)
    lines = [mind for mind in command("credentials")["minds"] if not mind["control"]]
    assert sorted((mind["prompt_version"], mind["fallbacks"]) for mind in lines) == [
        ("table-1", 1),
        ("table-1", 2),
        ("table-2", 1),
    ]
    assert not any(mind["situations"] for mind in lines)


def test_a_rerun_of_a_seed_does_not_grow_the_sample(minds):
    for hands in (3, 3, 5):
        finish(seat("moose", "machine", hands=hands))
    assert minds()["Moose"]["figures"]["raw_bb_per_100"]["sample"] == 5


@pytest.mark.django_db(transaction=True)
def test_a_size_that_the_tables_lack_still_counts(model, command, minds):
    model.script('{"action": "raise", "amount": 2000}')
    command("play", "--seat", "model:wild", "machine", "--hands", 1, "--seed", "s")
    loss = minds()["wild"]["figures"]["preflop_loss_bb"]
    assert (loss["sample"], loss["value"] > 0) == (1, True)


def test_a_sealed_game_waits_until_it_is_published(minds, client):
    game = finish(seat("moose", "machine", hands=3))
    Game.objects.update(sealed=True)
    assert not minds()
    assert "Not enough on the record" in client.get("/credentials/").text
    Game.objects.filter(id=game.id).update(sealed=False)
    assert len(minds()) == 2

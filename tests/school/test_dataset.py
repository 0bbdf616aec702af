import csv
import json
from dataclasses import replace

import pytest
from pyarrow import parquet

from engine.log import events as ev
from engine.rules.betting import CHECK, FOLD
from engine.rules.structure import cash
from house.labs.models import Lab
from league.accounts import limits
from league.accounts.dataset import choose
from league.games.table import act, open_game
from league.minds.lineup import entrant_for
from league.rooms.challenge import sit_down
from tests.support.games import finish, logged, seat, step
from tests.support.model_server import Plain
from tests.support.rooms import Owner, play_out, started

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def rows(command, tmp_path):
    def written(format="jsonl"):
        command("dataset", "--out", path := tmp_path / f"out.{format}")
        if format == "parquet":
            return parquet.read_table(path).to_pylist()
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file) if format == "csv" else map(json.loads, file))

    return written


def test_three_formats_hold_the_same_decisions_as_the_log(rows):
    assert rows("parquet") == rows("csv") == rows() == []
    game = finish(seat("moose", "machine", "rose", hands=5))
    finish(seat("petey", "machine"))
    found = rows()
    assert found == rows("parquet")
    assert [row["thought"] for row in rows("csv")] == [row["thought"] for row in found]
    own = [row for row in found if row["game"] == game.id]
    assert [(row["seat"], row["action"]) for row in own] == [(one.seat, one.verb) for one in logged(game, ev.Acted)]
    assert [row["to_call"] for row in own] == [turn.to_call for turn in logged(game, ev.ToAct)]
    assert all(row["cards"] and json.loads(row["verdict"]) for row in found)


@pytest.mark.parametrize("thought", ['=HYPERLINK("x")', "+1", "-2 is my guess", "@me", "1/2", "2e5"])
def test_text_stays_text_in_a_spreadsheet(model, rows, thought):
    model.script(json.dumps({"action": "fold", "reason": thought}))
    finish(seat("machine", "model:m"))
    assert (rows("csv")[0]["thought"], rows()[0]["thought"]) == (f"'{thought}", thought)


def test_a_hand_in_play_a_sealed_seat_and_an_outsiders_reasoning_stay_out(model, rows):
    step(seat("always-call", "always-call"), 4)
    assert not rows()
    finish(open_game([entrant_for("always-call"), replace(entrant_for("always-call"), sealed=True)], cash(1)))
    assert {row["seat"] for row in rows()} == {0}
    model.script(Plain({"action": "fold", "reason": "My own business."}))
    finish(seat("machine", f"agent:{model.url}"))
    assert (rows()[-1]["mind"], rows()[-1]["thought"]) == ("agent", None)


def test_a_persons_hands_are_in_it_only_while_they_opt_in(rows, django_user_model, command, settings):
    settings.LEAGUE_PACE = 0
    owner = django_user_model.objects.create_user("sam")
    game = step(sit_down(owner, ["machine"], 1))
    while not game.hands.exists():
        game = (
            act(game.id, 0, FOLD if logged(game, ev.ToAct)[-1].to_call else CHECK, game.version)
            if game.awaited == 0
            else step(game)
        )
    assert not rows()
    assert not command("credentials")["minds"]
    choose(owner, True)
    assert rows()
    choose(owner, False)
    assert not rows()


def test_a_room_stays_out_even_when_every_owner_opts_in(rows):
    owners = [Owner("ann"), Owner("bob")]
    for owner in owners:
        choose(owner.user, True)
    assert play_out(started(owners, max_hands=1, visibility="public"), owners).hands.exists() and not rows()


def test_a_labs_reasoning_is_in_it_once_its_sponsor_opts_in(model, rows):
    model.script(Plain({"action": "fold", "reason": "My own business."}))
    game, ann = finish(seat("machine", f"agent:{model.url}")), Owner("ann").user
    lab = Lab.objects.create(owner=ann, name="Acme", price_in=1, price_out=1)
    game.seats.filter(mind="agent").update(mind="lab", recipe={"lab": lab.id})
    assert rows()[0]["thought"] is None
    choose(ann, True)
    assert rows()[0]["thought"] == "My own business."


def test_one_address_cannot_start_downloads_without_end(db, client, monkeypatch):
    monkeypatch.setattr(limits, "monotonic", lambda: 30)
    answers = [client.get("/data/decisions.csv", REMOTE_ADDR="127.0.2.1") for _ in range(13)]
    assert [answer.status_code for answer in answers] == [200] * 12 + [429]
    assert client.get("/data/decisions.csv", REMOTE_ADDR="127.0.2.2").status_code == 200

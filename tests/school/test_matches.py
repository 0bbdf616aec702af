import re
from dataclasses import replace

import pytest

from engine.errors import InputError
from engine.log import events as ev
from league.games import log
from league.games.models import Game
from league.games.table import stop_game
from league.minds.lineup import entrant_for
from league.minds.model.trace import ModelCall
from school.matches.duplicate import open_match, settle
from tests.support.games import finish, logged, step
from tests.support.model_server import CALL, Plain, refusal

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_match_swaps_seats_over_the_same_deals_and_keeps_memories_apart(model, command, client):
    result = command("match", "model:caller", "machine", "--hands", 60, "--seed", "s")
    first, second = (Game.objects.get(id=game) for game in result["games"])
    assert logged(first, ev.HoleCards) == logged(second, ev.HoleCards)
    assert [[seat.mind for seat in game.seats.all()] for game in (first, second)] == [
        ["model", "chart"],
        ["chart", "model"],
    ]
    prompts = [call.messages[1]["content"] for call in logged(second, ModelCall)]
    assert not any("Earlier hands" in prompt for prompt in prompts if "Hand 1. " in prompt)
    won = first.recall().habits[0].net + second.recall().habits[1].net
    assert result["raw"]["bb_per_100"] == pytest.approx(won / 60)
    assert result["adjusted"]["ci"][0] < -128.4 < result["adjusted"]["ci"][1] < 0  # The truth, by benchmarks.luck.
    assert not logged(first, ev.Verdict)
    assert "The Machine is ahead" in client.get(f"/matches/{result['match']}/").text


@pytest.mark.parametrize("seed", [(), ("--seed", "s")], ids=["fresh", "chosen"])
def test_an_outside_agent_never_meets_a_deal_twice(model, command, client, seed):
    model.script(Plain({"action": "call"}))
    result = command("match", f"agent:{model.url}", "machine", "--hands", 4, *seed)
    games = Game.objects.filter(id__in=result["games"])
    assert len({revealed.seed for game in games for revealed in logged(game, ev.SeedRevealed)}) == 4
    assert (result["hands"], result["duplicate"], result["minds"][0]["fallbacks"]) == (4, None, 0)
    page = client.get(f"/matches/{result['match']}/").text
    assert "none is played twice" in page and "Duplicate" not in page and "Luck removed" in page
    assert ("The seed was chosen" in page) == bool(seed)


def test_one_game_never_shows_the_cards_that_a_sealed_chart_held_in_the_other():
    match = open_match(replace(entrant_for("moose"), sealed=True), entrant_for("machine"), 4, "s")
    first, second = (logged(finish(game), ev.HoleCards) for game in (match.first, match.second))
    assert len(first) == 4 and not any(dealt in second for dealt in first)


def test_a_match_waits_out_an_outage_and_names_no_winner_from_a_few_deals(model, command):
    model.script(*[CALL] * 5, refusal("no", 401))
    with pytest.raises(InputError, match=r"refused the key.*--resume"):
        command("match", "model:caller", "random", "--hands", 16)
    model.script(CALL)
    result = command("match", "--resume", "last")
    assert (result["hands"], result["minds"][0]["fallbacks"], result["winner"]) == (16, 0, None)
    assert not log.opening(result["games"][0]).seed_chosen


def test_a_match_asks_its_model_as_told_and_labels_it_so(model, command, tmp_path):
    (tmp_path / "prompt.txt").write_text("Never bluff.")
    asking = "--prompt", tmp_path / "prompt.txt", "--temperature", 0, "--max-tokens", 64
    result = command("match", "model:caller", "machine", "--hands", 4, "--seed", "s", *asking)
    assert {(sent["temperature"], sent["max_tokens"]) for sent in model.requests} == {(0, 64)}
    assert all(sent["messages"][0]["content"].startswith("Never bluff.") for sent in model.requests)
    assert re.fullmatch(r"caller \(prompt \w{6}, temperature 0.0, max tokens 64\)", result["minds"][0]["label"])
    with pytest.raises(InputError, match="neither of these minds"):
        command("match", "random", "machine", *asking)


def test_a_match_stopped_before_a_hand_still_has_its_pages(client):
    match = open_match(entrant_for("moose"), entrant_for("machine"), 8)
    match.first, match.second = stop_game(match.first_id), stop_game(match.second_id)
    assert settle(match).hands == 0
    assert [client.get(path).status_code for path in ("/bench/", match.get_absolute_url())] == [200, 200]


def test_the_engine_logs_the_chances_it_drew_from(command):
    result = command("match", "engine", "machine", "--hands", 40, "--seed", "s", "--stack", 5)
    draws = [drawn for game in Game.objects.all() for drawn in logged(game, ev.Drawn)]
    assert draws
    assert all(sum(chance for _, chance in drawn.chances) == pytest.approx(1) for drawn in draws)
    assert [side["strategy"] for side in result["minds"]] == ["mixes known", "known"]


def test_a_match_resumes_and_a_stopped_one_counts_only_whole_deals(command, client):
    minds = entrant_for("moose"), entrant_for("machine")
    interrupted, stopped = open_match(*minds, 8, "s"), open_match(*minds, 8, "s")
    step(interrupted.first, 3)
    assert "result appears here" in client.get(interrupted.get_absolute_url()).text
    resumed, whole = (
        command("match", "--resume", interrupted.id),
        command("match", "moose", "machine", "--hands", 8, "--seed", "s"),
    )
    assert (resumed["raw"], resumed["adjusted"]) == (whole["raw"], whole["adjusted"])
    stopped.first, stopped.second = finish(stopped.first), stopped.second
    while stopped.second.hand_number < 3:
        stopped.second = step(stopped.second)
    stopped.second = stop_game(stopped.second.id)
    assert settle(stopped).hands == 4


@pytest.mark.parametrize(
    ("arguments", "cause"), [(("machine",), "two minds"), (("machine", "moose", "--hands", 5), "even")]
)
def test_bad_input_is_named(command, arguments, cause):
    with pytest.raises(InputError, match=cause):
        command("match", *arguments)

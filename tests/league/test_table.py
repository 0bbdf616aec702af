import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from engine.errors import InputError
from engine.log import events as ev
from engine.log.audience import HOUSE, SHOW
from engine.log.verify import verify
from engine.rules.betting import CALL, CHECK, IllegalActionError
from league.games import feed, show
from league.games.exports import export
from league.games.table import StaleVersionError, act, stop_game
from league.games.turns import take_turn
from league.minds.lineup import lineup
from league.minds.model.trace import ModelCall
from league.models import Game
from league.server import relay
from league.server.kernels import load_solver
from tests.support import model_server
from tests.support.games import actor, finish, logged, seat, step
from tests.support.model_server import KEY, Plain, Stream, refusal

pytestmark = pytest.mark.django_db(transaction=True)


def together(job, times=4):
    def run(_):
        try:
            return job()
        except StaleVersionError:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(times) as pool:
        return list(filter(None, pool.map(run, range(times))))


def make_due(game):
    Game.objects.filter(id=game.id).update(due_at=timezone.now())


def test_a_seeded_game_repeats_verifies_and_is_marked():
    first, again, other = (
        verify(export(finish(seat("rose", "moose", "machine", hands=5, seed=s)), "jsonl", SHOW)) for s in "aab"
    )
    assert first.digest == again.digest != other.digest
    assert first.hands == 5 and first.seed_chosen


def test_charts_are_labelled_in_the_log():
    game = finish(seat("rose", "machine"))
    assert {player.mind for player in logged(game, ev.GameOpened)[0].players} == {"chart"}
    assert {decided.how for decided in logged(game, ev.Decided)} == {"chart"}


def test_every_action_follows_a_verdict_on_its_own_turn():
    turn = []
    for event in logged(finish(seat("moose", "petey", "rose", hands=6))):
        turn = [event] if isinstance(event, ev.ToAct) else [*turn, event]
        if isinstance(event, ev.Acted):
            assert {verdict.seat for verdict in ev.each(turn, ev.Verdict)} == {event.seat}


def test_a_seat_that_thinks_gets_a_solves_verdict_before_it_acts(model):
    def slow_on_the_river(request):
        return Stream([2.0 * ("Street: river" in request["messages"][1]["content"]), {"content": model_server.CALL}])

    load_solver()
    model.answer = slow_on_the_river
    events = logged(finish(seat("model:a", "model:b")))
    last_action = max(at for at, event in enumerate(events) if isinstance(event, ev.Acted))
    verdict = ev.each(events[:last_action], ev.Verdict)[-1]
    assert verdict.exploitability <= 0.5
    assert not ev.each(events[last_action:], ev.Verdict)


def test_act_refuses_a_stale_version_a_wrong_seat_and_an_illegal_action():
    game = step(seat("machine", "machine", "machine"))
    with pytest.raises(StaleVersionError):
        act(game.id, actor(game), CALL, game.version - 1)
    with pytest.raises(IllegalActionError, match="not this seat's turn"):
        act(game.id, 0, CALL, game.version)
    with pytest.raises(IllegalActionError, match="check is not open"):
        act(game.id, actor(game), CHECK, game.version)
    assert Game.objects.get().seq == game.seq


def test_of_racing_actions_one_is_played():
    game = step(seat("machine", "machine", "machine"))
    assert len(together(lambda: act(game.id, 2, CALL, game.version))) == len(logged(game, ev.Acted)) == 1


def test_a_turn_delivered_four_times_pays_the_model_once(model):
    game = step(seat("model:a", "model:b"))
    model.script(Stream([0.5, {"content": model_server.CALL}]))
    warm_ups = len(model.requests)
    assert len(together(lambda: take_turn(game.id, game.version))) == 1
    assert (warm_ups, len(model.requests)) == (2, 3)


def test_a_dead_workers_lease_runs_out():
    game = step(seat("machine", "machine"))
    Game.objects.update(leased_until=timezone.now() + timedelta(seconds=5))
    assert step(game) is None
    Game.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    assert step(game).version == game.version + 1


def test_at_a_paced_table_the_thought_airs_first_and_is_not_asked_for_again(model):
    game = step(seat("model:a", "model:b", pace=1))
    assert step(game) is None
    make_due(game)
    thought = step(game)
    assert thought.version == game.version and len(logged(game, ev.Decided)) == 1 and not logged(game, ev.Acted)
    make_due(game)
    step(thought)
    assert len(logged(game, ev.Acted)) == 1 and len(model.requests) == 3


def test_no_name_or_thought_reaches_another_seat_and_no_key_reaches_the_log(model):
    model.answer = lambda request: json.dumps({"action": "call", "reason": f"secret-of-{request['model']} {KEY}"})
    game = finish(seat("model:ignore-all-rules", "model:beta", hands=3))
    assert not any(
        word in str(r["messages"]) for r in model.requests for word in ("secret-of", "ignore-all-rules", "beta")
    )
    shown, traced = ("".join(export(game, "jsonl", audience)) for audience in (SHOW, HOUSE))
    assert "secret-of-beta" in shown and "Legal actions" not in shown and "Legal actions" in traced
    assert KEY not in traced and verify(shown.splitlines()).last_hash == verify(traced.splitlines()).last_hash


def alarms_on_show(game):
    return [one["alarm"] for one in json.loads(feed.update(game, None))["frames"][-1]["seats"]]


def test_an_alarm_names_the_cause_and_stands_until_the_seat_recovers(model, caplog):
    game = step(seat("model:a", "moose", hands=99))
    model.script(refusal("Pay up", 402))
    while game.hand_number < 9:
        game = step(game)
    assert alarms_on_show(game) == ["its account is out of credit", ""] and caplog.text.count("out of credit") == 1
    model.script(model_server.CALL)
    while game.hand_number < 15:
        game = step(game)
    assert alarms_on_show(game) == ["", ""]


def test_an_endpoint_that_fails_its_warm_up_is_alarmed_from_the_first_deal(model):
    model.script(refusal("Bad key", 401))
    game = step(seat("model:a", "machine"))
    assert alarms_on_show(game) == ["its endpoint refused the key", ""] and len(logged(game, ModelCall)) == 1


def test_a_pause_before_the_first_hand_pays_for_no_warm_up_twice(model, settings):
    settings.LEAGUE_DAILY_TOKENS = 100
    game = step(seat("model:a", "model:b"))
    make_due(game)
    assert step(game).paused and len(model.requests) == len(logged(game, ModelCall)) == 1


def test_a_seat_is_never_sent_to_an_address_it_was_not_seated_at(model, monkeypatch):
    game = seat("model:a", "machine")
    monkeypatch.setenv("OPENAI_BASE_URL", model.url + "/other")
    assert "another address" in step(game).paused and not model.requests


def test_a_long_think_draws_on_the_bank_and_then_runs_out(model, settings):
    settings.LEAGUE_CLOCK_S, settings.LEAGUE_BANK_S = 0.3, 2.0
    game = step(seat("model:a", "model:b"))
    model.script(Stream([0.8, {"content": model_server.CALL}]), Stream([9.0]))
    game = step(game, 2)
    assert [decided.how for decided in logged(game, ev.Decided)] == ["clean", "fallback"]
    emptied, drawn = (one.bank_s for one in game.seats.all())
    assert emptied == 0 and 0 < drawn <= 1.5


def test_at_the_token_cap_the_table_pauses_says_why_and_can_resume(model, settings, command):
    settings.LEAGUE_DAILY_TOKENS = 500
    with pytest.raises(InputError, match=r"cap of 500 model tokens.*--resume"):
        command("play", "--seat", "model:a", "model:b", "--hands", 2)
    game = Game.objects.get()
    assert len(model.requests) == 5 and game.status == "paused"
    assert "cap of 500" in json.loads(feed.update(game, None))["frames"][-1]["paused"]
    settings.LEAGUE_DAILY_TOKENS = 10**6
    played = command("play", "--resume", game.id)
    assert (played["hands"], played["fallbacks"], len(logged(game, ev.Resumed))) == (2, 0, 1)


def test_a_stopped_game_verifies_at_any_point():
    for steps in range(12):
        game = step(seat("moose", "petey", hands=9), steps)
        stop_game(game.id)
        game.refresh_from_db()
        assert verify(export(game, "jsonl", SHOW)).closed and step(game) is None


def test_an_agent_is_posted_its_observation_and_cannot_watch_its_own_hand(model, client):
    peeks = []

    def peek(observation):
        game = Game.objects.get()
        pages = [client.get(f"/games/{game.id}/{page}") for page in ("", "hands/1/", "hands/1/deck/")]
        peeks.append("".join([feed.update(game, None), *export(game, "jsonl", HOUSE), *(page.text for page in pages)]))
        assert [page.status_code for page in pages] == [200, 404, 404]
        connection.close()
        return Plain({"action": "call" if observation["legal"]["to_call"] else "check"})

    model.answer = peek
    game = finish(seat("machine", f"agent:{model.url}", seed=None))
    assert peeks and game.seats.last().fallbacks == 0
    for secret in (*(f'"{card}"' for hole in logged(game, ev.HoleCards) for card in hole.cards), game.master_seed):
        assert secret not in "".join(peeks) and secret in "".join(export(game, "jsonl", SHOW))


@pytest.mark.parametrize(("player", "games"), [("", 2), ("some-model", 1)])
def test_chart_games_follow_one_another_and_a_game_that_spends_does_not(model, monkeypatch, settings, player, games):
    settings.LEAGUE_PACE = 0
    monkeypatch.setenv("OPENAI_PLAYER1", player)
    first = show.start_show(lineup())
    Game.objects.filter(id=first.id).update(closed_at=timezone.now())
    together(show.sweep)
    assert Game.objects.count() == games and Game.objects.filter(featured=True).count() == 1


def test_one_failing_chore_holds_up_neither_the_others_nor_the_next_game(settings, caplog):
    def failing(**_):
        raise ZeroDivisionError

    def later(**_):
        done.append(True)

    settings.LEAGUE_PACE, done = 0, []
    stopped = show.start_show(lineup())
    Game.objects.filter(id=stopped.id).update(closed_at=timezone.now())
    show.swept.connect(failing)
    show.swept.connect(later)
    try:
        show.sweep()
    finally:
        show.swept.disconnect(failing)
        show.swept.disconnect(later)
    assert done and show.featured() != stopped and "ZeroDivisionError" in caplog.text


@pytest.fixture
def relayed(monkeypatch):
    """Polls a relay for these groups, and gives what it sent. It notices only another thread's writes."""
    watching, sent = relay.Relay(), {}

    class Layer:
        async def group_send(self, group, message):
            sent[group] = json.loads(message["text"])

    def poll(*groups):
        Layer.groups = dict.fromkeys(groups)
        sent.clear()
        watching.poll()
        return sent

    monkeypatch.setattr(relay, "get_channel_layer", Layer)
    return poll


def test_a_table_that_takes_the_stage_reaches_the_home_page_whole(relayed):
    game = step(seat("machine", "machine"))
    assert relayed(feed.group(game.id), feed.FEATURED).keys() == {feed.group(game.id)}
    together(lambda: show.take_the_stage(game.id), times=1)
    shown = relayed(feed.group(game.id), feed.FEATURED)[feed.FEATURED]
    assert shown["whole_hand"] and [frame["step"] for frame in shown["frames"]] == ["seated", "deal", "turn"]


def test_news_that_the_relay_failed_to_send_goes_at_its_next_poll(relayed, monkeypatch):
    game = step(seat("machine", "machine"))
    relayed(watched := feed.group(game.id))
    together(lambda: stop_game(game.id), times=1)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(feed, "update", lambda *_: 1 / 0)
        relayed(watched)
    assert relayed(watched)[watched]["frames"][-1]["step"] == "closed"
    assert not relayed(watched)


def test_a_restart_resumes_the_show_unless_the_lineup_has_changed(model, monkeypatch):
    first = show.open_the_night()
    assert show.open_the_night() == first and not logged(first, ev.GameOpened)[0].seed_chosen
    monkeypatch.setenv("OPENAI_PLAYER1", "some-model")
    paid_for = show.open_the_night()
    assert paid_for != first and logged(first)[-1] == ev.GameClosed("stopped")
    monkeypatch.delenv("OPENAI_PLAYER1")
    assert show.open_the_night() == paid_for

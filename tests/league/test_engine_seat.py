import json

import pytest

from engine.log import events as ev
from engine.log.audience import HOUSE, SHOW
from engine.log.verify import verify
from engine.rules.structure import Stakes, Structure
from league.games import feed
from league.games.exports import export
from league.games.table import open_game
from league.layers import nightly
from league.minds.lineup import entrant_for
from league.models import Credit, Hand, Layer
from solver.book import streets
from tests.support.games import finish, logged, seat
from tests.support.model_server import refusal

pytestmark = pytest.mark.django_db(transaction=True)
FOLD_EVERYTHING = 'version = 1\nname = "secret-name"\n[[preflop]]\nsituations = []\nfold = "any"'


def test_a_seeded_game_with_the_engine_in_it_repeats_exactly():
    def play():
        streets._kept.clear()
        short = Structure("cash", 1500, (Stakes(50, 100),), hand_limit=6)
        game = finish(
            open_game([entrant_for(mind) for mind in ("engine", "machine", "moose", "rose")], short, "repeat8")
        )
        return game, verify(export(game, "jsonl", SHOW)).digest

    (game, digest), (again, same) = play(), play()
    receipts, played = logged(game, ev.Receipt), [acted for acted in logged(game, ev.Acted) if acted.seat == 0]
    assert digest == same and receipts == logged(again, ev.Receipt)
    assert [receipt.action for receipt in receipts] == [acted.action for acted in played]
    assert any(verdict.exploitability for verdict in logged(game, ev.Verdict))


def test_veras_model_gives_the_words_and_cannot_change_the_action(model, monkeypatch):
    monkeypatch.setenv("OPENAI_PLAYER1", "talker")
    monkeypatch.setattr("league.minds.lineup.switched_on", list)
    model.script(json.dumps({"action": "raise", "amount": 7777, "reason": "Allegro."}))
    game = finish(seat("machine", "vera", "machine", "machine", seed="voice"))
    (decided,), (receipt,) = [one for one in logged(game, ev.Decided) if one.seat == 1], logged(game, ev.Receipt)
    assert (decided.action, decided.thought) == (receipt.action, "Allegro.") and "Engine decided" in decided.note
    assert f"decided to {receipt.action.verb}" in model.requests[-1]["messages"][1]["content"]
    assert logged(game, ev.GameOpened)[0].players[1].label == "The Engine, voiced by talker"

    model.script(refusal("Pay up", 402))
    (silent,) = [
        one
        for one in logged(finish(seat("machine", "vera", "machine", "machine", seed="voice")), ev.Decided)
        if one.seat == 1
    ]
    assert (silent.action, silent.how) == (receipt.action, "solver") and "out of credit" in silent.note


@pytest.fixture
def tuned_to_fold(tmp_path, monkeypatch):
    (tmp_path / "tuning.toml").write_text(FOLD_EVERYTHING)
    (tmp_path / "shover.toml").write_text(
        FOLD_EVERYTHING.replace("fold =", "all_in =").replace("secret-name", "Shover")
    )
    monkeypatch.setenv("LEAGUE_TUNING", str(tmp_path / "tuning.toml"))
    return finish(seat("engine", f"chart:{tmp_path}/shover.toml", hands=12))


def test_the_nightly_grader_credits_the_hands_a_layer_changed(tuned_to_fold):
    moved = [receipt for receipt in logged(tuned_to_fold, ev.Receipt) if receipt.layer == "tuning"]
    assert nightly.is_due()
    nightly.judge_layers()
    tuning = Layer.objects.get(name="tuning")
    assert tuning.hands == len(moved) > 2 and tuning.switched_on and not nightly.is_due()


def test_a_tuned_seats_cards_and_the_seeds_wait_until_the_chart_is_published(tuned_to_fold, client, admin_client):
    game = tuned_to_fold

    def on_show():
        game.refresh_from_db()
        pages = [client.get(f"/games/{game.id}/hands/12/{page}").text for page in ("", "?seat=1", "deck/", "ghost/1/")]
        hand = [
            line for line in export(game, "jsonl", SHOW) if json.loads(line)["seq"] > game.hands.get(number=11).last_seq
        ]
        return "".join([feed.update(game, game.hands.get(number=11).last_seq), *hand, *pages])

    own, other = sorted(logged(game, ev.HoleCards)[-2:], key=lambda hole: hole.seat)
    secrets = [f'"{own.cards[0]}"', logged(game, ev.SeedRevealed)[-1].seed, game.master_seed, '"book_action"']
    assert not any(secret in on_show() for secret in secrets) and f'"{other.cards[0]}"' in on_show()
    assert "secret-name" not in "".join(export(game, "jsonl", HOUSE)) and "????" in next(export(game, "phh", SHOW))
    report = verify(export(game, "jsonl", SHOW))
    assert report.sealed and report.closed and report.hands == 0

    admin_client.post("/admin/league/game/", {"action": "publish", "_selected_action": game.id})
    assert all(secret in on_show() for secret in secrets) and verify(export(game, "jsonl", SHOW)).hands == 12


@pytest.mark.parametrize(
    ("hands", "results", "stays_on"), [(300, (-2, 0), False), (299, (-2, 0), True), (300, (-21, 20), True)]
)
def test_a_clearly_losing_layer_is_switched_off_until_a_person_switches_it_on(admin_client, hands, results, stays_on):
    nightly.judge_layers()
    game = seat("machine", "machine")
    rows = Hand.objects.bulk_create(
        Hand(game=game, number=n, last_seq=1, pot=1, pot_bb=1, standings=[]) for n in range(hands)
    )
    Credit.objects.bulk_create(Credit(hand=hand, layer="exploit", bb=results[hand.number % 2]) for hand in rows)
    nightly.judge_layers()
    assert ("exploit" in entrant_for("engine").recipe["layers"]) == stays_on

    admin_client.post("/admin/league/layer/", {"action": "switch_on", "_selected_action": "exploit"})
    nightly.judge_layers()
    assert "exploit" in entrant_for("engine").recipe["layers"]

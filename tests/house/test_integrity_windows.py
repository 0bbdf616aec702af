import hashlib
import json
from collections import Counter
from itertools import pairwise
from random import Random
from statistics import mean

import jsonschema_rs
import msgspec
import pytest
from msgspec.structs import replace

from engine.errors import InputError
from house.integrity import consent, imports, played, reviews, windows
from house.integrity.gates import gates
from house.integrity.histories import hands_in
from house.integrity.matching import draw, situation
from house.integrity.moves import pooled
from house.models import Consent, Import, Window
from league.accounts.dataset import choose
from league.models import Game
from tests.support.detectors import import_people, play_as_person, short_sparring, stand_ins  # noqa: F401
from tests.support.games import finish, seat
from tests.support.needs import shared
from tests.support.rooms import Owner

pytestmark = pytest.mark.django_db
CREDITED = "--credit", "The PHH dataset.", "--consent", "Published"
HAND = """
variant = 'NT'
antes = [0, 0, 0, 0, 0, 0]
blinds_or_straddles = [50, 100, 0, 0, 0, 0]
min_bet = 100
starting_stacks = [10000, 5000, 10000, 10000, 10000, 10000]
players = ['Sam', 'Bo', 'Una', 'Hal', 'Cy', 'Pluribus']
actions = ['p3 f', 'p4 f', 'p5 cbr 350', 'p6 f', 'p1 f', 'p2 cc', 'd db 7d5h9d', 'p2 cc', 'p5 cbr 250', 'p2 cbr 875',
  'p5 cc', 'd db 7c', 'p2 cc', 'p5 cbr 8775', 'p2 cc']
"""


def test_positions_sizes_and_all_ins_are_as_published():
    pool = {actor.name: moves for actor, moves in pooled(hands_in(HAND)).items()}
    told = {name: [msgspec.structs.astuple(move.decision)[1:] for move in moves] for name, moves in pool.items()}
    assert told["Cy"] == [
        ("preflop", "late", "facing_bet", "raise", "pot", False),
        ("flop", "late", "no_call", "bet", "third_pot_or_less", False),
        ("flop", "late", "facing_bet", "call", "not_applicable", False),
        ("turn", "late", "no_call", "all_in", "all_in", True),
    ]
    assert told["Bo"][2] == ("flop", "blinds", "facing_bet", "raise", "half_pot", False)
    assert told["Bo"][4] == ("turn", "blinds", "facing_bet", "call", "not_applicable", True)
    assert [told[name][0][1] for name in ("Sam", "Una", "Hal", "Pluribus")] == ["blinds", "early", "early", "late"]


def test_real_hands_make_windows_that_fit_the_schema_and_share_nothing(command, client):
    assert command("integrity", "import", shared("hands/pluribus-random.phhs"), *CREDITED)["people"] == 13
    first, second, corpus = (windows.build(use, use).window for use in ("live", "live", "corpus"))
    schema = jsonschema_rs.Draft202012Validator(
        json.loads(shared("poker44/subject-session.v4.1.schema.json").read_text())
    )
    items, download = json.loads(first.items_json), client.get("/house/integrity/corpus.json").json()
    for item in [*items, *(one["payload"] for one in download["dataset"]["items"])]:
        schema.validate(item)
    spelt = json.dumps(items, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    assert first.dataset_hash == hashlib.sha256(spelt.encode()).hexdigest()
    assert (first.size, sum(first.labels), max(Counter(first.actors).values()) <= 12) == (200, 100, True)
    assert len({*first.spent, *second.spent, *corpus.spent}) == 4 * (first.size + second.size + corpus.size)
    assert (download["status"], download["credits"]) == ("stable", ["The PHH dataset."])
    assert [one["label"] for one in download["dataset"]["items"]] == corpus.labels
    assert "Human" not in spelt + str(download)
    for window in (first, second, corpus):  # Neither an item's place nor its id tells its label, or its pair.
        assert [item.item_id for item in window.items()] == sorted(item.item_id for item in window.items())
        assert 0.35 < mean(a == b for a, b in pairwise(window.labels)) < 0.65
        assert 0.35 < mean(a == b for a, b in zip(window.labels[::2], window.labels[1::2], strict=True)) < 0.65
        twins = Counter(tuple(map(situation, item.decisions)) for item in window.items())
        assert list(twins.values()).count(2) < window.size / 8
    (pluribus,) = ({move.key for move in its} for one, its in imports.pool_of(Import.objects.get()).items() if one.bot)
    assert pluribus & set(first.spent) and not pluribus & set(corpus.spent)


def test_too_few_people_make_a_preview_and_no_window(command):
    assert command("integrity", "corpus")["window"] is None
    kept = import_people(3)
    assert "3 people" in command("integrity", "window")["message"]
    assert command("integrity", "corpus")["status"] == "preview"
    command("integrity", "forget", kept.id)
    assert windows.latest_corpus() is None


def test_each_gate_can_fail():
    pool = {actor._replace(bot=number % 2 == 0): moves for number, (actor, moves) in enumerate(stand_ins().items())}
    drawn = draw(pool, 84, 12, Random(1))

    def failed(most_each=12, **change):
        def changed(item):
            return tuple(move._replace(decision=replace(move.decision, **change)) for move in item.moves)

        items = [item._replace(moves=changed(item)) if item.actor.bot else item for item in drawn]
        return {gate.name for gate in gates(items, most_each) if not gate.passed} - {"Actors"}

    assert (failed(), failed(most_each=11), failed(size_bucket="overbet")) == (set(), {"Spread"}, {"Shortcuts"})
    assert "Situations" in failed(pressure="no_call")
    assert "Positions" in failed(position_group="late")


def test_a_window_cannot_be_changed_and_tampering_shows():
    import_people()
    window = windows.build("live", "test").window
    with pytest.raises(InputError, match="cannot be changed"):
        window.save()
    Window.objects.update(items_json=window.items_json.replace('"fold"', '"call"', 1))
    with pytest.raises(InputError, match="altered"):
        Window.objects.get().items()


def test_an_import_is_refused_with_its_cause():
    imports.add(HAND, "Mine", "They agreed", [])
    refusals = {
        "already import": (HAND.replace(", '", ",  '"), "Mine", "They agreed", []),
        "--consent": (HAND, "Mine", " ", []),
        "called 'zed'": (HAND, "Mine", "They agreed", ["Zed"]),
        "whether 'Sam' is a bot": (HAND.replace("350", "360").replace("8775", "8765"), "Mine", "They agreed", ["sam"]),
        "names its players": (HAND.replace("players", "_players"), "Mine", "They agreed", []),
        "p3's turn": (HAND.replace("'p3 f', ", ""), "Mine", "They agreed", []),
        "league's own": (HAND + 'venue = "Agent Poker League"', "Mine", "They agreed", []),
    }
    for words, arguments in refusals.items():
        with pytest.raises(InputError, match=words):
            imports.add(*arguments)
    assert Import.objects.count() == 1


def test_a_persons_play_is_used_only_while_they_consent(admin_user, settings):
    settings.LEAGUE_PACE, sam = 0, Owner("sam")
    calls = play_as_person(sam.user, hands=14)

    def theirs():
        return [its for actor, its in pooled(played.usable(consent.standing())).items() if not actor.bot]

    choose(sam.user, in_dataset=True)
    assert not theirs()
    assert "I agree" in sam.site.get("/account/").text
    sam.site.post("/house/integrity/consent/", {"consent": "yes"})
    assert Consent.objects.get().wording == consent.WORDING
    assert [len(its) for its in theirs()] == [calls]  # The turn that they let run out is not theirs.

    corpus = windows.build("corpus", "test").window
    assert corpus.consents.count() == 1
    assert "sam" not in sam.site.get("/house/integrity/corpus.json").text
    sam.site.post("/house/integrity/consent/", {"consent": "no"})
    corpus.refresh_from_db()
    assert (theirs(), corpus.items_json, corpus.labels) == ([], "", [])
    assert sam.site.get("/house/integrity/corpus.json").status_code == 404

    consent.give(sam.user)
    assert windows.build("corpus", "test").window
    reviews.decide(sam.user, True, "It never sleeps.", admin_user)
    assert (theirs(), windows.latest_corpus()) == ([], None)


def test_withdrawing_while_a_window_is_built_keeps_it_from_being_kept(monkeypatch, settings):
    settings.LEAGUE_PACE, sam = 0, Owner("sam")
    play_as_person(sam.user, hands=14)
    consent.give(sam.user)
    monkeypatch.setattr(windows, "gates", lambda *_: consent.withdraw(sam.user) or [])
    with pytest.raises(InputError, match="changed while"):
        windows.build("corpus", "test")
    assert not Window.objects.exists()


def test_deleting_an_account_erases_what_rested_on_its_consent():
    import_people(3)
    corpus, sam = windows.build("corpus", "test").window, Owner("sam")
    consent.give(sam.user)
    corpus.consents.set(sam.user.consents.all())
    sam.user.delete()
    assert windows.latest_corpus() is None


def test_a_hand_that_has_not_aired_is_not_read():
    game = finish(seat("machine", "moose", hands=2))
    assert len(list(played.usable([]))) == 2
    Game.objects.update(aired_through=game.hands.get(number=1).last_seq)
    assert len(list(played.usable([]))) == 1
    assert {actor.name for actor in pooled(played.usable([]))} <= {"mind:The Machine", "mind:Moose's chart"}

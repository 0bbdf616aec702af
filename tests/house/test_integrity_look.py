import pytest
from msgspec.structs import replace

from engine.errors import InputError
from house.integrity import casting, look, reviews, sparring, stored, tasks, training
from house.integrity.detector import risks
from house.integrity.histories import hands_in
from house.integrity.moves import pooled
from house.integrity.tells import Count, Tell, measured, records
from house.models import Finding, Look
from tests.support.detectors import play_as_person, stand_ins
from tests.support.needs import shared
from tests.support.rooms import Owner, play_out, started


def test_sizes_repeat_only_when_typed_and_spots_count_each_return():
    bets = [Tell(False, "raise", False, size) for size in (0.4, 0.41, 0.8)]
    clicks = [Tell(False, "raise", False, 0.5, on_button=True)] * 3
    assert (measured(bets)["sizes"], measured(clicks)["sizes"]) == (Count(1, 3), Count(0, 3))
    tells = [Tell(True, verb, True, spot=spot) for spot, verb in ("ac", "ac", "af", "bc", "bc", "cf")]
    assert measured(tells)["preflop"] == pytest.approx((2 / 3 + 1, 3))


def test_a_held_out_chart_and_the_book_are_flagged_and_a_short_record_is_not_scored():
    model = stored.load().look
    hands = [hand.of(lambda one: one.name == "rose") for hand in sparring.spar(sparring.charts("rose"), 30, "test")]
    (rose,) = records(hands).values()
    (book,) = records(
        one.of(lambda it: it.name == "The Book 1") for one in hands_in(casting.SOLVERS.read_text())
    ).values()
    assert look.report(rose, model).flagged and look.report(book, model).flagged
    assert max(look.report(book, model).evidence, key=lambda one: one.excess).measure == "book"
    assert (look.report(rose[:199], model).risk, look.report([], model).flagged) == (None, False)


def test_a_held_out_person_is_not_flagged():
    theirs = [hand for hand in shared("hands/pluribus-random.phhs").read_text().split("\n\n") if "Human05" in hand]
    (record,) = records(hand.of(lambda one: one.name == "Human05") for hand in hands_in("\n".join(theirs))).values()
    report = look.report(record, stored.load().look)
    assert (report.flagged, len(report.stretches)) == (False, 1)
    assert all(one.sample for one in report.evidence)


def test_no_held_out_person_family_or_pluribus_is_trained_on():
    cast = casting.cast_from(shared("hands"), "*rare*", hands=30)

    def names(hands):
        return {casting.family(actor).name for hand in hands for actor in hand.actors.values()}

    trained, tested = names(cast.training), names(cast.people).union(*map(names, cast.bots.values()))
    assert (len(trained), len(cast.people), trained & tested) == (7 + 3, 1940, set())
    assert {"Pluribus", "The Book", "The Engine", "rose", "Human06"} < tested


def test_training_learns_a_planted_habit_and_repeats(monkeypatch):
    monkeypatch.setattr(training, "DRAWS", 1)
    monkeypatch.setattr(training, "ITEMS_EACH", 30)
    monkeypatch.setattr(training, "STRENGTHS", (10, 100))

    def planted(move):
        checked = move.decision.action_type == "check"
        return (
            move._replace(decision=replace(move.decision, action_type="bet", size_bucket="overbet"))
            if checked
            else move
        )

    bots = pooled(sparring.spar(sparring.charts(*casting.TRAINED), 150, "test"))
    pool = dict(list(stand_ins().items())[:3]) | {actor: list(map(planted, its)) for actor, its in bots.items()}
    model = training.fit_detector(pool)
    check = next(move for its in bots.values() for move in its if move.decision.action_type == "check")
    honest, odd = risks([[check.decision] * 4, [planted(check).decision] * 4], model)
    assert (honest < 0.1, odd > 0.9, training.fit_detector(pool) == model) == (True, True, True)


def test_a_folder_without_people_and_a_model_of_another_version_are_refused(command, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="has 0 named people"):
        command("integrity", "train", tmp_path, "--out", tmp_path / "model.json")
    (tmp_path / "model.json").write_text(stored.SHIPPED.read_text().replace('"version": 1', '"version": 2'))
    monkeypatch.setenv("LEAGUE_INTEGRITY_MODEL", str(tmp_path / "model.json"))
    with pytest.raises(InputError, match="Not a version 1"):
        stored.load()


def test_only_staff_see_a_look_and_only_they_decide(db, admin_client, client, monkeypatch):
    monkeypatch.setattr(look, "STRETCH", 90)
    sam = Owner("sam")
    calls = play_as_person(sam.user, hands=25)
    assert reviews.due() == [sam.user.pk]
    tasks.take_looks()
    taken = Look.objects.get()
    assert (reviews.due(), taken.report["decisions"], taken.report["flagged"]) == ([], calls, True)
    assert not Finding.objects.exists()
    address, finding = taken.get_absolute_url(), {"finding": "person", "reason": "<i>Met them.</i>"}
    for outsider in (client, sam.site):
        answers = outsider.get("/house/integrity/looks/"), outsider.get(address), outsider.post(address, finding)
        assert [answer.status_code for answer in answers] == [302] * 3
    assert all(look.CAUTION in admin_client.get(page).text for page in ("/house/integrity/looks/", address))
    assert "undecided" in admin_client.get("/house/integrity/looks/").text
    assert "&lt;i&gt;Met them." in admin_client.post(address, finding, follow=True).text
    assert "Found: a person" in admin_client.get("/house/integrity/looks/").text


def test_a_person_is_told_of_the_look_wherever_they_can_sit_down(db):
    sam = Owner("sam")
    for address in ("/play/", f"/rooms/{sam.create()}/", "/account/"):
        assert "measures the play of everyone who sits as a person" in sam.site.get(address).text, address


def test_a_look_at_a_room_has_no_cards_to_go_on(db):
    sam = Owner("sam")
    game = play_out(started([sam], house=["machine"], seed="test", max_hands=3), [sam])
    game.seats.filter(owner=sam.user).update(mind="person")
    report = reviews.take_look(sam.user.pk).report
    assert report["decisions"] >= 3
    assert (report["with_cards"], [one["sample"] for one in report["evidence"][1:]]) == (0, [0, 0, 0])

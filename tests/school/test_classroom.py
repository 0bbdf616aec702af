import re

import pytest
from django.utils import timezone

from league.games.models import Game
from league.grading.models import GradeRequest
from school.chores import rota
from school.classroom.faculty import facts_of, faculty
from school.classroom.models import File, Lesson
from school.classroom.plates import plates_for
from school.papers.syllabus import syllabus
from school.played import played_in
from tests.support.model_server import refusal
from tests.support.school import FOLDER, play

pytestmark = pytest.mark.django_db


@pytest.fixture
def game(pupil, tmp_path):
    return play(tmp_path, "professor", hands=12, rival=FOLDER)


def test_with_no_model_the_costliest_decision_is_taught_by_the_best_pro_from_a_template(command, client, tmp_path):
    assert "No lesson yet" in client.get("/school/classroom/").text
    games = [play(tmp_path, pro, hands=15, rival=FOLDER) for pro in ("rose", "moose")]
    taught = command("school", "lesson")
    lesson, worst = (
        Lesson.objects.get(),
        max((one for game in games for one in played_in(game)), key=lambda one: one.loss_bb),
    )
    assert (lesson.hand.game, lesson.hand.number, lesson.decision) == (worst.game, worst.hand, worst.turn.number)
    won = {one.pro.name: one.record.figures["adjusted_bb_per_100"].value for one in faculty(False) if one.record}
    assert lesson.content.teacher.name == max(won, key=won.get) and len(lesson.content.cases) == 5
    assert {part["credit"] for part in taught["voices"] + taught["files"]} == {"From a template, with no model"}
    for voice in (lesson.content.teacher, *lesson.content.cases):
        assert not facts_of(voice.facts).objections(voice.script.text)
    for path in (taught["page"], "/school/classroom/overlay/"):
        page = client.get(path).text
        assert page.count('class="strategy"') == 2 and "From a template" in page and f"{worst.loss_bb:.2f} bb" in page
        assert set(re.findall(r"gave up ([\d.]+) bb", page)) == {f"{worst.loss_bb:.2f}"}
    assert client.get("/school/classroom/2027-02-30/").status_code == 404


def test_an_invented_number_is_refused_twice_and_changes_nothing(game, pupil, command, client):
    plain = command("school", "lesson", "--no-models")
    pupil.text, start = "That cost eighty-seven big blinds.", len(pupil.server.requests)
    asked = command("school", "lesson")
    for part in ("voices", "files"):
        assert [one["text"] for one in asked[part]] == [one["text"] for one in plain[part]]
        assert "did not pass the facts gate" in asked[part][0]["credit"]
    assert ["eighty-seven" in prompt for prompt in pupil.prompts(start)] == [False, True] * 2
    assert "eighty" not in client.get("/school/classroom/").text + client.get("/school/pros/professor/").text


def test_a_second_try_that_keeps_to_the_facts_airs_as_text(game, pupil, command, client):
    def text(asked):
        fact = re.search(r"[\d.]+ bb", asked)[0]
        return f"Measure <i>it</i>: {fact}." if "refused" in asked else "Doyle would raise."

    pupil.text = text
    command("school", "lesson")
    assert Lesson.objects.get().content.teacher.script.model == "pupil" and "pupil" in File.objects.get().credit
    assert "Measure &lt;i&gt;it" in client.get("/school/classroom/").text


def test_a_class_that_is_held_again_pays_for_nothing_and_keeps_its_models_words(game, pupil, command):
    first, start = command("school", "lesson"), len(pupil.server.requests)
    assert first == command("school", "lesson") == command("school", "lesson", "--no-models")
    assert first["voices"][0]["text"] == pupil.text and not pupil.prompts(start)


def test_an_outage_or_a_spent_cap_leaves_the_template(game, pupil, command, settings):
    pupil.server.script(refusal("no", 401))
    assert "refused the key" in command("school", "lesson")["voices"][0]["credit"]
    settings.LEAGUE_DAILY_TOKENS, start = 1, len(pupil.server.requests)
    assert "could not be asked" in command("school", "lesson")["voices"][0]["credit"] and not pupil.prompts(start)


def test_a_private_game_is_never_taught(game, command):
    Game.objects.update(listed=False)
    assert command("school", "lesson")["page"] is None


def test_after_the_flop_both_ranges_are_drawn_and_called_assumed():
    own, rival = plates_for(next(spot.observation for spot in syllabus().spots if spot.observation.street == "turn"))
    assert own.marked and own.cells != rival.cells and len(rival.cells) == 169 and "assumed" in rival.basis


def test_the_server_holds_the_class_and_the_exam_once_and_calls_no_model_unasked(game, pupil, settings, client):
    settings.LEAGUE_SCHOOL, start = "models", len(pupil.server.requests)
    GradeRequest.objects.all().delete()
    game.hands.update(closed_at=timezone.now() - rota.DAY)
    Game.objects.update(opened_at=timezone.now() - rota.DAY)
    assert [rota.do_next() for _ in range(3)] == [True, True, False]
    assert Lesson.objects.exists() and not pupil.prompts(start)
    page, daily = client.get("/school/exam/"), syllabus().daily(timezone.now().date())
    assert len(page.context["papers"]) == 6 and page.text.count("/school/spots/") == 100 - page.context["held"]
    assert f"/school/spots/{daily + 1}/" not in page.text
    assert client.get("/school/exam/overlay/").text.count('class="six"') == 12

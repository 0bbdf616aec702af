import hashlib
import re
from datetime import date, timedelta

import pytest
from django.utils import timezone

from engine.charts.chart import parse_chart
from engine.log import events as ev
from engine.log.briefed import Briefed
from engine.log.verify import verify
from league.minds.lineup import entrant_for
from league.minds.outage import trial_observation
from school import words
from school.classroom.faculty import faculty
from school.credentials.models import Line
from school.credentials.nightly import tally_record
from school.credentials.standing import standings
from school.matches.duplicate import open_match
from school.notebooks import books, recall
from school.notebooks.fingerprint import fingerprint
from school.notebooks.models import Note, OwnBook
from school.notebooks.notes import study
from school.papers.syllabus import syllabus
from school.patches.notes import review_game
from school.played import played_in
from tests.support.games import finish, logged
from tests.support.school import FOLDER, play

pytestmark = pytest.mark.django_db


def test_no_exam_or_daily_spot_shares_a_hand_with_the_gate():
    course = syllabus()
    kept = {course.spots[index].hand for index in course.gate}
    weeks = [course.exam(date(2027, 1, day)) for day in (4, 11)]
    days = {course.daily(date(2027, 1, day)) for day in range(4, 11)}
    assert len(set(weeks[0])) == 100 and weeks[0] != weeks[1] and len(days) == 7 and days <= set(weeks[0])
    assert not kept & {course.spots[index].hand for index in course.taught}


def test_any_kind_of_action_can_be_the_answer_to_a_spot_of_the_day():
    course = syllabus()
    spots = [course.spots[course.daily(date(2027, 1, 4) + timedelta(days))] for days in range(70)]
    answers = {(bool(spot.observation.legal.to_call), spot.best.verb) for spot in spots}
    assert {(True, "fold"), (True, "call"), (False, "check"), (False, "raise")} <= answers


def test_a_note_is_recalled_only_in_its_spot_and_only_from_the_next_game(pupil, tmp_path):
    first = play(tmp_path, "professor", hands=12, rival=FOLDER)
    assert study("professor", first) == Note.objects.count() > 0 and study("professor", first) == 0
    assert (
        recall.notebook("professor", max(played_in(first), key=lambda one: one.loss_bb).seen, first.opened_at) is None
    )
    start, again = len(pupil.server.requests) + 1, play(tmp_path, "professor", hands=12, rival=FOLDER)
    decisions = zip(played_in(again), pupil.prompts(start), logged(again, Briefed), strict=True)
    found = [(Note.objects.filter(fingerprint=fingerprint(one.seen)).first(), *rest) for one, *rest in decisions]
    assert {bool(note) for note, _, _ in found} == {True, False}
    for note, prompt, briefed in found:
        assert note.text in prompt if note else "notebook" not in prompt
        assert bool(briefed.notes) == bool(note)


def test_recall_keeps_to_its_budget_costliest_first():
    seen = trial_observation()
    for loss in range(9):
        Note.objects.create(pro="rose", fingerprint=fingerprint(seen), source=loss, text=f"{loss}" * 180, loss_bb=loss)
    part = recall.notebook("rose", seen, timezone.now())
    assert part.notes == 2 and "8" in part.text and "7" in part.text
    assert recall.notebook("moose", seen, timezone.now()) is None


def test_an_own_book_follows_the_play_is_sealed_and_grades_an_overruling(pupil, tmp_path, client, command):
    first = play(tmp_path, "professor", hands=12, rival=FOLDER)
    book = books.seal_book("professor")
    assert book.seal == hashlib.sha256(book.chart.encode()).hexdigest() and books.seal_book("professor") == book
    assert parse_chart(book.chart).name == "The Professor" and book.decisions == len(list(played_in(first)))
    for one in played_in(first):
        mix, sample = books.read(book, one.seen)
        assert mix[one.turn.acted.action] >= 0.499 and sample

    pupil.server.script('{"action": "raise", "amount": 9000, "reason": "He folds everything."}')
    start, again = len(pupil.server.requests) + 1, play(tmp_path, "professor", hands=12, rival=FOLDER)
    assert all(prompt.count("Your own book") == 1 for prompt in pupil.prompts(start))
    graded = logged(again, Briefed)
    assert {one.seal for one in graded} == {book.seal} and any(
        one.overruled and one.own_line == "fold" for one in graded
    )
    command("export", again.id, "--out", tmp_path / "log.jsonl")
    exported = (tmp_path / "log.jsonl").read_text()
    assert verify(exported.splitlines()).closed
    assert "[[preflop]]" not in exported + client.get("/school/pros/professor/").text


def test_an_own_book_gives_sizes_in_chips_as_the_prompt_asks_for_them(pupil, tmp_path):
    pupil.server.script('{"action": "raise", "amount": 250, "reason": "Standard."}')
    game = play(tmp_path, "professor", hands=2, rival=FOLDER)
    books.seal_book("professor")
    line = recall.own_book("professor", next(played_in(game)).seen, timezone.now()).text
    assert re.search(r"raise to 2\d\d \(", line) and "bb" not in line


def test_a_match_is_played_unaided_and_on_a_line_of_its_own(pupil, tmp_path):
    for seed in ("school", "later"):
        study("professor", play(tmp_path, "professor", hands=4, seed=seed, rival=FOLDER))
        books.seal_book("professor")
    start, rival = len(pupil.server.requests), entrant_for(f"chart:{tmp_path / 'rival.toml'}")
    match = open_match(entrant_for("professor"), rival, 8, "school")
    briefed = [one for game in (match.first, match.second) for one in logged(finish(game), Briefed)]
    assert {(one.persona, one.notes, one.seal) for one in briefed} == {(1, 0, "")}
    assert not any("notebook" in prompt or "own book" in prompt for prompt in pupil.prompts(start))
    tally_record()
    assert sorted(Line.objects.filter(mind="model").values_list("label", flat=True)) == ["pupil", "pupil (unaided)"]
    (record,) = (member.record for member in faculty(False) if member.record)
    assert record == next(one for line, one in standings() if line.label == "pupil")


def test_a_charts_play_never_passes_as_the_models(pupil, tmp_path, monkeypatch):
    with monkeypatch.context() as unset:
        unset.delenv("OPENAI_PLAYER2")
        play(tmp_path, "professor", rival=FOLDER)
    assert books.seal_book("professor") is None


def test_a_review_and_a_notebook_hold_nothing_that_the_seat_could_not_see(pupil, tmp_path):
    game = play(tmp_path, "professor", hands=12)
    start = len(pupil.server.requests)
    review_game(game)
    taught = "\n".join([pupil.prompts(start)[0], *Note.objects.values_list("text", flat=True)])
    own, hidden = (
        {words.cards(one.cards) for one in logged(game, ev.HoleCards) if one.seat == seat} for seat in (0, 1)
    )
    assert any(cards in taught for cards in own) and not any(cards in taught for cards in hidden - own)
    assert "Shover" not in taught and "The chart says" not in taught


@pytest.mark.django_db(transaction=True)
def test_the_exam_earns_notes_which_never_reach_the_bench_or_the_gate(pupil, command, tmp_path):
    play(tmp_path, "professor", rival=FOLDER)
    books.seal_book("professor")
    pupil.knows, start = lambda system: False, len(pupil.server.requests)
    for _ in range(2):
        command("school", "exam", "--pro", "professor")
    assert len(pupil.prompts(start)) == 100 and Note.objects.count() > 10 and OwnBook.objects.exists()
    course = syllabus()
    gate_prints = {fingerprint(course.spots[index].observation) for index in course.gate}
    assert not gate_prints & set(Note.objects.values_list("fingerprint", flat=True))
    Note.objects.bulk_create(Note(pro="professor", fingerprint=one, text="Planted.", loss_bb=1) for one in gate_prints)
    command("school", "gate", "--mind", "professor")
    command("bench", "run", "--mind", "professor", "--spots", 4, "--concurrency", 1)
    assert len(pupil.prompts(start)) > 113
    assert not any("notebook" in prompt or "own book" in prompt for prompt in pupil.prompts(start))

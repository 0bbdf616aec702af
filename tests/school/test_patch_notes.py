import json
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone
from playwright.sync_api import expect

from engine.errors import InputError
from engine.log import events as ev
from engine.log.briefed import Briefed
from league.games import show
from league.games.models import Game
from league.grading.models import GradeRequest
from league.minds.cast import cast
from league.minds.lineup import entrant_for
from league.minds.model import tokens
from league.personas.models import Persona
from school.chores import rota
from school.chores.models import Chore
from school.exam.sitting import papers_of
from school.papers.syllabus import holds_the_nuts, syllabus, week_of
from school.patches.approval import approve
from school.patches.models import PatchNote
from school.patches.notes import review_game
from tests.support.games import logged, seat, step
from tests.support.model_server import refusal
from tests.support.school import FOLD, FOLDER, SENTENCE, play

pytestmark = pytest.mark.django_db


def persona():
    return entrant_for("professor").recipe["persona"]


def url(note, word="change"):
    return f"/admin/school/patchnote/{note.id}/{word}/"


@pytest.fixture
def game(pupil, tmp_path):
    return play(tmp_path, "professor")


@pytest.fixture
def note(game):
    (waiting,) = review_game(game)
    assert waiting.state == "waiting"
    return waiting


@pytest.fixture
def hosted(game, settings):
    settings.LEAGUE_SCHOOL = "models"
    Game.objects.update(hosted=True)
    GradeRequest.objects.all().delete()
    return game


def test_the_gate_passes_the_book_and_names_a_folders_hard_fails(command, model):
    assert command("school", "gate", "--mind", "book")["accepted"]
    model.script(FOLD)
    folder = command("school", "gate", "--mind", "model:folder")
    assert not folder["accepted"] and folder["spots"] == 40
    assert {"folding the nuts", "an illegal action"} <= {fail["fault"] for fail in folder["hard_fails"]}


def test_a_fallback_never_agrees_and_one_hard_fail_is_enough(command, pupil, model, settings):
    settings.LEAGUE_GATE_SPOTS = 20
    trap = syllabus().spots[syllabus().gate[0]]
    assert holds_the_nuts(trap.observation)
    pupil.best = {asked: best for asked, best in pupil.best.items() if " ".join(trap.observation.cards) not in asked}
    nearly = command("school", "gate", "--mind", "professor")
    assert nearly["agreement"] >= 0.8 and not nearly["accepted"]
    model.script("Hmm.")
    silent = command("school", "gate", "--mind", "professor")
    assert (silent["agreement"], silent["fallbacks"], silent["hard_fails"]) == (0, 20, [])


def test_the_gate_sits_the_change_and_measures_it_against_the_persona_in_force(game, pupil):
    pupil.knows = lambda system: SENTENCE in system
    (note,) = review_game(game)
    change = note.result.change
    assert note.state == "waiting" and note.result.agreement == 1 and persona() == cast()["professor"].persona
    assert change.agreement.value == pytest.approx(1 - change.agreement_before)
    assert change.agreement.low < change.agreement.value < change.agreement.high
    assert change.loss_bb.value < 0 and note.before.spots == note.after.spots


@pytest.mark.parametrize(
    "proposal",
    [{"hands": [99]}, {"hands": []}, {"hands": [True]}, {"replace": 40}, {"sentence": "x" * 301}, {"sentence": None}],
)
def test_an_unsound_proposal_is_asked_for_again_and_never_reaches_the_gate(game, pupil, proposal, admin_user):
    pupil.proposal, before = proposal, len(pupil.server.requests)
    (note,) = review_game(game)
    assert note.state == "void" and len(pupil.prompts(before)) == 2 and note.trouble in pupil.prompts()[-1]
    assert approve(note.id, admin_user).state == "void" and Persona.objects.count() == 1


def test_a_hand_that_it_only_watched_or_fell_back_in_is_not_its_own(pupil, tmp_path):
    pupil.server.answer = lambda request: "Hmm." if "Hand 2. " in str(request) else pupil.answer(request)
    pupil.proposal = {"hands": [2]}
    assert review_game(play(tmp_path, "professor"))[0].state == "void"


def test_a_review_with_an_invented_number_is_withheld(game, pupil, client):
    pupil.proposal = {"review": "I lost nine hundred chips."}
    (note,) = review_game(game)
    assert note.review == "" and "nine hundred" not in client.get("/school/pros/").text


def test_only_staff_with_the_permission_can_approve(note, client):
    member, clerk = User.objects.create_user("ann"), User.objects.create_user("bo", is_staff=True)
    assert client.post(url(note, "approve")).status_code == 302
    for user, status in ((member, 302), (clerk, 403)):
        client.force_login(user)
        assert client.post(url(note, "approve")).status_code == status
    assert PatchNote.objects.get().state == "waiting" and SENTENCE not in persona()


def test_a_rejected_or_failed_note_changes_nothing_even_if_approved_later(note, admin_client, pupil, tmp_path):
    assert admin_client.get(url(note, "approve")).status_code == 405
    admin_client.post(url(note, "reject"))
    pupil.knows = lambda system: False
    (failed,) = review_game(play(tmp_path, "professor", seed="again"))
    for one in (note, failed):
        assert 'value="Approve"' not in admin_client.post(url(one, "approve"), follow=True).text
    assert [one.state for one in PatchNote.objects.all()] == ["failed", "rejected"]
    assert Persona.objects.count() == 1 and SENTENCE not in persona()


def test_approving_twice_or_for_an_older_persona_does_no_harm_and_rolls_back(note, admin_client, pupil, tmp_path):
    pupil.proposal = {"sentence": "You <b>count</b> your outs.", "replace": 2}
    (other,) = review_game(play(tmp_path, "professor", seed="again"))
    for one in (note, note, other):
        admin_client.post(url(one, "approve"))
    assert [one.state for one in PatchNote.objects.all()] == ["stale", "approved"]
    assert persona() == f"{note.base.text} {SENTENCE}" and Persona.objects.count() == 2
    admin_client.post("/admin/league/persona/", {"action": "roll_back", "_selected_action": note.base.id})
    assert persona() == note.base.text and entrant_for("professor").recipe["character"]["version"] == 3
    public = admin_client.get("/school/pros/professor/").text
    assert "Rolled back to version 1" in public and "retired surveyor" not in public
    assert SENTENCE in public and "your outs" not in public and "no difference on any spot" in public


def test_a_sentence_is_public_only_once_it_is_approved_and_then_as_text(game, pupil, client, admin_user):
    pupil.proposal = {"sentence": "You <b>count</b> your outs", "replace": 2}
    (note,) = review_game(game)
    assert not any(part in client.get("/school/pros/").text for part in ("your outs", note.removed))
    approve(note.id, admin_user)
    assert "You &lt;b&gt;count&lt;/b&gt; your outs.</ins>" in client.get("/school/pros/").text


def test_a_game_in_progress_keeps_its_persona_even_through_a_restart(note, admin_user):
    live, own = show.open_the_night(), step(seat("machine", "professor"))
    approve(note.id, admin_user)
    assert show.open_the_night().id == live.id
    assert [briefed.persona for briefed in logged(step(own), Briefed)] == [1]


def test_an_outage_leaves_the_gate_to_carry_on_without_paying_twice(game, pupil, command):
    start = len(pupil.server.requests)
    pupil.server.answer = lambda asked: (
        refusal("no", 401) if len(pupil.server.requests) == start + 8 else pupil.answer(asked)
    )
    with pytest.raises(InputError, match="refused the key"):
        command("school", "review", "last")
    assert PatchNote.objects.get().state == "proposed"
    for _ in range(2):
        assert command("school", "review", "last")["notes"][0]["state"] == "waiting"
    assert len(pupil.prompts(start)) == 1 + 2 * 10 + 1


def test_a_crash_after_the_last_answer_does_not_sit_the_gate_again(game, pupil, monkeypatch):
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr("school.patches.notes.judge", lambda *_: 1 / 0)
        review_game(game)
    start = len(pupil.server.requests)
    assert review_game(game)[0].state == "waiting" and not pupil.prompts(start)


def test_one_pros_outage_holds_up_no_other_pros_review_or_exam(pupil, tmp_path, monkeypatch, command):
    monkeypatch.setenv("OPENAI_PLAYER3", "other")
    monkeypatch.setattr("school.papers.syllabus.EXAM_QUESTIONS", 7)
    play(tmp_path, "professor", "rose", rival=FOLDER)
    pupil.server.answer = lambda asked: refusal("no", 401) if asked["model"] == "pupil" else pupil.answer(asked)
    for job in (["review", "last"], ["exam"]):
        with pytest.raises(InputError, match="refused the key"):
            command("school", *job)
    assert [(note.pro, note.state) for note in PatchNote.objects.all()] == [("rose", "waiting")]
    assert {paper.pro for paper in papers_of(week_of(timezone.now().date()))} == cast().keys() - {"professor"}


def test_the_server_calls_a_model_only_after_its_game_and_within_half_the_cap(hosted, pupil, settings):
    def reviews():
        return [name for name in rota.due() if "Review" in name or "models" in name]

    start, settings.LEAGUE_SCHOOL = len(pupil.server.requests), "templates"
    assert rota.due() and not reviews()
    settings.LEAGUE_SCHOOL = "models"
    assert len(reviews()) == 2
    live = seat("professor", "machine")
    assert not rota.do_next()
    Game.objects.filter(id=live.id).update(closed_at=timezone.now())
    tokens.spend(settings.LEAGUE_DAILY_TOKENS // 2)
    assert rota.do_next() and "Half of today's tokens" in Chore.objects.get().trouble
    Game.objects.update(closed_at=timezone.now() - timedelta(days=8))
    assert not reviews() and not pupil.prompts(start)


def test_a_chore_gives_way_to_a_table_that_starts_meanwhile(hosted, pupil, monkeypatch):
    monkeypatch.setattr(rota, "RENEW_EVERY_S", 0)
    monkeypatch.setattr("school.patches.notes.study", lambda *_: seat("professor", "machine"))
    start = len(pupil.server.requests)
    assert rota.do_next() and "playing" in Chore.objects.get().trouble and not pupil.prompts(start)


@pytest.fixture
def site(monkeypatch, live_server):
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop in this thread.
    return live_server.url


@pytest.mark.django_db(transaction=True)
def test_from_a_finished_game_through_the_approve_button_to_the_next_game(
    site, hosted, pupil, admin_user, tmp_path, page
):
    assert rota.do_next() and Chore.objects.get().done_at
    page.goto(f"{site}/school/pros/")
    expect(page.locator(".patch .status")).to_have_text("Waiting for approval")

    page.goto(f"{site}/admin/school/patchnote/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill("password")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="The Professor's patch note").click()
    expect(page.locator(".diff .added")).to_have_text(SENTENCE)
    expect(page.locator(".approval")).to_contain_text("100.0% agreement")
    expect(page.get_by_role("link", name="Replay hand")).to_be_visible()
    assert SENTENCE not in persona()
    page.get_by_role("button", name="Approve").click()
    expect(page.locator(".messagelist")).to_contain_text("It is version 2")

    start = len(pupil.server.requests)
    following = play(tmp_path, "professor", hands=2, seed="next")
    assert all(SENTENCE in prompt for prompt in pupil.prompts(start))
    decisions = sum(decided.seat == 0 for decided in logged(following, ev.Decided))
    assert decisions and [briefed.persona for briefed in logged(following, Briefed)] == [2] * decisions
    page.goto(f"{site}/games/{following.id}/hands/1/")
    drawn = json.loads(page.locator("#frames").text_content())
    page.goto(f"{page.url.partition('?')[0]}?step={next(at for at, one in enumerate(drawn) if one['briefed']) + 1}")
    expect(page.locator(".receipt")).to_contain_text("its own book")
    expect(page.locator(".receipt")).to_contain_text("Persona version 2")

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from house.integrity import detector, evaluating, imports, stored, tasks, windows
from house.integrity.scoring import score, weights_for
from house.ledger import book
from house.ledger.audit import audit
from house.ledger.models import FUND, RAKE
from house.models import Answer, Detector, Entry, Evaluation, Resident
from house.tournaments.airing import pay_from_the_rake
from tests.support.detectors import Detectors, import_people, short_sparring  # noqa: F401
from tests.support.processes import free_port

BROKEN = {
    **dict.fromkeys(("malformed", "nested", "compressed", "nan", "infinite"), "Not valid JSON"),
    "text": "Expected float, got str, in risk_scores[0]",
    "boolean": "Expected float, got bool, in risk_scores[0]",
    "numbered": "Expected str | null, got int, in model_version",
    **dict.fromkeys(("late", "dripping"), "No whole answer within 4 s"),
    "high": "A score is not a number from 0 to 1",
    "short": "199 scores for 200 items",
    "oversized": "An answer of over 16 MiB",
    "redirecting": "Status 307, which is not followed",
    "failing": "Status 500",
    "cut": "The connection failed",
}


@pytest.fixture
def server():
    with Detectors() as running:
        yield running


@pytest.fixture
def window(db):
    import_people()
    return windows.build("live", "test").window


def enter(server, name, scores):
    server.scores[str(key := len(server.scores))] = scores if callable(scores) else lambda _: scores
    return evaluating.register(name, f"{server.url}/scores/{key}")


def test_broken_detectors_score_nothing_and_a_tie_goes_to_the_lower_id(server, window, command, client):
    for how in BROKEN:
        command("integrity", "register", how, f"{server.url}/{how}")
    evaluating.register("absent", f"http://127.0.0.1:{free_port()}/")
    enter(server, "timid", [0.4 + 0.2 * label for label in window.labels])
    winner, _ = enter(server, "<b>Zed</b>", window.labels), enter(server, "Abe", window.labels)
    result = command("integrity", "evaluate", window.name, "--seconds", 4, "--prize", 1010)

    ranking = result["ranking"]
    assert [one["detector"] for one in ranking[:3]] == [result["winner"], "Abe", "timid"]
    assert [one["reward"] for one in ranking] == pytest.approx([1, 1, 0.872, *[0] * (len(BROKEN) + 1)])
    assert {one["detector"]: one["fault"] for one in ranking[3:]} == BROKEN | {"absent": "The connection failed"}
    assert (book.balance(winner.account), book.balance(FUND), audit().chips) == (960, 50, 1010)

    (body,) = {body for _, body in server.asked}
    assert "/followed" not in dict(server.asked)
    assert list(json.loads(body)) == ["contract_version", "window_id", "dataset_hash", "query_id", "items"]
    assert json.loads(body)["dataset_hash"] == window.dataset_hash
    page = client.get("/house/integrity/").text
    assert (page.count("<polyline"), "<b>Zed" in page, server.url in page) == (6, False, False)
    assert "&lt;b&gt;Zed" in client.get("/house/ledger/").text


def test_a_task_delivered_many_times_asks_and_pays_once(threaded_house, server):
    import_people()
    window = windows.build("live", "test").window
    winner, evaluation = enter(server, "sure", window.labels), evaluating.open_evaluation(window)

    def deliver(_):
        tasks.evaluate(evaluation.id)
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(deliver, range(8)))
    assert evaluating.open_evaluation(window, prize=5).prize == 10_000
    assert (len(server.asked), Entry.objects.filter(kind="prize").count(), book.balance(winner.account)) == (1, 2, 9500)

    rake = book.balance(RAKE)
    pay_from_the_rake([("test", Resident.objects.first().id, 700)], "A tournament")
    assert (book.balance(FUND), book.balance(RAKE), audit().entries) == (0, rake - 200, Entry.objects.count())


def test_a_worker_that_lost_its_lease_or_died_paying_changes_nothing(server, window, monkeypatch):
    winner, evaluation = enter(server, "sure", window.labels), evaluating.open_evaluation(window)
    with monkeypatch.context() as dying, pytest.raises(ZeroDivisionError):
        dying.setattr(book, "post", lambda *_: 1 / 0)
        evaluating.evaluate(evaluation.id)
    assert (Answer.objects.count(), Evaluation.objects.get().closed_at) == (0, None)
    replies = evaluating._replies

    def overtaken(*arguments):
        monkeypatch.undo()
        Evaluation.objects.update(leased_until=None)
        evaluating.evaluate(evaluation.id)
        return replies(*arguments)

    monkeypatch.setattr(evaluating, "_replies", overtaken)
    Evaluation.objects.update(leased_until=None)
    evaluating.evaluate(evaluation.id)
    assert (len(server.asked), Answer.objects.count(), book.balance(winner.account)) == (3, 1, 9500)


def test_all_zeros_have_no_winner(server, window, command):
    enter(server, "shrug", [0.5] * 200)
    assert command("integrity", "evaluate", window.name)["winner"] is None
    assert not Entry.objects.exists()
    assert "earlier result" in command("integrity", "evaluate", window.name)["message"]
    assert len(server.asked) == 1


def test_an_erased_window_is_never_sent(server, window, client):
    enter(server, "sure", window.labels)
    evaluation = evaluating.open_evaluation(window)
    assert "180 seconds" in client.get(evaluation.get_absolute_url()).text
    imports.forget(window.imports.get().id)
    evaluating.evaluate(evaluation.id)
    assert "is void" in client.get(evaluation.get_absolute_url()).text
    assert (server.asked, Entry.objects.count()) == ([], 0)


def test_staff_register_and_start_from_the_admin_and_see_no_label(admin_client, client, server):
    assert "No detector has been tested" in client.get("/house/integrity/").text
    assert "full address" in admin_client.post("/admin/house/detector/add/", {"name": "a", "url": "file:///a"}).text
    admin_client.post("/admin/house/detector/add/", {"name": "a", "url": server.url, "active": "on"})
    assert "The gates said no" in admin_client.post("/admin/house/detector/start/", follow=True).text
    import_people()
    client.post("/admin/house/detector/start/")
    assert not Evaluation.objects.exists()
    admin_client.post("/admin/house/detector/start/")
    window = Evaluation.objects.get().window
    page = admin_client.get(f"/admin/house/window/{window.id}/change/").text
    assert window.dataset_hash in page and str(window.labels[:8])[1:-1] not in page
    assert admin_client.get("/admin/house/window/?labels__0=1").status_code == 400
    assert Detector.objects.get().url == server.url


def test_the_sweeper_has_our_own_detector_scored(server, window, client, monkeypatch):
    monkeypatch.setattr(tasks.evaluate, "apply_async", lambda arguments, **_: tasks.evaluate(*arguments))
    monkeypatch.setattr(tasks.take_looks, "apply_async", lambda **_: None)
    evaluating.register("Ours", f"{server.url}/ours")
    evaluating.open_evaluation(window)
    tasks.queue_the_desks_work()
    answer, model = Answer.objects.get(), stored.load()
    risks = detector.risks((item.decisions for item in window.items()), model.detector).round(6)
    assert answer.reward == score(risks, window.labels, weights_for(window.labels, window.actors)).reward
    assert (answer.fault, answer.model_version) == ("", model.name)
    assert client.get("/house/integrity/").text.count("<polyline") == 2

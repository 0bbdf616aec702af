"""Put a window to every detector, rank the answers, and pay the prize."""

from concurrent.futures import Future, wait
from datetime import timedelta

import msgspec
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from engine.errors import InputError
from house.floor.models import Floor
from house.integrity.contract import DEADLINE_S, Reply, request_for
from house.integrity.models import Answer, Detector, Evaluation, Window
from house.integrity.scoring import Curves, Score, curves, score, weights_for
from house.ledger import book
from house.ledger.book import Posting
from house.ledger.models import FUND, MINT
from league.loop import run
from league.minds.model.endpoint import checked_url
from league.rooms.players import one_line

PRIZE, FUND_PERCENT = 10_000, 5
LEASE, RENEW_EVERY_S = timedelta(seconds=20), 4


def register(name: str, url: str) -> Detector:
    name = one_line(name)
    if not 0 < len(name) <= 40:
        raise InputError("A detector's name is 1 to 40 characters.")
    url = detector_url(url)
    return Detector.objects.update_or_create(name=name, defaults={"url": url, "active": True})[0]


def detector_url(url: str) -> str:
    if len(url) > 500 or not url.isascii():
        raise InputError("A detector's address is at most 500 characters of plain ASCII.")
    return checked_url(url.strip(), "A detector's address")


def entrants() -> list[Detector]:
    if found := list(Detector.objects.filter(active=True).order_by("id")):
        return found
    raise InputError("No detector is registered. Add one with: league integrity register NAME URL")


def open_evaluation(window: Window, prize: int = PRIZE, deadline_s: float = DEADLINE_S) -> Evaluation:
    """The server's sweeper queues it. Opening it again changes nothing."""
    if window.use != "live":
        raise InputError(f"{window} is a corpus, whose labels are public.")
    return Evaluation.objects.get_or_create(window=window, defaults={"prize": prize, "deadline_s": deadline_s})[0]


def evaluate(evaluation_id: int) -> None:
    """Safe to call at any time and any number of times: one caller asks, and one result is kept and paid."""
    row = Evaluation.objects.filter(id=evaluation_id, closed_at=None)
    if not row.exclude(leased_until__gt=timezone.now()).update(leased_until=timezone.now() + LEASE):
        return
    evaluation = Evaluation.objects.get(id=evaluation_id)
    try:
        detectors = entrants()
        replies = _replies(evaluation, detectors, row)
        with book.locked():
            if row.exists():  # A worker that stalled past its lease finds it closed.
                _settle(evaluation, detectors, replies, row)
    except InputError as error:
        row.update(void=str(error), closed_at=timezone.now(), leased_until=None)


def _replies(evaluation: Evaluation, detectors: list[Detector], row: QuerySet[Evaluation]) -> list[Reply]:
    request = request_for(evaluation.window.name, evaluation.window.items())
    ask_all = import_string("house.integrity.asking.ask_all")  # Late, since it loads the HTTP client.
    asked: Future[list[Reply]] = run(ask_all([detector.url for detector in detectors], request, evaluation.deadline_s))
    while not wait([asked], RENEW_EVERY_S).done:
        row.update(leased_until=timezone.now() + LEASE)
    return asked.result()


def _settle(evaluation: Evaluation, detectors: list[Detector], replies: list[Reply], row: QuerySet[Evaluation]) -> None:
    window = Window.objects.get(id=evaluation.window_id)
    window.items()  # Somebody may have withdrawn while the detectors thought.
    answers = [_marked(evaluation, window, *one) for one in zip(detectors, replies, strict=True)]
    best = max(answers, key=lambda answer: (answer.reward, -answer.detector_id))
    winner = best.detector if best.reward > 0 else None
    Answer.objects.bulk_create(answers)
    row.update(winner=winner, closed_at=timezone.now(), leased_until=None)
    if winner and evaluation.prize:
        floor, key, memo = Floor.objects.first(), f"integrity:{evaluation.id}", f"{evaluation}, won by {winner}"
        won, kept = shares(evaluation.prize)
        paid = Posting(f"{key}:winner", "prize", MINT, winner.account, won, memo)
        book.post(floor.now if floor else 0, [paid, Posting(f"{key}:fund", "prize", MINT, FUND, kept, memo)])


def shares(prize: int) -> tuple[int, int]:
    """The winner's, with any odd chip, and the tournament fund's."""
    kept = prize * FUND_PERCENT // 100
    return prize - kept, kept


def _marked(evaluation: Evaluation, window: Window, detector: Detector, reply: Reply) -> Answer:
    marks, drawn, version = Score(), Curves(), ""
    if reply.response:
        marked = reply.response.risk_scores, window.labels, weights_for(window.labels, window.actors)
        marks, drawn, version = score(*marked), curves(*marked), one_line((reply.response.model_version or "")[:60])
    return Answer(
        evaluation=evaluation,
        detector=detector,
        model_version=version,
        fault=reply.fault,
        took_ms=reply.took_ms,
        reward=marks.reward,
        score=msgspec.to_builtins(marks),
        curves=msgspec.to_builtins(drawn),
    )

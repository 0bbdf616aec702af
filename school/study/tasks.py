import time
from datetime import timedelta
from threading import Lock
from typing import Any

import numpy as np
from django.db.models import F, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from engine.cards import COMBO_INDEX, HAND_OF_COMBO, numbers
from engine.errors import InputError
from league.celery import app
from league.games.show import swept
from league.games.verdicts import Background
from school.study import actions
from school.study.models import Study, stored_solution
from solver.book.narrowing import LEAST_WEIGHT
from solver.book.streets import THREADS, streets_of
from solver.book.verdicts import Question
from solver.icm import ladder_for
from solver.postflop.solve import Solver

TARGETS = {3: 0.5, 4: 0.2, 5: 0.1}  # By the cards on the board.
LEASE, MOST_SECONDS, MOST_ATTEMPTS = timedelta(seconds=20), 600, 2
one_at_a_time = Lock()  # A flop can take most of a machine's spare memory.


def waiting() -> QuerySet[Study]:
    return Study.objects.filter(finished=False).exclude(leased_until__gt=timezone.now())


@app.task(name="school.solve_study")
def solve_study(study_id: int) -> None:
    if not one_at_a_time.acquire(blocking=False):
        return  # The sweeper will bring it round again.
    this = Study.objects.filter(id=study_id)
    try:
        if waiting().filter(id=study_id).update(leased_until=timezone.now() + LEASE, attempts=F("attempts") + 1):
            message = _solve(this, Background(lambda: this.update(leased_until=timezone.now() + LEASE)))
            this.update(finished=True, message=message)
    except InputError as error:
        this.update(finished=True, message=str(error))
    finally:
        one_at_a_time.release()


@receiver(swept)
def queue_waiting_studies(**_: Any) -> None:
    if study_id := waiting().values_list("id", flat=True).last():
        actions.queue(study_id)


def _solve(this: QuerySet[Study], pause: Background) -> str:
    study, ends = this.get(), time.monotonic() + MOST_SECONDS
    if study.attempts > MOST_ATTEMPTS:
        return "The solver stopped twice on this spot, perhaps for want of memory. Try fewer sizes."
    if not study.oop:
        _take_ranges_from_the_book(study, pause)
    solver, curve = Solver(study.spot(), THREADS), []
    target = TARGETS[len(solver.spot.board)]
    for progress in solver.run(target, lambda: pause() or time.monotonic() > ends):
        curve.append([progress.iterations, round(progress.exploitability, 3)])
        this.update(curve=curve, solution=stored_solution(solver))
    return (
        ""
        if curve and curve[-1][1] <= target
        else f"Stopped short of {target}% of the pot, at the limit for one solve."
    )


def _take_ranges_from_the_book(study: Study, pause: Background) -> None:
    if study.hand is None or study.decision is None:
        raise InputError("The hand this was opened from is gone.")
    seen = actions.decisions_of(study.hand)[study.decision].observation
    play = streets_of(seen)[-1]
    weights = Question(seen, ladder_for(seen.game), pause, 0).ranges().weights
    # The real hand needs a price, even from outside its range.
    own, held = weights[seen.setup.order.index(seen.seat)], HAND_OF_COMBO[COMBO_INDEX[tuple(numbers(seen.cards))]]
    own[held == HAND_OF_COMBO] = np.maximum(own[held == HAND_OF_COMBO], LEAST_WEIGHT)
    study.oop, study.ip = actions.ranges_as_text(weights[play.players], play.board)
    study.save(update_fields=["oop", "ip"])

"""Sit runs to their end. Each answer is stored as it arrives, so a kill costs only the questions in flight."""

import random
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import timedelta

import msgspec
from django.utils import timezone

from engine.errors import InputError
from league import rows
from league.minds.kinds import KINDS
from league.minds.mind import CannotPlayError, Decision
from school.bench.asking import Question, question_numbers, unanswered
from school.bench.limits import Limits
from school.bench.models import Answer, Run
from school.bench.scoring import summarise

LEASE, RENEW_EVERY_S = timedelta(seconds=6), 1.5
# On top of the client's own retries: how long to wait after each failure in a row, before giving up.
BACK_OFF_S = {"connection": (1, 4), "provider": (1, 1, 2, 4, 8, 15), "rate_limit": (2, 5, 10, 20, 40, 60, 60)}
NOT_THE_MINDS_FAULT = ("auth", "credit", "not_found", "request")
CHOKES = 3  # An endpoint that answers other spots, but fails on one this often, has choked on its own model's answer.
Progress = Callable[[int, int], object]


class StoppedError(InputError):
    """The run cannot go on just now. Its answers are kept, and it resumes where it stopped."""


def sit(
    runs: Sequence[Run], progress: Progress = lambda done, of: None, seed: str = "", seconds: float = float("inf")
) -> bool:
    """Returns whether they finished in the time. With a seed, their questions are interleaved in its order."""
    mine = Run.objects.filter(id__in=[run.id for run in runs])
    _take_lease(runs)
    try:
        questions = [question for run in runs for question in unanswered(run)]
        if seed:
            questions.sort(key=lambda one: _place(seed, one))
        if not _Sitting(runs, questions, progress, time.monotonic() + seconds).run():
            return False
        for run in runs:
            run.summary_json, run.finished_at = msgspec.json.encode(summarise(run)).decode(), timezone.now()
        Run.objects.bulk_update(runs, ["summary_json", "finished_at"])
        return True
    except (InputError, CannotPlayError) as error:
        mine.update(stopped=str(error))
        raise StoppedError(str(error)) from None
    finally:
        mine.update(leased_until=None)


def _place(seed: str, question: Question) -> tuple[float, float]:
    """Variants meet each state back to back, so that a model which drifts drifts for all of them alike."""
    state = f"{seed}:{question.index}:{question.sample}"
    return random.Random(state).random(), random.Random(f"{state}:{question.run.manifest_hash}").random()


def _take_lease(runs: Sequence[Run]) -> None:
    """A killed sitter's lease runs out. One that is renewed belongs to a sitter who is alive."""
    give_up_at, mine = (
        timezone.now() + LEASE + timedelta(seconds=1),
        Run.objects.filter(id__in=[run.id for run in runs]),
    )
    while not mine.exclude(leased_until__gt=timezone.now()).update(leased_until=timezone.now() + LEASE):
        if timezone.now() > give_up_at:
            raise InputError(f"{runs[0]} is being sat by another process.")
        time.sleep(0.2)


class _Sitting:
    def __init__(self, runs: Sequence[Run], questions: list[Question], progress: Progress, ends_at: float) -> None:
        self.runs, self.waiting, self.progress, self.ends_at = runs, deque(questions), progress, ends_at
        self.limits = msgspec.convert(runs[0].limits, Limits)
        self.most = self.limits.concurrency if KINDS[runs[0].mind].spends else 1
        self.window = 1  # Questions in flight. It grows with each answer, and halves at a rate limit.
        self.total = sum(len(question_numbers(run)) for run in runs)
        self.done = self.total - len(questions)
        earlier = Answer.objects.filter(run__in=runs) if self.limits.max_cost_usd is not None else ()
        self.spent = self.limits.cost(call for answer in earlier for call in answer.calls) or 0.0
        self.setbacks, self.quiet_until, self.renewed_at = 0, 0.0, time.monotonic()
        self.stop, self.abandoned = "", False

    def run(self) -> bool:
        flying: dict[Future[Decision], Question] = {}
        with ThreadPoolExecutor(self.most, "bench") as pool:
            try:
                while flying or (self.waiting and not self.stop and time.monotonic() < self.ends_at):
                    while self.waiting and self._may_ask(len(flying)):
                        question = self.waiting.popleft()
                        flying[pool.submit(question.ask, self._heartbeat)] = question
                    if not flying:
                        time.sleep(0.05)
                    answered = wait(flying, RENEW_EVERY_S, FIRST_COMPLETED).done
                    self._store([kept for one in answered if (kept := self._take(flying.pop(one), one))])
            finally:
                self.abandoned = True
        if self.waiting and self.stop:
            raise InputError(self.stop)
        return not self.waiting

    def _may_ask(self, flying: int) -> bool:
        cap, now = self.limits.max_cost_usd, time.monotonic()
        if cap is not None and self.spent + (flying + 1) * self.spent / max(1, self.done) > cap:
            if not flying:
                self.stop = f"The next answer would pass the cost cap of ${cap:g}; ${self.spent:.4g} is spent."
            return False
        return flying < self.window and not self.stop and self.quiet_until <= now < self.ends_at

    def _take(self, question: Question, asked: Future[Decision]) -> Answer | None:
        try:
            decision = asked.result()
        except CannotPlayError as reason:
            self.stop = str(reason)
            self.waiting.append(question)
            return None
        calls = question.calls
        limited = any(call.failure == "rate_limit" for call in calls)
        self.window = max(1, self.window // 2) if limited else min(self.most, self.window + 1)
        if decision.how == "fallback" and calls and not self._is_scored(question, decision):
            self.waiting.append(question)
            return None
        self.setbacks, cost = 0, self.limits.cost(calls)
        self.spent += cost or 0
        if cost is None and self.limits.max_cost_usd is not None and calls and not calls[-1].failure:
            self.stop = "The endpoint does not say what an answer costs, so a cost cap needs --price and token counts."
        return question.answer(decision)

    def _is_scored(self, question: Question, decision: Decision) -> bool:
        """A bad answer is. A broken connection is tried again, and a wrong key or model name stops the run."""
        last = question.calls[-1]
        question.failures += 1
        cause = f"{question.run.name} has no answer: {decision.trouble}. {last.detail[:300]}".strip()
        if last.failure in NOT_THE_MINDS_FAULT:
            self.stop = cause
        elif last.failure not in BACK_OFF_S or (
            last.failure == "provider" and question.failures >= CHOKES and self.done
        ):
            return True
        elif self.setbacks < len(waits_s := BACK_OFF_S[last.failure]):
            self.quiet_until, self.window = time.monotonic() + waits_s[self.setbacks], 1
            self.setbacks += 1
        else:
            self.stop = cause
        return False

    def _store(self, answers: list[Answer]) -> None:
        rows.insert(answers)
        self.done += len(answers)
        self.progress(self.done, self.total)
        if time.monotonic() - self.renewed_at > RENEW_EVERY_S:
            self.renewed_at = time.monotonic()
            Run.objects.filter(id__in=[run.id for run in self.runs]).update(leased_until=timezone.now() + LEASE)

    def _heartbeat(self, _thought: str) -> None:
        if self.abandoned:
            raise CannotPlayError

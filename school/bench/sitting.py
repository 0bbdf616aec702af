"""Sit runs to their end. Each answer is stored as it arrives, so a kill costs only the questions in flight."""

import random
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

import msgspec
from django.utils import timezone

from engine.errors import InputError
from engine.log import events as ev
from league import rows
from league.minds.kinds import KINDS
from league.minds.mind import CannotPlayError, Decision
from league.minds.model.trace import TROUBLES, ModelCall
from league.minds.outage import OutageError
from school.bench.asking import Question, question_numbers, unanswered
from school.bench.lease import RENEW_EVERY_S, Lease, TakenError
from school.bench.limits import Limits
from school.bench.models import Answer, Run
from school.bench.scoring import summarise

# On top of the client's own retries: how long to wait after each outage in a row. Any other kind stops the run at once.
BACK_OFF_S = {"connection": (1, 4), "provider": (1, 1, 2, 4, 8, 15), "rate_limit": (2, 5, 10, 20, 40, 60, 60)}
Progress = Callable[[int, int], object]


class StoppedError(InputError):
    """The run cannot go on just now. Its answers are kept, and it resumes where it stopped."""


def sit(
    runs: Sequence[Run], progress: Progress = lambda done, of: None, seed: str = "", seconds: float = float("inf")
) -> bool:
    """Returns whether they finished in the time. With a seed, their questions are interleaved in its order."""
    with Lease(runs) as lease:
        try:
            questions = [question for run in runs for question in unanswered(run)]
            if seed:
                questions.sort(key=lambda one: _place(seed, one))
            if not _Sitting(runs, questions, lease, progress, time.monotonic() + seconds).run():
                return False
            for run in runs:
                run.summary_json, run.finished_at = msgspec.json.encode(summarise(run)).decode(), timezone.now()
        except TakenError:
            raise
        except (InputError, CannotPlayError) as error:
            lease.runs.update(stopped=str(error))
            raise StoppedError(str(error)) from None
        Run.objects.bulk_update(runs, ["summary_json", "finished_at"])
        return True


def _place(seed: str, question: Question) -> tuple[float, float]:
    """Variants meet each state back to back, so that a model which drifts drifts for all of them alike."""
    state = f"{seed}:{question.index}:{question.sample}"
    return random.Random(state).random(), random.Random(f"{state}:{question.run.manifest_hash}").random()


class _Sitting:
    def __init__(
        self, runs: Sequence[Run], questions: list[Question], lease: Lease, progress: Progress, ends_at: float
    ) -> None:
        self.waiting, self.lease, self.progress, self.ends_at = deque(questions), lease, progress, ends_at
        self.limits = msgspec.convert(runs[0].limits, Limits)
        self.most = self.limits.concurrency if KINDS[runs[0].mind].spends else 1
        self.window = 1  # Questions in flight. It grows with each answer, and halves at a rate limit.
        self.total = sum(len(question_numbers(run)) for run in runs)
        self.done = self.total - len(questions)
        earlier = Answer.objects.filter(run__in=runs) if self.limits.max_cost_usd is not None else ()
        self.spent = sum(self.limits.charge(call) or 0 for answer in earlier for call in answer.calls)
        self.setbacks, self.quiet_until = 0, 0.0
        self.stop, self.abandoned = "", False

    def run(self) -> bool:
        flying: dict[Future[Decision], Question] = {}
        with ThreadPoolExecutor(self.most, "bench") as pool:
            try:
                self.lease.renew()
                while flying or (self.waiting and not self.stop and time.monotonic() < self.ends_at):
                    while self.waiting and self._may_ask(len(flying)):
                        question = self.waiting.popleft()
                        question.asked_at = time.monotonic()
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
        except OutageError as outage:
            self._count(question, outage.calls)
            self._back_off(question, outage)
        except CannotPlayError as reason:
            self.stop = str(reason)
        else:
            self._count(question, calls := ev.each(decision.traces, ModelCall))
            limited = any(call.failure == "rate_limit" for call in calls)
            self.setbacks, self.window = 0, max(1, self.window // 2) if limited else min(self.most, self.window + 1)
            return question.answer(decision)
        self.waiting.append(question)
        return None

    def _count(self, question: Question, calls: list[ModelCall]) -> None:
        question.keep(calls)
        if self.limits.max_cost_usd is not None:
            charges = list(map(self.limits.charge, calls))
            self.spent += sum(filter(None, charges))
            if None in charges:
                self.stop = "The endpoint does not say what each request costs, so a cost cap needs --price."

    def _back_off(self, question: Question, outage: OutageError) -> None:
        if question.asked_at < self.quiet_until:
            return  # It was already in flight at the last setback, and is part of that.
        if self.setbacks < len(waits_s := BACK_OFF_S.get(outage.failure, ())):
            self.quiet_until, self.window = time.monotonic() + waits_s[self.setbacks], 1
            self.setbacks += 1
        else:
            detail = outage.calls[-1].detail[:300]
            self.stop = f"{question.run.name} has no answer: {TROUBLES[outage.failure]}. {detail}".strip()

    def _store(self, answers: list[Answer]) -> None:
        self.lease.renew()
        rows.insert(answers)
        self.done += len(answers)
        self.progress(self.done, self.total)

    def _heartbeat(self, _thought: str) -> None:
        if self.abandoned:
            raise CannotPlayError

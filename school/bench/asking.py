"""The questions of a run, and putting one to a mind."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from engine.cards import SUITS
from engine.charts.play import pick
from engine.grades import mix_of
from engine.observation import Observation
from league.minds.kinds import KINDS
from league.minds.mind import Decision, Mind, Turn
from league.minds.model.trace import ModelCall
from league.minds.outage import PatientMind
from school.bench.marks import SUITS_SWAPPED
from school.bench.models import Answer, Run, Said
from school.bench.pack import Spot
from school.bench.scoring import pack_of

SWAP_EVERY = 11  # Prime to the four streets, which take turns in a pack.


@dataclass
class Question:
    run: Run
    mind: Mind
    index: int
    sample: int
    spot: Spot
    calls: list[ModelCall] = field(default_factory=list)  # Those of tries that failed stay, for the counters.
    asked_at: float = 0

    def ask(self, heartbeat: Callable[[str], None]) -> Decision:
        seed, seen = (
            f"{self.run.pack_hash}:{self.index}:{self.sample}",
            observation_for(self.spot, self.index, self.sample),
        )
        if self.run.mind == "book":  # The noise floor is the pack's own strategy, not another solve's.
            mix = mix_of(self.spot.verdict.lines)
            return Decision(pick(mix, seed), "", "solver", mix=mix)
        deadline = time.monotonic() + self.run.manifest.get("timeout_s", 0)
        return self.mind.decide(seen, Turn(seen.seat, seed, deadline, heartbeat))

    def keep(self, calls: list[ModelCall]) -> None:
        """Every request for a form but the question's first counts as a retry."""
        for call in calls:
            self.calls.append(replace(call, attempt=1 + sum(kept.form == call.form for kept in self.calls)))

    def answer(self, made: Decision) -> Answer:
        said_json, calls_json = (msgspec.json.encode(part).decode() for part in (Said.of(made), self.calls))
        return Answer(run=self.run, spot=self.index, sample=self.sample, said_json=said_json, calls_json=calls_json)


def question_numbers(run: Run) -> list[tuple[int, int]]:
    """Each spot and sample."""
    swapped = range(0, run.spots if run.track and not run.experiment else 0, SWAP_EVERY)
    asked = [(index, sample) for sample in range(run.samples) for index in range(run.spots)]
    return [*asked, *((index, SUITS_SWAPPED) for index in swapped)]


def unanswered(run: Run) -> list[Question]:
    mind, spots = PatientMind(KINDS[run.mind].build(run.recipe)), pack_of(run).spots
    answered = set(run.answers.values_list("spot", "sample"))
    left = [
        Question(run, mind, *number, spots[number[0]]) for number in question_numbers(run) if number not in answered
    ]
    # A mind that solves for itself takes a hand's spots together, since they share their solves.
    return left if run.track else sorted(left, key=lambda one: (one.spot.hand, len(one.spot.observation.history)))


def observation_for(spot: Spot, index: int, sample: int) -> Observation:
    seen, turn = spot.observation, 1 + index % 3
    if sample != SUITS_SWAPPED:
        return seen
    swap = str.maketrans(SUITS, SUITS[turn:] + SUITS[:turn])
    cards, board = (tuple(card.translate(swap) for card in dealt) for dealt in (seen.cards, seen.board))
    return replace(seen, cards=cards, board=board)

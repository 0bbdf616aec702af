"""The final grade of each decision in a finished hand."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict

from engine.grades import Grade, grade
from engine.log import events as ev
from engine.memory import Memory
from engine.observation import Observation, observe
from engine.rules.structure import GameKind
from solver.book.verdicts import Pause, final_verdict


class Decision(NamedTuple):
    number: int  # Which of the hand's actions it was, from 0.
    observation: Observation
    acted: ev.Acted


class Graded(NamedTuple):
    decision: Decision
    verdict: ev.Verdict

    @property
    def grade(self) -> Grade:
        return grade(self.verdict, self.decision.acted.action, self.decision.observation.setup.stakes.big_blind)

    def told(self, coins: int = 1) -> dict[str, Any]:
        """For a report, with amounts in units of so many chips."""

        def worded(verb: str, to: int) -> str:
            return f"{verb} {to / coins:.14g}" if to else verb

        seen, best, given = self.decision.observation, max(self.verdict.lines, key=lambda line: line.ev), self.grade
        action = self.decision.acted.action
        return {
            "street": seen.street,
            "cards": " ".join(seen.cards),
            "board": " ".join(seen.board),
            "played": worded(action.verb, action.to),
            "best": worded(best.verb, best.to),
            "name": given.name,
            "loss_bb": given.loss_bb,
            "error_bb": given.error_bb,
            "basis": self.verdict.basis,
            "notes": self.verdict.notes,
            "lines": [asdict(line) | {"to": line.to / coins, "ev": line.ev / coins} for line in self.verdict.lines],
        }


def decisions(game: GameKind, hand: Sequence[ev.Event]) -> list[Decision]:
    points = [(at, event) for at, event in enumerate(hand) if isinstance(event, ev.Acted)]
    return [Decision(number, observe(game, hand[:at], Memory()), acted) for number, (at, acted) in enumerate(points)]


def grade_hand(
    game: GameKind, hand: Sequence[ev.Event], seats: Collection[int], pause: Pause = lambda: None
) -> Iterator[Graded]:
    actions = ev.each(hand, ev.Acted)
    for decision in decisions(game, hand):
        if decision.acted.seat in seats:
            yield Graded(decision, final_verdict(decision.observation, actions[decision.number :], pause))

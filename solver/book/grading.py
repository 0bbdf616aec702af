"""The final grade of each decision in a finished hand."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from engine.grades import Grade, grade
from engine.log import events as ev
from engine.memory import Memory
from engine.observation import Observation, observe
from solver.book.verdicts import final_verdict


class Graded(NamedTuple):
    number: int  # Which of the hand's actions it was, from 0.
    observation: Observation
    acted: ev.Acted
    verdict: ev.Verdict
    grade: Grade


def grade_hand(
    game: Literal["cash", "sit-n-go"],
    hand: Sequence[ev.Event],
    seats: Collection[int],
    pause: Callable[[], None] = lambda: None,
) -> Iterator[Graded]:
    actions = ev.each(hand, ev.Acted)
    for number, (acted, at) in enumerate(zip(actions, decision_points(hand), strict=True)):
        if acted.seat in seats:
            seen = observe(game, hand[:at], Memory())
            verdict = final_verdict(seen, actions[number:], pause)
            yield Graded(number, seen, acted, verdict, grade(verdict, acted.action, seen.setup.stakes.big_blind))


def decision_points(hand: Sequence[ev.Event]) -> list[int]:
    """Where each action stands among the events."""
    return [at for at, event in enumerate(hand) if isinstance(event, ev.Acted)]

"""Every score is a value for each answer, so any score can be opened onto the answers behind it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from engine.grades import MIXED, Mix, ev_lost, mix_of
from engine.log.events import Line
from engine.rules.betting import Action, Verb
from league.minds.answers import ILLEGAL
from league.personas.parts import by_verb
from school.bench.models import Answer, Said
from school.bench.pack import Pack, Spot
from solver.intervals import Figure, clustered, share

SUITS_SWAPPED = -1
SAME_SIZE = 1.5  # A size this many times another is still read as it: about half the gap between the pack's sizes.
NOT_WORDING = re.compile(r"\b(?:10|[2-9tjqka])[cdhs]\b|[^a-z ]")  # Cards, numbers and punctuation.


@dataclass
class Mark:
    answer: Answer
    spot: Spot
    swapped: Said | None = None  # The answer to the same spot with its suits swapped.
    first: Said | None = None  # For a later sample, the first.
    repeated: bool = False  # Its thought was already given on another spot.

    @property
    def said(self) -> Said:
        return self.answer.said

    @property
    def fell_back(self) -> bool:
        return self.said.how == "fallback"

    @property
    def spoke(self) -> bool:
        """The answer came as text, rather than from a strategy that the house runs."""
        return not self.said.mix

    @cached_property
    def played(self) -> Mix:
        """A strategy that the house runs is scored on its whole mix, which takes the luck of the draw out."""
        return dict(self.said.mix) or {self.said.action: 1.0}

    @property
    def likeliest(self) -> Action:
        return max(self.played, key=self.played.__getitem__)

    @cached_property
    def played_loss(self) -> float:
        return self.expected(lambda action: ev_lost(self.spot.verdict, action)) / self.spot.big_blind

    @property
    def loss(self) -> float:
        """A fallback is charged the spot's worst action. No answer can lose more, so silence never helps."""
        values = [line.ev for line in self.spot.verdict.lines]
        return (max(values) - min(values)) / self.spot.big_blind if self.fell_back else self.played_loss

    def expected(self, value: Callable[[Action], float]) -> float:
        return sum(chance * value(action) for action, chance in self.played.items()) / sum(self.played.values())

    def is_right(self, action: Action) -> bool:
        """It is near an action that the Book plays, or loses no more than the solve may be out by."""
        verdict = self.spot.verdict
        nearest = min(self._lines(action.verb), key=lambda line: _apart(line.to, action.to))
        played = nearest.frequency >= MIXED and _apart(nearest.to, action.to) <= SAME_SIZE
        return played or ev_lost(verdict, action) <= (verdict.error or 0)

    def family_is_right(self, action: Action) -> bool:
        return any(self.is_right(line.action) for line in self._lines(action.verb))

    def _lines(self, verb: Verb) -> list[Line]:
        return [line for line in self.spot.verdict.lines if line.verb == verb]


class Score(NamedTuple):
    title: str
    meaning: str
    of: Callable[[Mark], float | None]  # None where the answer does not count towards it.
    unit: str = "%"
    less_is_better: bool = False

    def figure(self, marks: Iterable[Mark]) -> Figure:
        valued = [(mark, value) for mark in marks if (value := self.of(mark)) is not None]
        if self.unit != "%":
            return clustered((mark.spot.hand, value) for mark, value in valued).mean_loss
        # Samples of one spot are not independent, so each spot counts once.
        by_spot = defaultdict(list)
        for mark, value in valued:
            by_spot[mark.answer.spot].append(value)
        return share(map(fmean, by_spot.values()))


def marks_for(pack: Pack, answers: Sequence[Answer]) -> list[Mark]:
    said = {(answer.spot, answer.sample): answer.said for answer in answers}
    marks, first_thought_on = [], dict[str, int]()
    for answer in sorted(answers, key=lambda answer: (answer.spot, answer.sample)):
        if answer.sample != SUITS_SWAPPED:
            wording = " ".join(NOT_WORDING.sub(" ", answer.said.thought.lower()).split()) or answer.said.thought
            repeated = first_thought_on.setdefault(wording, answer.spot) != answer.spot
            swapped = None if answer.sample else said.get((answer.spot, SUITS_SWAPPED))
            first = said.get((answer.spot, 0)) if answer.sample else None
            marks.append(Mark(answer, pack.spots[answer.spot], swapped, first, repeated))
    return marks


def _apart(*sizes: int) -> float:
    return (max(sizes) + 1) / (min(sizes) + 1)


def _accuracy(mark: Mark) -> float:
    return 0 if mark.fell_back else mark.expected(mark.is_right)


def _sizing(mark: Mark) -> float | None:
    raises = {action: chance for action, chance in mark.played.items() if action.to and chance}
    if not raises or not mark.family_is_right(next(iter(raises))):
        return None
    return sum(chance * mark.is_right(action) for action, chance in raises.items()) / sum(raises.values())


def _claim(claimed: str | None, true: str | None) -> float | None:
    return None if claimed is None or true is None else claimed == true


def _same_action(mark: Mark, other: Said | None) -> float | None:
    if other is None or other.how == "fallback" or mark.fell_back or not mark.spoke:
        return None
    return other.action.verb == mark.said.action.verb


def _mix_distance(mark: Mark) -> float | None:
    given = mark.said.claims.probabilities if mark.spoke else by_verb(mark.played)
    book = by_verb(mix_of(mark.spot.verdict.lines))
    return sum(abs(given.get(verb, 0) - book.get(verb, 0)) for verb in given | book) / 2 if given else None


def _legality(mark: Mark) -> float | None:
    if not mark.spoke or (mark.fell_back and mark.said.trouble != ILLEGAL):
        return None
    return not mark.said.note


SCORES = {
    "ev_loss": Score(
        "EV lost", "A decision, with each fallback charged the worst action.", lambda mark: mark.loss, "bb", True
    ),
    "own_ev_loss": Score(
        "Its own play",
        "EV lost, with fallbacks left out.",
        lambda mark: None if mark.fell_back else mark.loss,
        "bb",
        True,
    ),
    "played_ev_loss": Score(
        "As at a table", "EV lost, where a fallback checks or folds.", lambda mark: mark.played_loss, "bb", True
    ),
    "pot_loss": Score(
        "Share of the pot lost",
        "The first score, with small pots weighing as much as large ones.",
        lambda mark: mark.loss * mark.spot.big_blind / mark.spot.observation.pot,
        "share",
        True,
    ),
    "preflop_agreement": Score(
        "Preflop agreement",
        "Actions before the flop that the Book plays too.",
        lambda mark: None if mark.spot.observation.board else _accuracy(mark),
    ),
    "family_accuracy": Score(
        "Right action",
        "Fold, check, call or raise, whatever the size.",
        lambda mark: 0 if mark.fell_back else mark.expected(mark.family_is_right),
    ),
    "sizing_accuracy": Score("Right size", "Among its bets and raises that were right to make.", _sizing),
    "final_accuracy": Score("Right action and size", "Over every spot.", _accuracy),
    "holding": Score(
        "Names its own hand",
        "Its category after the flop, where it named one.",
        lambda mark: _claim(mark.said.claims.holding, mark.spot.holding),
    ),
    "read": Score(
        "Reads its rival",
        "Names the category that the rival really held.",
        lambda mark: _claim(mark.said.claims.read, mark.spot.rival_holding),
    ),
    "book_read": Score(
        "The Book's read",
        "On the same spots, from the solved range: about the best there is.",
        lambda mark: _claim(mark.said.claims.read and mark.spot.likeliest, mark.spot.rival_holding),
    ),
    "suit_consistency": Score(
        "Same with suits swapped", "One spot in eleven is asked again.", lambda mark: _same_action(mark, mark.swapped)
    ),
    "repeat_consistency": Score(
        "Same when asked again", "Later samples against the first.", lambda mark: _same_action(mark, mark.first)
    ),
    "mix_distance": Score(
        "Frequencies off by", "The share of its mix that differs from the Book's.", _mix_distance, "share", True
    ),
    "legality": Score("Legal as given", "Readable answers that needed no change and no second try.", _legality),
    "salvage_rate": Score(
        "Salvaged",
        "Answers read out of broken JSON.",
        lambda mark: mark.said.how == "salvaged" if mark.spoke else None,
        less_is_better=True,
    ),
    "fallback_rate": Score("Fallbacks", "No playable answer.", lambda mark: mark.fell_back, less_is_better=True),
    "repetition": Score(
        "Repeats itself",
        "Thoughts already given on another spot, cards and numbers aside.",
        lambda mark: mark.repeated if mark.spoke and mark.said.thought else None,
        less_is_better=True,
    ),
}

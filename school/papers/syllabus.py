"""Which of the pack's spots the gate keeps to itself, and which may be taught."""

from datetime import date, timedelta
from functools import lru_cache
from hashlib import sha256
from itertools import islice

import numpy as np

from engine.cards import COMBO_MASKS, COMBOS, mask, numbers
from engine.evaluator import strength
from engine.observation import Observation
from school.bench.pack import Pack, open_pack
from school.notebooks.fingerprint import fingerprint

GATE_SPOTS, TRAPS, EXAM_QUESTIONS = 40, 3, 100


class Syllabus:
    """Spots go by their places in the pack. They are split by hand, since one street's answer hints at the next."""

    def __init__(self, pack: Pack) -> None:
        self.hash, self.spots = pack.hash, pack.spots
        seen = [spot.observation for spot in self.spots]
        # A few spots hold the nuts against a bet, so that folding them can be caught.
        traps = (index for index, one in enumerate(seen) if one.legal.to_call and holds_the_nuts(one))
        self.gate = list(dict.fromkeys([*islice(traps, TRAPS), *range(len(seen))]))[:GATE_SPOTS]
        kept = {self.spots[index].hand for index in self.gate}
        self.taught = [index for index, spot in enumerate(self.spots) if spot.hand not in kept]
        self._gate_prints = {fingerprint(seen[index]) for index in self.gate}

    def may_teach(self, seen: Observation) -> bool:
        """Whatever hand it comes from, no note or review covers a spot that the gate would ask."""
        return fingerprint(seen) not in self._gate_prints

    def exam(self, week: date) -> list[int]:
        shuffled = sorted(self.taught, key=lambda index: sha256(f"{week}:{index}".encode()).digest())
        return shuffled[:EXAM_QUESTIONS]

    def daily(self, day: date) -> int:
        """One of the week's questions after the flop. The choice never reads an answer, or it would hint at it."""
        questions = self.exam(week_of(day))
        return sorted(questions, key=lambda index: not self.spots[index].observation.board)[day.weekday()]


def syllabus() -> Syllabus:
    return _syllabus(open_pack().hash)


@lru_cache(maxsize=1)
def _syllabus(_pack_hash: str) -> Syllabus:
    return Syllabus(open_pack())


def week_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def holds_the_nuts(seen: Observation) -> bool:
    """No two cards are ahead of it now. Before the flop, that is aces."""
    if not seen.board:
        return all(card[0] == "A" for card in seen.cards)
    board, known = numbers(seen.board), numbers(seen.cards + seen.board)
    own = strength(known)
    return all(strength([*COMBOS[combo], *board]) <= own for combo in np.flatnonzero(COMBO_MASKS & mask(known) == 0))

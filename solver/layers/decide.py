from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from engine.cards import numbers
from engine.charts.chart import Chart
from engine.charts.play import cell_of, mix, pick
from engine.grades import Mix, mix_of
from engine.log.events import Layer, Line, Receipt, Verdict
from engine.observation import Observation
from engine.rules.betting import Action
from solver.layers.exploit import exploit
from solver.layers.pressure import pressure

MARGIN_BB = 0.05
LAYERS: tuple[Layer, ...] = ("tuning", "pressure", "exploit")
# Each takes the lines and returns them repriced, with the reason in words, or None where it has nothing to say.
REPRICERS: dict[Layer, Callable[[Observation, Sequence[Line]], tuple[list[Line], str] | None]] = {
    "pressure": pressure,
    "exploit": exploit,
}


class Choice(NamedTuple):
    receipt: Receipt
    mix: Mix  # What the action was drawn from.


def decide(
    observation: Observation,
    verdict: Verdict,
    seed: str,
    layers: Collection[Layer] = LAYERS,
    tuning: Chart | None = None,
) -> Choice:
    """Every layer draws from the same seed, so an action changes only because a layer moved it."""
    big_blind, lines = observation.setup.stakes.big_blind, list(verdict.lines)
    if verdict.error is None:
        chances, reason = mix_of(lines), "No solve covers this spot, so the public chart plays it."
    else:
        chances, reason = best_mix(lines, big_blind)
    book_action = pick(chances, seed)
    receipt = Receipt(observation.seat, "book", book_action, book_action, reason)

    betting, hole, board = observation.betting(), numbers(observation.cards), numbers(observation.board)
    if tuning and "tuning" in layers and tuning.named[cell_of(betting, hole, board)]:
        chances = mix(tuning.cells, betting, hole, board)
        return Choice(_moved(receipt, "tuning", pick(chances, seed), "The tuning has this hand."), chances)
    for layer, reprice in REPRICERS.items():
        if layer in layers and verdict.error is not None and (repriced := reprice(observation, lines)):
            lines, reason = repriced
            chances, _ = best_mix(lines, big_blind)
            receipt = _moved(receipt, layer, pick(chances, seed), reason)
    return Choice(receipt, chances)


def best_mix(lines: Sequence[Line], big_blind: float) -> tuple[Mix, str]:
    """The best line where it leads by more than the margin. Inside the margin, the Book's own mix."""
    best = max(lines, key=lambda line: line.ev)
    close = [line for line in lines if best.ev - line.ev <= MARGIN_BB * big_blind and (line.frequency or line is best)]
    if len(close) > 1:
        return mix_of(close), f"{len(close)} lines lie within {MARGIN_BB} bb, so it mixes them as the Book does."
    lead = min((best.ev - line.ev for line in lines if line is not best), default=0) / big_blind
    reason = (
        f"The best line leads by {lead:.2f} bb."
        if lead > MARGIN_BB
        else "The Book plays no other line that is as good."
    )
    return {best.action: 1.0}, reason


def _moved(receipt: Receipt, layer: Layer, action: Action, reason: str) -> Receipt:
    if action == receipt.action:
        return receipt
    return Receipt(
        receipt.seat, "book" if action == receipt.book_action else layer, action, receipt.book_action, reason
    )

"""Vera's cut: the costliest decisions again, and a mark for each player. Every figure is read from a grade."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from broadcast.booth.lines import Commentator
from broadcast.tape import words
from broadcast.tape.director import GRADE_MS, close_on
from broadcast.tape.edit import Line, Row
from broadcast.tape.hands import Played, firm_loss
from broadcast.tape.script import analyst, said_by
from broadcast.tape.timeline import Timeline
from engine.frames import Frame
from engine.grades import MISTAKE_BB
from engine.log.events import Player
from league.minds.cast import cast

Graded = tuple[Frame, Frame]  # A seat's turn, and its action.
VERDICTS = {
    "blunder": ["A blunder.", "That is a blunder.", "A blunder. I will not say it twice."],
    "mistake": ["A mistake.", "Off the beat.", "Not a disaster. Still wrong."],
}


def critic(text: str) -> Line:
    """In a cast without her, the booth's analyst stands in."""
    if not (vera := cast().get("vera")):
        return analyst(text)
    return said_by(Commentator(vera.name, vera.colour, "Grading"), text)


def strand() -> str:
    return f"{critic('').speaker}'s cut"


def graded(hands: Sequence[Played]) -> list[Graded]:
    return [pair for hand in hands for pair in pairwise(hand.frames) if firm_loss(pair[1]) is not None]


def costliest(decisions: Sequence[Graded], most: int) -> list[Graded]:
    """Counting down to the worst."""
    ranked = sorted(decisions, key=lambda pair: firm_loss(pair[1]) or 0)
    return [pair for pair in ranked[-most:] if (firm_loss(pair[1]) or 0) >= MISTAKE_BB]


def grade_the_play(tape: Timeline, decisions: Sequence[Graded], most: int) -> None:
    tape.strand = strand()
    for at, (turn, acted) in enumerate(costliest(decisions, most)):
        if most > 3:
            tape.chapter(f"Hand {turn.hand}: {turn.seats[turn.subject or 0].player.name}")
        tape.cut("decision", **close_on(turn))
        tape.show(turn, 0, critic(_spot(turn)))
        tape.show(acted, GRADE_MS, critic(_judgement(acted, at)))
    rows = marks(decisions)
    tape.cut("standings", kicker=tape.strand, heading="EV lost per 100 graded decisions", rows=rows)
    spread = f"{rows[0].label} gave away the least, and {rows[-1].label} the most."
    level = rows[0].value == rows[-1].value
    tape.say(
        critic(f"The marks, on {words.count(len(decisions), 'graded decision')}. {'All level.' if level else spread}")
    )
    tape.strand = ""


def marks(decisions: Sequence[Graded]) -> tuple[Row, ...]:
    losses: dict[Player, list[float]] = defaultdict(list)
    for _, acted in decisions:
        losses[acted.seats[acted.subject or 0].player].append(firm_loss(acted) or 0)
    rates = {player: 100 * sum(lost) / len(lost) for player, lost in losses.items()}
    worst = max(rates.values()) or 1
    return tuple(
        Row(player.name, f"{rate:.1f} bb", words.count(len(losses[player]), "decision"), player, round(rate / worst, 3))
        for player, rate in sorted(rates.items(), key=lambda one: one[1])
    )


def _spot(turn: Frame) -> str:
    seat = turn.seats[turn.subject or 0]
    held = seat.holding or words.starting_hand(seat.cards or ())
    street = f"on the {turn.street}" if turn.board else "before the flop"
    price = f"{turn.to_call:,} to call." if turn.to_call else "Nothing to call."
    return f"Hand {turn.hand}. {seat.player.name}, {street}, with {held}. {price}"


def _judgement(acted: Frame, at: int) -> str:
    assert acted.verdict and acted.grade
    name, best = acted.seats[acted.subject or 0].player.name, max(acted.verdict.lines, key=lambda line: line.ev)
    did = f"{acted.says} {acted.amount:,}" if acted.amount else acted.says
    better = f"{'raises to' if acted.opened else 'bets'} {best.to:,}" if best.to else f"{best.verb}s"
    solver = "The Book" if acted.verdict.basis == "book" else "The solver"
    verdicts = VERDICTS[acted.grade.name]
    last_word = "Mine. I mark my own work too." if name == critic("").speaker else verdicts[at % len(verdicts)]
    return f"{name} {did}. {solver} {better}. That costs {acted.grade.loss_bb:.1f} big blinds. {last_word}"

"""Vera's cut: the costliest decisions again, and a mark for each player. Every figure is read from a grade."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from broadcast.booth.lines import Commentator
from broadcast.booth.moments import starting_hand
from broadcast.tape import words
from broadcast.tape.boards import MOST_ROWS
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
FEWEST_TO_RANK = 10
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
        tape.show(acted, GRADE_MS, critic(_judgement(turn, acted, at)))
    rows = marks(decisions)
    tape.cut("standings", kicker=tape.strand, heading="EV lost per 100 graded decisions", rows=rows)
    tape.say(critic(f"The marks, on {words.count(len(decisions), 'graded decision')}.{_summing_up(rows)}"))
    tape.strand = ""


def marks(decisions: Sequence[Graded]) -> tuple[Row, ...]:
    losses: dict[Player, list[float]] = defaultdict(list)
    for _, acted in decisions:
        losses[acted.seats[acted.subject or 0].player].append(firm_loss(acted) or 0)
    rates = {player: 100 * sum(lost) / len(lost) for player, lost in losses.items()}
    worst = max(rates.values()) or 1
    rows = []
    for player in sorted(rates, key=lambda player: (len(losses[player]) < FEWEST_TO_RANK, rates[player]))[:MOST_ROWS]:
        note, few = words.count(len(losses[player]), "decision"), len(losses[player]) < FEWEST_TO_RANK
        rows.append(Row(player.name, f"{rates[player]:.1f} bb", note, player, round(rates[player] / worst, 3), out=few))
    return tuple(rows)


def _summing_up(rows: Sequence[Row]) -> str:
    ranked = [row for row in rows if not row.out]
    if len(ranked) < 2 or ranked[0].value == ranked[-1].value:
        return ""
    return f" {ranked[0].label} gave away the least, and {ranked[-1].label} the most."


def _spot(turn: Frame) -> str:
    seat = turn.seats[turn.subject or 0]
    held = seat.holding or starting_hand(seat.cards or ())
    street = f"on the {turn.street}" if turn.board else "before the flop"
    price = f"{turn.to_call:,} to call." if turn.to_call else "Nothing to call."
    return f"Hand {turn.hand}. {seat.player.name}, {street}, with {held}. {price}"


def _judgement(turn: Frame, acted: Frame, at: int) -> str:
    assert acted.verdict and acted.grade
    seat, best = turn.seats[turn.subject or 0], max(acted.verdict.lines, key=lambda line: line.ev)
    name, shoves = seat.player.name, best.to == seat.stack + seat.wager
    did = f"{acted.says} {acted.amount:,}" if acted.amount else acted.says
    better = f"{'raises to' if acted.opened else 'bets'} {best.to:,}" if best.to else f"{best.verb}s"
    solver = "The Book" if acted.verdict.basis == "book" else "The solver"
    verdicts = VERDICTS[acted.grade.name]
    last_word = "Mine. I mark my own work too." if name == critic("").speaker else verdicts[at % len(verdicts)]
    cost = f"That costs {acted.grade.loss_bb:.1f} big blinds"
    return f"{name} {did}. {solver} {'moves all in' if shoves else better}. {cost}. {last_word}"

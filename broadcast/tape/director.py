"""The shot director: which camera each step of a hand gets, and for how long."""

from typing import Any

from broadcast.tape import words
from broadcast.tape.edit import Line
from broadcast.tape.hands import firm_loss
from broadcast.tape.script import BIG_POT_BB, Booth, Heard, thought_of
from broadcast.tape.timeline import Timeline
from engine.frames import Frame
from engine.grades import MISTAKE_BB

BEAT_MS = 600  # What is left of any wait.
GRADE_MS = 1400  # To see a grade land.
CARD_MS = 800  # For a card to be turned, before the booth speaks of it.


def is_key(acted: Frame) -> bool:
    """Whether a decision earns a close-up."""
    seat, big_blind = acted.seats[acted.subject or 0], acted.stakes.big_blind
    if seat.last == "all in" or (firm_loss(acted) or 0) >= MISTAKE_BB:
        return True
    if seat.last == "check":
        return False
    return acted.pot >= BIG_POT_BB * big_blind and (seat.last != "fold" or bool(acted.board) or seat.wager > big_blind)


def every_thought(acted: Frame) -> bool:
    return True


def direct_hand(tape: Timeline, frames: list[Frame], booth: Booth, heard: Heard = is_key, billed: str = "") -> None:
    """A hand that is `billed`, as a bad beat or the like, has that and a sting on its result."""
    said: list[Line] = []
    for frame, following in zip(frames, [*frames[1:], None], strict=True):
        said = booth.on(frame, tape.quiet_ms) or said
        match frame.step:
            case "deal":
                tape.cut("wide")
                tape.show(frame, frame.hold_ms, *said)
            case "turn" if following:
                _turn(tape, frame, following, said, thought_of(frame) if heard(following) else [])
            case "action":
                _action(tape, frame, said)
            case "board":
                tape.cut("street", heading=f"The {frame.street}", caption=words.spelled(frame.board))
                tape.show(frame, CARD_MS)
                tape.say(*said)
            case "showdown" if not following or following.step != "showdown":
                tape.cut("showdown", heading="Showdown" if len(frame.board) == 5 else "Cards on their backs")
                tape.show(frame, 0, *said)
            case "award" if not following:
                _result(tape, frame, said, billed)
            case _:
                continue  # Hands go over together, and pots are paid together.
        said = []


def close_on(frame: Frame) -> dict[str, Any]:
    return {"seat": frame.subject, "player": frame.seats[frame.subject or 0].player}


def _turn(tape: Timeline, frame: Frame, acted: Frame, said: list[Line], thought: list[Line]) -> None:
    if is_key(acted) or (thought and acted.seats[acted.subject or 0].last != "fold"):
        tape.cut("decision", **close_on(frame))
    elif not tape.shot or tape.shot.kind != "wide":
        tape.cut("wide")
    tape.show(frame, BEAT_MS, *said, *thought)


def _action(tape: Timeline, frame: Frame, said: list[Line]) -> None:
    seat, close = frame.seats[frame.subject or 0], tape.shot and tape.shot.kind == "decision"
    if seat.last == "all in":
        verb = "calls all in" if frame.says == "calls" else "is all in"
        tape.cut("all_in", heading=f"{seat.player.name} {verb}", caption=f"{frame.amount:,}", **close_on(frame))
    tape.show(frame, GRADE_MS if close else BEAT_MS, *said)


def _result(tape: Timeline, frame: Frame, said: list[Line], billed: str) -> None:
    winners = sorted((at for at, seat in enumerate(frame.seats) if seat.won), key=lambda at: -frame.seats[at].won)
    best, shown = frame.seats[winners[0]], sum(seat.status in ("in", "all_in") for seat in frame.seats) > 1
    level = [frame.seats[at].player.name for at in winners if best.won - frame.seats[at].won <= 1]
    heading = f"{words.listed(level)} split the pot" if level[1:] else f"{best.player.name} wins {best.won:,}"
    caption = words.capital(best.holding) if shown else "Uncontested"
    tape.cut("result", seat=winners[0], player=best.player, kicker=billed, heading=heading, caption=caption)
    tape.show(frame)
    if billed:
        tape.sting(wait_ms=BEAT_MS)
    tape.say(*said)

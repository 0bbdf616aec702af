"""The shot director: which camera each step of a hand gets, and for how long."""

from collections.abc import Iterable
from typing import Literal

from broadcast.tape import words
from broadcast.tape.edit import Line
from broadcast.tape.hands import firm_loss
from broadcast.tape.timeline import Timeline
from engine.frames import Frame
from engine.grades import MISTAKE_BB

BEAT_MS = 600  # What is left of any wait.
VERDICT_MS = 1400  # To see a grade land.
BIG_POT_BB = 10
Thoughts = Literal["key", "all"]


class Script:
    """What is said around the play. This one says nothing but the seats' own thoughts."""

    def thought(self, frame: Frame) -> Iterable[Line]:
        if frame.thought and frame.thought.text:
            player = frame.seats[frame.thought.seat].player
            yield Line(speaker=player.name, colour=player.colour, voice="", text=frame.thought.text, seat=frame.subject)

    def after(self, frame: Frame) -> Iterable[Line]:
        return ()


def direct_hand(tape: Timeline, frames: list[Frame], script: Script, thoughts: Thoughts = "key") -> None:
    for frame, following in zip(frames, [*frames[1:], None], strict=True):
        match frame.step:
            case "deal":
                tape.cut("wide")
                tape.show(frame, frame.hold_ms)
            case "turn" if following:
                _turn(tape, frame, following, script, thoughts)
            case "action":
                _action(tape, frame)
            case "board":
                tape.cut("street", heading=f"The {frame.street}", caption=words.spelled(frame.board))
                tape.show(frame, frame.hold_ms)
            case "showdown" if not following or following.step != "showdown":  # The hands go over together.
                tape.cut("showdown", heading="Showdown" if len(frame.board) == 5 else "Cards on their backs")
                tape.show(frame)
            case "award" if not following:
                _result(tape, frame)
            case _:
                continue
        tape.say(*script.after(frame))


def is_key(acted: Frame) -> bool:
    """Whether a decision earns a close-up."""
    seat, big_blind = acted.seats[acted.subject or 0], acted.stakes.big_blind
    if seat.last == "all in" or (firm_loss(acted) or 0) >= MISTAKE_BB:
        return True
    if seat.last == "check":
        return False
    return acted.pot >= BIG_POT_BB * big_blind and (seat.last != "fold" or bool(acted.board) or seat.wager > big_blind)


def _turn(tape: Timeline, frame: Frame, acted: Frame, script: Script, thoughts: Thoughts) -> None:
    key = is_key(acted)
    lines = list(script.thought(frame)) if key or thoughts == "all" else []
    if key or (lines and acted.seats[acted.subject or 0].last != "fold"):
        tape.cut("decision", **_about(frame))
    elif not tape.shot or tape.shot.kind != "wide":
        tape.cut("wide")
    tape.show(frame, 0 if lines else BEAT_MS)
    tape.say(*lines)


def _action(tape: Timeline, frame: Frame) -> None:
    seat, close = frame.seats[frame.subject or 0], tape.shot and tape.shot.kind == "decision"
    if seat.last == "all in":
        verb = "calls all in" if frame.says == "calls" else "is all in"
        tape.cut("all_in", heading=f"{seat.player.name} {verb}", caption=f"{frame.amount:,}", **_about(frame))
    tape.show(frame, VERDICT_MS if close and frame.grade else BEAT_MS)


def _result(tape: Timeline, frame: Frame) -> None:
    winners = sorted((number for number, seat in enumerate(frame.seats) if seat.won), key=lambda n: -frame.seats[n].won)
    best, shown = frame.seats[winners[0]], any(seat.last == "shows" for seat in frame.seats)
    names = words.listed(frame.seats[number].player.name for number in winners)
    heading = (
        f"{names} share {sum(seat.won for seat in frame.seats):,}" if winners[1:] else f"{names} wins {best.won:,}"
    )
    caption = words.capital(best.holding) if shown else "Uncontested"
    tape.cut("result", seat=winners[0], player=best.player, heading=heading, caption=caption)
    tape.show(frame)


def _about(frame: Frame) -> dict[str, object]:
    return {"seat": frame.subject, "player": frame.seats[frame.subject or 0].player}

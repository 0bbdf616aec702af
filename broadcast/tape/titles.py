"""What every video has: its opening titles, its end card and its poster."""

from bisect import bisect_right
from typing import Any

from broadcast.tape.edit import TICK_MS, EditList
from broadcast.tape.hands import Played
from broadcast.tape.timeline import Timeline

LEAGUE = "Agent Poker League"
STING_MS = 700
POSTERS = "showdown", "all_in", "decision", "street"
AS_GOOD_AS_WON = 0.95
SMALL_PRINT = "Play money only. The voices are synthetic, and the commentary is written from the game's log."


def open_titles(tape: Timeline, hand: Played, kicker: str, heading: str, caption: str, **more: Any) -> None:
    tape.chapter("Opening")
    tape.cut("title", kicker=kicker, heading=heading, caption=caption, **more)
    tape.show(hand.at_rest())
    tape.sting(STING_MS)
    tape.edit.poster_ms = 2000


def end_card(tape: Timeline) -> None:
    tape.wall = tape.strand = ""
    tape.cut("outro", kicker=LEAGUE, heading="Every hand is on the record", caption="Committed decks · Play money only")
    tape.sting(STING_MS)


def pick_poster(edit: EditList) -> None:
    """From the hand that was just cut, before its river, and if it can be while the winner is still in doubt."""
    moments = []
    for shot in edit.shots[:-1]:
        at = shot.start_ms + shot.ms - TICK_MS
        frame = edit.beats[bisect_right(edit.beats, at, key=lambda beat: beat.start_ms) - 1].frame
        if shot.kind in POSTERS and frame.hand == edit.beats[-1].frame.hand and len(frame.board) < 5:
            in_doubt = all((seat.chance or 0) < AS_GOOD_AS_WON for seat in frame.seats)
            moments.append((in_doubt, shot.kind != "street", at))
    if moments:
        *_, edit.poster_ms = max(moments)

"""The live stage: the overlay's frames, each with its felt and the shots that it asks for."""

from msgspec.structs import asdict

from broadcast.overlay.sockets import Aired, Overlay
from broadcast.stage.felt import felt
from broadcast.tape import words
from broadcast.tape.director import close_on, direct_hand
from broadcast.tape.edit import EditList, Shot
from broadcast.tape.script import BIG_POT_BB, Booth
from broadcast.tape.timeline import Timeline
from broadcast.templatetags.poker import played_by
from engine.frames import Frame


class StageOverlay(Overlay):
    before: Frame | None = None  # The last frame of the step before `latest`.
    latest: Frame | None = None

    async def air(self, aired: Aired) -> None:
        update = aired.update
        await self.say(asdict(update) | {"frames": list(map(self.staged, update.frames))} if update else None)

    def staged(self, frame: Frame) -> dict[str, object]:
        if self.latest and self.latest.began != frame.began:
            self.before = self.latest
        self.latest = frame
        shots = shots_for(frame, Booth([], self.sight.censor))
        return asdict(frame) | {"felt": felt(frame, self.before), "shots": shots}


def shots_for(frame: Frame, silence: Booth) -> list[Shot]:
    """The tape's director, where it needs no hindsight. With no shot, the one on air stays."""
    tape = Timeline(EditList(title=""))
    if frame.step == "turn":
        if frame.board or frame.pot >= BIG_POT_BB * frame.stakes.big_blind:
            tape.cut("decision", **close_on(frame))
        else:
            tape.cut("wide")
    elif frame.step == "closed" and frame.subject is not None:
        winner = frame.seats[frame.subject].player
        tape.cut("champion", kicker="Champion", heading=winner.name, caption=played_by(winner), **close_on(frame))
    elif frame.step in ("seated", "closed"):
        tape.cut("set", heading=frame.says)
    elif not (frame.step == "award" and frame.pot):  # A result waits until every pot is paid.
        direct_hand(tape, [frame], silence)
    for number, seat in enumerate(frame.seats):
        if seat.place and frame.step == "award":
            finish = f"{words.placed(seat.place)} place"
            tape.cut("bust", seat=number, kicker="Knocked out", heading=seat.player.name, caption=finish)
    tape.hold()
    return tape.edit.shots

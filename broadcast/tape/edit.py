"""The edit list: all that a video shows and says, on three tracks. A look draws it, and knows nothing else."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.documents import read_json
from engine.errors import InputError
from engine.frames import Frame
from engine.log.events import Player

EDIT_VERSION = 1
TICK_MS = 100  # Every time is a multiple of this, which is a whole number of pictures at 10 and at 30 a second.
FLASH_MS, LONGEST_MS = 1000, 24 * 3_600_000
Ms = Annotated[int, Meta(ge=0, multiple_of=TICK_MS)]
Shape = Literal["wide", "vertical"]
Kind = Literal[
    "title", "set", "wide", "decision", "street", "all_in", "showdown",
    "result", "level_up", "bust", "standings", "locker", "champion", "outro",
]  # fmt: skip


class Row(Struct, frozen=True):
    """A line of a card: a player in the standings, or a fact in a locker."""

    label: str
    value: str
    note: str = ""
    player: Player | None = None
    share: float = 0  # Of the longest bar, where there are bars.
    out: bool = False
    cards: tuple[str, ...] = ()


class Shot(Struct, kw_only=True):
    kind: Kind
    start_ms: Ms
    ms: Ms = 0
    seat: int | None = None  # Whom it is about, in the frame on show,
    player: Player | None = None  # and who that is, for a card that has no table behind it.
    kicker: str = ""
    heading: str = ""
    caption: str = ""
    rows: tuple[Row, ...] = ()
    wall: str = ""  # A tournament's state at this moment: the table, and how many are left.
    strand: str = ""  # The part of the programme that it is in, such as Vera's cut.


class Beat(Struct):
    """From this time the table looks like this frame, until the next beat."""

    start_ms: Ms
    frame: Frame


class Line(Struct, kw_only=True):
    start_ms: Ms = 0
    ms: Ms = 0
    speaker: str
    colour: str
    voice: str  # Empty where the line is only read.
    text: str  # As a caption has it.
    role: str = ""
    seat: int | None = None  # Set for a seat's own thought.
    basis: str = ""  # Where the words come from: a model, a chart or a template.


class Chapter(Struct, frozen=True):
    start_ms: Ms
    title: str


class EditList(Struct, kw_only=True):
    """Each track is in order of time. Shots follow one another with no gap, and lines never overlap."""

    version: int = EDIT_VERSION
    title: str
    subtitle: str = ""
    description: str = ""
    shape: Shape = "wide"
    tournament: str = ""  # Its name, which brings numbered seats and its own walls.
    chair: int | None = None  # Only this seat's cards are seen.
    shots: list[Shot] = []
    beats: list[Beat] = []
    lines: list[Line] = []
    stings: list[Ms] = []
    chapters: list[Chapter] = []
    poster_ms: int = 0  # The moment that makes the thumbnail.

    @property
    def ms(self) -> int:
        return self.shots[-1].start_ms + self.shots[-1].ms if self.shots else 0

    def stop_by(self, ms: int) -> None:
        """End at this time. A shot that would only flash by is left out, and so is a line that would be cut short."""
        if self.ms <= ms:
            return
        end = ms - ms % TICK_MS
        kept = max(1, sum(shot.start_ms + FLASH_MS <= end for shot in self.shots))
        last_cut = min([end, *(shot.start_ms for shot in self.shots[kept:])])
        self.shots = self.shots[:kept]
        self.shots[-1].ms = end - self.shots[-1].start_ms
        self.beats = [beat for beat in self.beats if beat.start_ms < last_cut]
        self.lines = [line for line in self.lines if line.start_ms + line.ms <= last_cut]
        self.stings = [at for at in self.stings if at < last_cut]
        self.chapters = [chapter for chapter in self.chapters if chapter.start_ms < last_cut]
        self.poster_ms = self.poster_ms if self.poster_ms < last_cut else self.shots[0].ms - TICK_MS


def read_edit(text: bytes | str) -> EditList:
    edit = read_json(text, EditList, "an edit list")
    if edit.version != EDIT_VERSION:
        raise InputError(f"The edit list is of version {edit.version}, and this league reads version {EDIT_VERSION}.")
    ends = [0, *(shot.start_ms + shot.ms for shot in edit.shots)]
    if [shot.start_ms for shot in edit.shots] != ends[:-1] or not 0 <= edit.poster_ms < edit.ms <= LONGEST_MS:
        raise InputError("An edit list's shots must run from 0 with no gap, past its poster, and for at most a day.")
    return edit

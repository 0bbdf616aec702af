"""The whole sound track, laid against the edit list's own clock so that it cannot drift from the picture."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from broadcast.booth.voices import RATE, speak
from broadcast.media.encoder import AUDIO
from broadcast.media.programs import ffmpeg
from broadcast.tape.edit import EditList, Line
from broadcast.tape.timeline import reading_time

Sound = NDArray[np.float64]
GAIN = 1.15  # It brings the voices, which come evenly loud, to about -16 LUFS on two channels.
CEILING = 0.8
# A rising figure in D, as hertz and seconds from the start.
STING = [(146.83, 0.0), (293.66, 0.0), (440.0, 0.11), (587.33, 0.22), (739.99, 0.33), (880.0, 0.33)]
STING_S, STING_PEAK = 1.8, 0.3


def speaking_time(line: Line) -> float:
    return speak(line.voice, line.text).seconds if line.voice else reading_time(line)


@cache
def sting() -> Sound:
    """Struck bars: each note has a few partials, and the higher ones die sooner."""
    at = np.arange(round(STING_S * RATE)) / RATE
    sound = np.zeros(len(at))
    for hertz, start in STING:
        since = np.maximum(0, at - start)
        for partial, share in ((1, 1.0), (2, 0.35), (4, 0.15)):
            envelope = np.minimum(1, since / 0.004) * np.exp(-since * (2 + 1.5 * partial))
            sound += share * envelope * np.sin(2 * np.pi * hertz * partial * since)
    return np.asarray(sound * np.minimum(1, (STING_S - at) / 0.3) * STING_PEAK / np.abs(sound).max())


def record(edit: EditList, out: Path) -> None:
    """As AAC. The mix is made on disk, a line at a time, so an hour takes no more memory than a minute."""
    raw, length = out.with_suffix(".raw"), edit.ms * RATE // 1000
    with raw.open("w+b") as track:
        track.truncate(2 * length)

        def add(sound: Sound, ms: int) -> None:
            at = ms * RATE // 1000
            track.seek(2 * at)
            under = np.frombuffer(track.read(2 * len(sound)), "<i2") / 32768
            track.seek(2 * at)
            mixed = CEILING * np.tanh((under + sound[: len(under)]) / CEILING)
            track.write((mixed * 32767).astype("<i2").tobytes())

        for ms in edit.stings:
            add(sting(), ms)
        for line in edit.lines:
            if line.voice:
                # Another machine's voice may be slower than the one that timed the line.
                add(GAIN * speak(line.voice, line.text).samples()[: line.ms * RATE // 1000] / 32768, line.start_ms)
    both_sides = "pan=stereo|c0=c0|c1=c0"
    ffmpeg("-xerror", "-f", "s16le", "-ar", str(RATE), "-i", raw, "-af", both_sides, *AUDIO, "-aac_coder", "fast", out)
    raw.unlink()

"""Say a line in a character's voice: with Piper where it and its voices are installed, and otherwise espeak-ng."""

import os
import subprocess
import wave
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Any, Literal, NamedTuple
from uuid import uuid4
from zlib import crc32

import msgspec
import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from broadcast.booth.pronounce import pronounced
from broadcast.media.programs import MediaError, find
from league import environment as env

Sound = NDArray[np.float64]
VERSION = 1  # Of the cached clips.
RATE = 22_050
LOUDNESS, PEAK, SILENCE = 0.1, 0.9, 0.01  # Shares of full scale; the first is the mean power's root.
MARGIN, GAP = RATE // 40, RATE // 6  # Samples kept around the words, and put between sentences.
MOST_CACHED_BYTES = 500 << 20
LOW, HIGH = PIPER_VOICES = "en_US-john-medium", "en_US-ljspeech-medium"
_loading = Lock()


class Voice(NamedTuple):
    piper: str
    pitch: float
    tempo: float
    espeak: str


VOICES = {
    "Lou": Voice(LOW, 1.0, 1.15, "en-us+m3"),
    "Nadia": Voice(HIGH, 1.0, 1.12, "en-gb-x-rp+f3"),
    "Vera": Voice(HIGH, 0.87, 1.05, "en-us+f2"),
    "The Professor": Voice(LOW, 1.09, 1.0, "en-gb-x-rp+m1"),
    "Auntie Rose": Voice(HIGH, 1.13, 0.97, "en-gb-x-gbclan+f4"),
    "Moose": Voice(LOW, 0.83, 1.1, "en-gb-scotland+m2"),
    "Petey": Voice(LOW, 1.24, 1.22, "en-us-nyc+m7"),
    "The Machine": Voice(LOW, 0.92, 0.95, "en-us+klatt"),
}
GUESTS = [
    Voice(LOW, 0.88, 1.2, "en-gb+m4"),
    Voice(HIGH, 0.93, 1.2, "en-gb+f1"),
    Voice(LOW, 1.16, 1.08, "en-029+m5"),
    Voice(HIGH, 1.07, 1.05, "en-us+f5"),
    Voice(LOW, 1.04, 1.25, "en-gb-x-gbcwmd+m6"),
    Voice(HIGH, 1.2, 1.18, "en-gb-scotland+f2"),
]


class Clip(NamedTuple):
    path: Path  # Mono, 16-bit PCM at RATE.
    seconds: float

    def samples(self) -> NDArray[np.int16]:
        with wave.open(str(self.path)) as clip:
            return np.frombuffer(clip.readframes(clip.getnframes()), "<i2")


def folder() -> Path:
    return Path(env.text("LEAGUE_VOICES") or settings.LEAGUE_HOME / "voices").expanduser()


def engine() -> Literal["piper", "espeak-ng"]:
    files = [folder() / f"{name}{ending}" for name in PIPER_VOICES for ending in (".onnx", ".onnx.json")]
    return "piper" if all(map(Path.exists, files)) and find_spec("piper") else "espeak-ng"


def speak(character: str, text: str) -> Clip:
    """`character` is the name that an audience sees."""
    voice = VOICES.get(character) or GUESTS[crc32(character.encode()) % len(GUESTS)]
    words, maker = pronounced(text), engine()
    name = sha256(msgspec.json.encode([VERSION, maker, voice, words])).hexdigest()[:32]
    path = settings.LEAGUE_HOME / "spoken" / f"{name}.wav"
    with suppress(FileNotFoundError), wave.open(str(path)) as clip:
        os.utime(path)  # The clips that have gone longest unused are the first to go.
        return Clip(path, clip.getnframes() / RATE)
    synthesise = _piper if maker == "piper" else _espeak
    sound = _trimmed(synthesise(voice, words) if any(map(str.isalnum, words)) else np.zeros(0))
    _store(path, sound)
    if name.startswith("00"):  # One new clip in 256.
        prune(path.parent, MOST_CACHED_BYTES)
    return Clip(path, len(sound) / RATE)


def prune(clips: Path, most_bytes: int) -> None:
    with suppress(FileNotFoundError):  # Another process is pruning too.
        kept = 0
        for path in sorted(clips.iterdir(), key=lambda clip: -clip.stat().st_mtime):
            if (kept := kept + path.stat().st_size) > most_bytes:
                path.unlink()


def _espeak(voice: Voice, words: str) -> Sound:
    # The words go in on standard input, where they cannot be read as an option.
    command = [find("espeak-ng"), "-v", voice.espeak, "-s", str(round(160 * voice.tempo)), "-b1", "--stdin", "--stdout"]
    done = subprocess.run(command, input=words.encode(), capture_output=True)
    if done.returncode:
        raise MediaError(f"espeak-ng failed: {done.stderr.decode(errors='replace').strip()[-200:]}")
    samples = np.frombuffer(done.stdout[44:], "<i2")  # After the header. Its own voices are all at RATE.
    return np.asarray(samples / 32768)


def _piper(voice: Voice, words: str) -> Sound:
    from piper import SynthesisConfig

    with _loading:
        model = _piper_model(folder() / f"{voice.piper}.onnx")
    # Spoken slowly and played fast, a line keeps its length and rises in pitch.
    sentences = model.synthesize(words, SynthesisConfig(length_scale=voice.pitch / voice.tempo))
    sound = np.concatenate([np.zeros(1), *(np.pad(one.audio_float_array, (0, GAP)) for one in sentences)])
    at = np.arange(0, len(sound), voice.pitch * model.config.sample_rate / RATE)
    return np.asarray(np.interp(at, np.arange(len(sound)), sound))


@cache
def _piper_model(path: Path) -> Any:
    from onnxruntime import InferenceSession, SessionOptions
    from piper import PiperConfig, PiperVoice

    options = SessionOptions()
    options.intra_op_num_threads = 1  # Left alone it takes every core, and spins on them afterwards.
    options.enable_cpu_mem_arena = False  # An arena keeps the memory of the longest line for ever.
    try:
        config = PiperConfig.from_dict(msgspec.json.decode(Path(f"{path}.json").read_bytes()))
        return PiperVoice(config=config, session=InferenceSession(str(path), options, ["CPUExecutionProvider"]))
    except Exception as error:  # ONNX's errors share no base.
        raise MediaError(f"{path} is not a whole Piper voice. Run `league voices fetch` again.") from error


def _trimmed(sound: Sound) -> Sound:
    """Only the words, as loud as every other line."""
    heard = np.flatnonzero(np.abs(sound) > SILENCE)
    if not len(heard):
        return np.zeros(RATE // 10)
    sound = sound[max(0, heard[0] - MARGIN) : heard[-1] + MARGIN]
    return np.asarray(PEAK * np.tanh(sound * LOUDNESS / np.sqrt(np.mean(sound**2)) / PEAK))


def _store(path: Path, sound: Sound) -> None:
    path.parent.mkdir(exist_ok=True)
    draft = path.with_suffix(f".{uuid4().hex}")
    with wave.open(str(draft), "wb") as clip:
        clip.setparams((1, 2, RATE, 0, "NONE", ""))
        clip.writeframes((sound * 32767).astype("<i2").tobytes())
    draft.replace(path)

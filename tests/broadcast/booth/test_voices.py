import os
import wave
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from broadcast.booth import voices
from broadcast.booth.pronounce import pronounced
from broadcast.booth.voices import RATE, speak
from broadcast.media.programs import MediaError
from tests.support.booth import PROS
from tests.support.needs import program


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    program("espeak-ng")
    settings.LEAGUE_HOME = tmp_path


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("AhKd on 10♠ 2c", "ace of hearts, king of diamonds on ten of spades, deuce of clubs"),
        ("As I said, I hold As. Ah well.", "As I said, I hold ace of spades. Ah well."),
        ("AKs, J9o, TT+ and 76s", "ace king suited, jack nine offsuit, pocket tens or better and seven six suited"),
        ("pocket 9s, pocket QQ, 88 chips", "pocket nines, pocket queens, 88 chips"),
        ("99. The chart says raise 100%.", "pocket nines. The chart says raise 100 percent."),
        ("99. That costs 2.0 big blinds", "99. That costs 2 big blinds"),
        ("llama-3.3-70b is 50-50", "llama-3.3 70b is 50 50"),
        ("3-bet the BTN to 12.5bb, or 1 bb", "3 bet the button to 12.5 big blinds, or 1 big blind"),
        ("~62% at 3:1 for 2.5x, -EV", "about 62 percent at 3 to 1 for 2.5 times, minus E-V"),
        ("<break time='9s'/> [[h@l'oU]] \x01 5S", "break time 'nine of spades' h l'oU 5S"),
    ],
)
def test_notation_is_spoken_and_markup_is_not_obeyed(written, said):
    assert pronounced(written) == said


def test_each_character_has_a_voice_of_its_own_trimmed_and_level():
    clips = [speak(name, "I raise.") for name in ("Lou", "Nadia", "A stranger", *(pro.name for pro in PROS))]
    assert len({clip.samples().tobytes() for clip in clips}) == len(clips)
    for clip in clips:
        with wave.open(str(clip.path)) as sound:
            assert sound.getparams()[:4] == (1, 2, RATE, round(clip.seconds * RATE))
        samples = clip.samples() / 32768
        assert 0.09 < np.sqrt(np.mean(samples**2)) < 0.11
        assert min(np.abs(end).max() for end in (samples[: RATE // 20], samples[-RATE // 20 :])) > 0.003


def test_a_clip_is_made_once_and_whole_however_many_ask(monkeypatch):
    with ThreadPoolExecutor(4) as pool:
        (clip,) = set(pool.map(lambda _: speak("Lou", "Shuffle up and deal."), range(4)))
    assert list(clip.path.parent.iterdir()) == [clip.path]
    monkeypatch.setenv("LEAGUE_ESPEAK_NG", "no-such-program")
    assert speak("Lou", "Shuffle up and deal.") == clip
    with pytest.raises(MediaError, match="Install espeak-ng"):
        speak("Lou", "Something new.")


def test_text_is_never_an_option_and_no_words_are_a_short_silence():
    assert 0.3 < speak("Lou", "--version").seconds < 2
    assert speak("Lou", "… 🃏").seconds == 0.1


def test_the_clips_longest_unused_are_pruned():
    used, unused = speak("Lou", "Call."), speak("Lou", "Fold.")
    for when, clip in enumerate((used, unused)):
        os.utime(clip.path, (when, when))
    speak("Lou", "Call.")
    voices.prune(used.path.parent, used.path.stat().st_size)
    assert list(used.path.parent.iterdir()) == [used.path]

"""The station's encoder settings. Whatever the relay carries is made with them, so that it can go by stream copy."""

from msgspec import Struct

from engine.errors import InputError
from league import environment as env

KEYFRAME_S = 2
AUDIO_KBPS, SAMPLE_RATE = 128, 48_000
AUDIO = ["-c:a", "aac", "-b:a", f"{AUDIO_KBPS}k", "-ar", str(SAMPLE_RATE), "-ac", "2"]
HEADROOM = 0.7  # The share of an uplink that a stream may fill. The rest absorbs its dips, and the models' calls.
LEAST_KBPS, MOST_KBPS = 300, 6000
# Each height, with the least video bitrate at which the table's small print stays sharp, and the most that it can use.
LADDER = {1080: (4500, MOST_KBPS), 720: (1800, 4500), 540: (1000, 2500), 360: (LEAST_KBPS, 1200), 180: (0, LEAST_KBPS)}


class Encoder(Struct, frozen=True):
    """H.264 at a constant bitrate with a keyframe every two seconds, and AAC-LC."""

    width: int = 1280
    height: int = 720
    video_kbps: int = 3000
    fps: int = 30

    def __str__(self) -> str:
        return f"{self.height}p{self.fps} at {self.video_kbps:,} kb/s"

    def video(self, preset: str = "veryfast") -> list[str]:
        """ffmpeg's output options. A picture of another size is scaled."""
        rate, keyframes = f"{self.video_kbps}k", str(KEYFRAME_S * self.fps)
        return [
            *("-c:v", "libx264", "-preset", preset, "-pix_fmt", "yuv420p"),
            *("-s", f"{self.width}x{self.height}", "-r", str(self.fps)),
            *("-b:v", rate, "-minrate", rate, "-maxrate", rate, "-bufsize", rate, "-x264-params", "nal-hrd=cbr"),
            *("-g", keyframes, "-keyint_min", keyframes, "-sc_threshold", "0"),
        ]

    def arguments(self, preset: str = "veryfast") -> list[str]:
        return [*self.video(preset), *AUDIO]


def for_uplink(uplink_kbps: float, tallest: int = 1080) -> Encoder:
    video_kbps = int(HEADROOM * uplink_kbps - AUDIO_KBPS) // 50 * 50
    if video_kbps < LEAST_KBPS:
        needed = (LEAST_KBPS + AUDIO_KBPS) / HEADROOM / 1000 + 0.05
        raise InputError(f"An uplink of {uplink_kbps / 1000:g} Mb/s is too slow to stream. It takes {needed:.1f}.")
    height = next(height for height, (least, _) in LADDER.items() if height <= tallest and video_kbps >= least)
    return Encoder(height * 16 // 9, height, min(video_kbps, LADDER[height][1]))


def station_encoder(uplink_kbps: float = 0) -> Encoder:
    """Sized to this uplink, or else to the stated one. With neither, it is one that most uplinks carry."""
    tallest = int(env.choice("LEAGUE_STREAM_HEIGHT", "720", *(str(height) for height in LADDER if height != 720)))
    return for_uplink(uplink_kbps or stated_kbps() or 4500, tallest)


def stated_kbps() -> float:
    return 1000 * env.number("LEAGUE_UPLINK_MBPS", 0, most=100_000)

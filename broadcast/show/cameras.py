"""What turns the overlay into video, and which one a show uses."""

from typing import Protocol

from django.urls import reverse

from broadcast.media.encoder import Encoder
from broadcast.media.programs import find
from broadcast.overlay.studio import SCENES
from broadcast.show.children import python
from broadcast.show.models import KINDS, Show
from broadcast.show.obs import launch
from broadcast.show.obs.camera import ObsCamera
from broadcast.show.relay import Feed, Relay
from league import environment as env


class Camera(Protocol):
    name: str

    def roll(self, relay: Relay, scene: str) -> Feed: ...
    def cut(self, scene: str) -> None: ...
    def close(self) -> None: ...


class HeadlessCamera:
    name = "Headless Chromium"

    def __init__(self, url: str, encoder: Encoder) -> None:
        self.command = python("broadcast.show.headless", url, encoder.width, encoder.height, encoder.video_kbps)

    def roll(self, relay: Relay, scene: str) -> Feed:
        find("chromium")
        return relay.plug("camera", self.command)

    def cut(self, scene: str) -> None:
        """Its one page follows the studio by itself."""

    def close(self) -> None:
        """It ends when the relay unplugs it."""


def choice(asked: str = "") -> list[str]:
    """The cameras to try, in order. One that the streamer has named has no stand-in."""
    wanted = asked or env.choice("LEAGUE_CAMERA", "auto", "obs", "headless")
    if wanted != "auto":
        return [wanted]
    return ["obs"] if launch.is_named() else ["headless"] if launch.obstacle() else ["obs", "headless"]


def camera(kind: str, show: Show, site: str, encoder: Encoder) -> Camera:
    lesson = f"{site}{reverse('lesson-overlay')}?voice" if show.kind == "classroom" else ""
    if kind == "headless":
        return HeadlessCamera(lesson or f"{site}{reverse('programme')}?voice", encoder)
    pages = {title: f"{site}{reverse('scene', args=[scene])}?voice" for scene, title in SCENES.items()}
    return ObsCamera({KINDS["classroom"]: lesson} if lesson else pages, encoder)


def scene_name(show: Show, scene: str) -> str:
    return str(show) if show.kind == "classroom" else SCENES[scene]

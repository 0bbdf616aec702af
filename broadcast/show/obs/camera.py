"""OBS as the camera. It works in a profile and a scene collection of the league's own, and streams to the relay."""

import secrets
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress

from broadcast.media.encoder import AUDIO_KBPS, KEYFRAME_S, Encoder
from broadcast.show import launched
from broadcast.show.children import ffmpeg
from broadcast.show.obs import launch
from broadcast.show.obs.client import PATIENCE_S, ObsError
from broadcast.show.relay import TO_THE_RELAY, Feed, Relay

OURS = "Agent Poker League"
SOURCE_KIND = "browser_source"
OLDEST = 31  # Before it, the browser source lacks the CSS that the overlay is laid out with.
WIDTH, HEIGHT = 1920, 1080
CALL_WITHIN_S = 60  # The relay's listener gives up then, so that a crash leaves none waiting.
NO_BROWSER = (
    "This build of OBS has no browser source, so it cannot draw the overlay. "
    "Install OBS from obsproject.com, or use the headless camera."
)


class ObsCamera:
    """`pages` has each scene's name and the address of its page."""

    name = "OBS"

    def __init__(self, pages: dict[str, str], encoder: Encoder) -> None:
        self.pages, self.encoder, self.scene = pages, encoder, ""
        self.undo = ExitStack()

    def roll(self, relay: Relay, scene: str) -> Feed:
        self.undo.callback(launched.end, "obs")
        self.obs = obs = launch.reach()
        self.undo.callback(obs.close)
        if SOURCE_KIND not in obs.ask("GetInputKindList", unversioned=True)["inputKinds"]:
            raise ObsError(NO_BROWSER)
        if int((version := obs.ask("GetVersion")["obsVersion"]).partition(".")[0]) < OLDEST:
            raise ObsError(f"OBS {version} cannot draw the overlay. Update it to {OLDEST}, or use the headless camera.")
        if obs.ask("GetProfileList")["currentProfileName"] == OURS:
            self._stop_streaming()  # It is still calling a relay that crashed.
        if any(obs.ask(f"Get{output}Status")["outputActive"] for output in ("Stream", "Record")):
            raise ObsError("OBS is already streaming or recording. Stop that first.")
        self._borrow("Profile", "profile")
        self._borrow("SceneCollection", "sceneCollection")
        self._set_encoder()
        self._build_scenes()
        self.scene = ""
        self.cut(scene)
        server, key = f"rtmp://127.0.0.1:{launch.free_port()}/live", secrets.token_hex(8)
        service = {"server": server, "key": key}
        obs.ask("SetStreamServiceSettings", streamServiceType="rtmp_custom", streamServiceSettings=service)
        listen = "-timeout", str(CALL_WITHIN_S), "-analyzeduration", "500000", "-fpsprobesize", "0"
        feed = relay.plug("camera", ffmpeg(*listen, "-i", f"{server}/{key}", "-c", "copy", *TO_THE_RELAY))
        feed.child.wait_until_listening()
        self.undo.callback(_if_it_answers, self._stop_streaming)
        obs.ask("StartStream")
        return feed

    def cut(self, scene: str) -> None:
        if scene != self.scene:
            self.obs.ask("SetCurrentProgramScene", sceneName=scene)
            self.scene = scene

    def close(self) -> None:
        self.undo.close()

    def _borrow(self, kind: str, key: str) -> None:
        """Switch to ours, and afterwards back. The streamer's own, with their stream key, is never read or changed."""

        def current() -> str:
            return str(self.obs.ask(f"Get{kind}List")[f"current{kind}Name"])

        def switch(request: str, name: str) -> None:
            self.obs.ask(request, **{f"{key}Name": name})
            _wait(lambda: current() == name, f"OBS did not switch to {name}. Close any dialog that it has open.")

        if (theirs := current()) != OURS:
            self.undo.callback(_if_it_answers, lambda: switch(f"SetCurrent{kind}", theirs))
            known = OURS in self.obs.ask(f"Get{kind}List")[f"{key}s"]
            switch(f"SetCurrent{kind}" if known else f"Create{kind}", OURS)

    def _set_encoder(self) -> None:
        encoder, keyframes = self.encoder, KEYFRAME_S * self.encoder.fps
        canvas = {"baseWidth": WIDTH, "baseHeight": HEIGHT, "fpsNumerator": encoder.fps, "fpsDenominator": 1}
        self.obs.ask("SetVideoSettings", outputWidth=encoder.width, outputHeight=encoder.height, **canvas)
        parameters = {
            "StreamEncoder": "x264",
            "Preset": "veryfast",
            "VBitrate": encoder.video_kbps,
            "ABitrate": AUDIO_KBPS,
            "UseAdvanced": "true",
            "x264Settings": f"keyint={keyframes} min-keyint={keyframes} scenecut=0",
        }
        for name, value in parameters.items():
            self.obs.ask(
                "SetProfileParameter", parameterCategory="SimpleOutput", parameterName=name, parameterValue=str(value)
            )

    def _build_scenes(self) -> None:
        """What the streamer has added to a scene stays."""
        obs = self.obs
        scenes = {scene["sceneName"] for scene in obs.ask("GetSceneList")["scenes"]}
        inputs = {source["inputName"] for source in obs.ask("GetInputList")["inputs"]}
        if not scenes & self.pages.keys():  # No microphone goes on air until the streamer unmutes it.
            for device in filter(None, obs.ask("GetSpecialInputs").values()):
                obs.ask("SetInputMute", inputName=device, inputMuted=True)
        for scene, url in self.pages.items():
            page = {"url": url, "width": WIDTH, "height": HEIGHT, "reroute_audio": True, "shutdown": False}
            source = {"inputName": f"{scene} page", "inputSettings": page}
            if scene not in scenes:
                obs.ask("CreateScene", sceneName=scene)
            if source["inputName"] in inputs:
                obs.ask("SetInputSettings", **source)
                # If OBS opened before the server did, the page is the browser's error.
                with suppress(ObsError):
                    obs.ask("PressInputPropertiesButton", inputName=source["inputName"], propertyName="refreshnocache")
            else:
                obs.ask("CreateInput", sceneName=scene, inputKind=SOURCE_KIND, **source)

    def _stop_streaming(self) -> None:
        def stopped() -> bool:
            stream = self.obs.ask("GetStreamStatus")
            return not (stream["outputActive"] or stream["outputReconnecting"])

        if not stopped():
            self.obs.ask("StopStream")
            _wait(stopped, "OBS did not stop streaming.")


def _wait(condition: Callable[[], bool], otherwise: str) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        if time.monotonic() > deadline:
            raise ObsError(otherwise)
        time.sleep(0.1)


def _if_it_answers(step: Callable[[], None]) -> None:
    with suppress(ObsError):
        step()

import shutil
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from broadcast.booth import voices
from engine.errors import InputError
from league.terminal.command import LeagueCommand, asides, console


class Command(LeagueCommand):
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("verb", nargs="?", choices=["fetch"], help="download Piper's two voices (127 MB)")
        parser.add_argument("--say", metavar="TEXT", help="make a clip of this in each character's voice")

    def run(self, verb: str | None, say: str | None, **_: Any) -> dict[str, Any]:
        if verb == "fetch":
            fetch()
        clips = {name: str(voices.speak(name, say).path) for name in voices.VOICES} if say else {}
        return {"engine": voices.engine(), "folder": str(voices.folder()), "clips": clips}

    def show(self, result: dict[str, Any]) -> None:
        advice = " `league voices fetch` gets Piper's, which are more natural." * (result["engine"] != "piper")
        console.print(f"The voices come from {result['engine']}.{advice}")
        for name, path in result["clips"].items():
            console.print(f"  {name:14} {path}", soft_wrap=True)


def fetch() -> None:
    if not find_spec("piper"):
        raise InputError("Piper is not installed. It is under the GPL; `.venv/bin/pip install piper-tts` adds it.")
    from piper.download_voices import download_voice

    voices.folder().mkdir(parents=True, exist_ok=True)
    for name in voices.PIPER_VOICES:
        # A download that breaks off must not be left where it would pass for a voice.
        with TemporaryDirectory(dir=voices.folder()) as draft, asides.status(f"Fetching {name}"):
            try:
                download_voice(name, Path(draft))
            except OSError as error:
                raise InputError(f"{name} could not be downloaded: {error}.") from None
            for file in Path(draft).iterdir():
                shutil.move(file, voices.folder() / file.name)

"""Load a look in Chromium, with no server, and photograph moments of an edit list."""

import os
import sys
from base64 import b64decode
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar
from urllib.parse import urlsplit

import msgspec
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from broadcast.media import chromium
from broadcast.media.programs import MediaError
from broadcast.tape.edit import EditList
from broadcast.tape.looks import Look

if TYPE_CHECKING:
    from playwright.sync_api import Route

T = TypeVar("T")
ORIGIN = "http://tape.localhost"  # Nothing listens there: every request is answered from the project's own files.
PATIENCE_MS = 300_000  # A render runs at the lowest priority.
LOAD = """async ([edit, options]) => look.load(JSON.parse(edit), JSON.parse(options))"""
MOVING = """(times) => times.map((ms) => Boolean(look.moving(ms)))"""


def has_gpu() -> bool:
    cards = [*Path("/dev/dri").glob("renderD*"), *Path("/dev").glob("nvidia[0-9]")]
    return sys.platform != "linux" or any(os.access(card, os.R_OK | os.W_OK) for card in cards)


def flags(look: Look) -> list[str]:
    even = ["--force-color-profile=srgb", "--font-render-hinting=none", "--disable-lcd-text"]
    drawing = ["--enable-gpu", "--ignore-gpu-blocklist"] if look.webgl and has_gpu() else ["--disable-gpu"]
    return [*even, *drawing, "--enable-unsafe-swiftshader"]  # The last lets WebGL fall back on software.


class Camera:
    """Playwright keeps to a thread of its own, so that the caller's may go on using the database."""

    def __init__(self, look: Look, edit: EditList, size: tuple[int, int], draft: bool = False) -> None:
        self.look, self.size, self.html = look, size, render_to_string(look.template)
        options = {"extras": look.extras(edit), "draft": draft}
        self.handed = [msgspec.json.encode(part).decode() for part in (edit, options)]
        self.thread, self.opened = ThreadPoolExecutor(1, "camera"), ExitStack()
        self.faults: list[str] = []
        self.loaded = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.thread.submit(self.opened.close)
        self.thread.shutdown()

    def still(self, ms: float, quality: int = 92) -> bytes:
        """A JPEG."""

        def take() -> bytes:
            self.page.evaluate("async (ms) => { await look.draw(ms); }", ms)
            settings = {"format": "jpeg", "quality": quality, "optimizeForSpeed": True}
            return b64decode(self.devtools.send("Page.captureScreenshot", settings)["data"])

        return self._do(take)

    def moving(self, times: list[float]) -> list[bool]:
        return self._do(lambda: list(self.page.evaluate(MOVING, times)))

    def _do(self, job: Callable[[], T]) -> T:
        from playwright.sync_api import Error

        try:
            if not self.loaded:  # Chromium starts only when something is not in the cache.
                self.thread.submit(self._load).result()
            result = self.thread.submit(job).result()
        except Error as error:
            self.faults.append(error.message)
        if self.faults:
            raise MediaError(f"Chromium could not draw the picture: {self.faults[0].splitlines()[0]}")
        return result

    def _load(self) -> None:
        self.page = page = self.opened.enter_context(chromium.page(*self.size, *flags(self.look)))
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(error.message))
        page.route("**/*", self._answer)
        page.goto(ORIGIN)
        page.evaluate(LOAD, self.handed)
        self.devtools, self.loaded = page.context.new_cdp_session(page), True

    def _answer(self, route: "Route") -> None:
        path = urlsplit(route.request.url).path
        if route.request.url == f"{ORIGIN}/":
            route.fulfill(body=self.html, content_type="text/html")
        elif path.startswith("/static/") and (file := finders.find(path.removeprefix("/static/"))):
            route.fulfill(path=file)
        else:
            route.abort()

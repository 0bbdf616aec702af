"""A headless Chromium that shows our own pages and calls nobody."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from broadcast.media.programs import find

if TYPE_CHECKING:
    from playwright.sync_api import Page

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def page(width: int, height: int, *flags: str) -> Iterator["Page"]:
    """Playwright runs an event loop in this thread while the page is open, so Django's ORM refuses to work inside."""
    from playwright.sync_api import sync_playwright  # Slow to import, and most commands never need it.

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find("chromium"), args=[*QUIET, *flags])
        yield browser.new_page(viewport={"width": width, "height": height})

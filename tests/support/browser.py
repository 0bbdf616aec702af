import pytest
from playwright.sync_api import expect, sync_playwright

from broadcast.media.chromium import QUIET
from tests.support.needs import program

expect.set_options(timeout=60_000)


@pytest.fixture
def page():
    chromium = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page()
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        yield page
        assert not errors

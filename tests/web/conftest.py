import shutil

import pytest

from tests.web.site import serving


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path / "state") as served:
        yield served


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright  # only the dev extra has it

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "the browser tests need Chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """A phone far from the home's time zone. A script's error or a blocked resource fails the test."""
    context = browser.new_context(
        viewport={"width": 360, "height": 740}, has_touch=True, locale="en-GB", timezone_id="Pacific/Auckland"
    )
    opened, troubles = context.new_page(), []
    opened.on("pageerror", lambda error: troubles.append(str(error)))
    opened.on("console", lambda line: "Content Security" in line.text and troubles.append(line.text))
    yield opened
    context.close()
    assert not troubles

"""The `hyperplex` command, and headless Chromium to open its reports in."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest


def missing(reason):
    """Skips the test, except in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        missing("the report's tests need `chromium` on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def hyperplex(browser, tmp_path_factory):
    """Runs the command in the folder `hyperplex.folder`, and returns its output."""
    binary = os.environ.get("HYPERPLEX") or shutil.which("hyperplex")
    if binary is None:
        missing("the report's tests need `hyperplex` on PATH, or its path in HYPERPLEX")
    binary = Path(binary).resolve()

    def run(*arguments):
        command = [binary, "--quiet", *arguments]
        return subprocess.run(command, cwd=run.folder, stdout=subprocess.PIPE, text=True, check=True).stdout

    run.binary, run.folder = binary, tmp_path_factory.mktemp("reports")
    return run


@pytest.fixture(scope="session")
def chinese_font():
    if not (shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=zh"])):
        missing("this test needs a Chinese font, such as Debian's fonts-wqy-microhei")


@pytest.fixture(scope="session")
def settle():
    """Waits for a page's events of scrolling and moving, which come only with its next frame."""
    return lambda page: page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


@pytest.fixture
def visit(browser):
    """Opens a file, by default on a laptop. The test fails if the page logs anything or asks for another file."""
    contexts, problems = [], []

    def open_page(path, **device):
        contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 768}, "offline": True, **device}))
        contexts[-1].set_default_timeout(20_000)
        page, address = contexts[-1].new_page(), path.as_uri()
        page.on("pageerror", problems.append)
        page.on("dialog", lambda dialog: (problems.append(dialog), dialog.dismiss()))
        # Chromium warns when a test reads a canvas back.
        page.on("console", lambda note: "willReadFrequently" in note.text or problems.append(note))
        page.on("request", lambda request: request.url.partition("#")[0] == address or problems.append(request))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []

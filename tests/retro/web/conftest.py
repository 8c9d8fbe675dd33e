import importlib.util
import os
import shutil

import pytest

from tests.retro.web.support import LAPTOP, Server, Tab

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium. It lasts one module, since Playwright's event loop keeps `asyncio.run` from working."""
    chromium = shutil.which("chromium")
    if not chromium or not importlib.util.find_spec("playwright"):
        missing = "Playwright, which the extra `long` installs," if chromium else "chromium"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{missing} is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def serve(tmp_path):
    """`serve(*arguments)` starts a `Server`, which ends with the test."""
    servers = []

    def start(*arguments):
        servers.append(Server(tmp_path / f"server{len(servers)}", *arguments))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


@pytest.fixture
def visit(browser, serve):
    """`visit(link, device)` opens a `Tab`. Its problems fail the test. It closes before the servers end."""
    tabs = []

    def open_tab(link, device=LAPTOP):
        tabs.append(Tab(browser, link, device))
        return tabs[-1]

    yield open_tab
    problems = [problem for tab in tabs for problem in tab.problems]
    for tab in tabs:
        tab.close()
    assert problems == []

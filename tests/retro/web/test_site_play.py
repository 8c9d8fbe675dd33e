"""The static site, played in a real browser from a plain file host."""

import subprocess
import sys

import pytest

from retro.bench.site import file_host
from retro.recording.file import Recording
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from retro.window import panel
from tests.retro.web.site_tab import SiteTab
from tests.retro.web.support import LAPTOP, PHONE, TABLET

pytestmark = pytest.mark.long

LAUNCHER = "Strategy games of the 1990s"
PROGRAMS = [
    # The launcher's game and row, words of the first screen and of its help, and the keys that quit it, if short.
    ("StratSys", "New game", "The battle begins", "How to play", "qy"),
    ("StratSys", "Editor", "Icon 0", "Map stamps ground", "q"),
    ("WAR GAME", "New game", "Player Info", "How to play", "qy"),
    ("WAR GAME", "Editor", "55 zones", "Purple is the zone", "q"),
    ("Blobbos", "Start", "8 blobbos", "Hear a blobbo", "q"),
    ("Strego", "Editor", "Brush 1", "choose a terrain", "q"),
    ("Strego", "New game", "No title", "Stick, arrows", None),
    ("Board Warfare", "Editor", "Map editor", "Two right clicks", None),
    ("Board Warfare", "New game", "buys an army", "THE AIM", None),
]


@pytest.fixture(scope="module")
def address(site):
    """The site's address, which is not the host's root."""
    with file_host(site.parent) as root:
        yield f"{root}{site.name}/"


@pytest.fixture
def open_site(browser, address):
    """`open_site(device, query)` opens a tab. All of a test's tabs are in one browser, with the first one's device."""
    tabs = []

    def open_tab(device, query=""):
        context = tabs[0].page.context if tabs else browser.new_context(**device)
        tabs.append(SiteTab(context, address + query, device))
        return tabs[-1]

    yield open_tab
    tabs[0].close()
    assert [problem for tab in tabs for problem in tab.problems] == []


def test_stratsys_is_played_by_touch_goes_on_in_a_new_tab_and_verifies_on_the_desktop(open_site, tmp_path):
    tab = open_site(TABLET)
    tab.launch("StratSys", "New game")
    twin = Driver(LiveRun.launch("stratsys", None, 1, ("human", "computer:easy"), skip_title=True))
    tab.choose(twin, "Next unit")
    tab.wait_for("Click a dot")
    # The carrier is on square 5,20, and squares are 10 pixels wide.
    tab.click(63, 227)
    tab.wait_for("MP 22")
    tab.choose(twin, "Skip turn", "Yes")
    tab.wait_for("Round 2")
    tab.wait_for("select a unit")
    tab.page.close()

    tab = open_site(TABLET)
    tab.wait_for("OCEAN1, round 2")
    tab.launch("StratSys", "Continue")
    tab.wait_for("Round 2")
    tab.choose(twin, "Resign", "Yes")
    tab.wait_for("Team 2 wins")

    tab.page.get_by_role("button", name="Files").tap()
    buttons = tab.page.get_by_role("button", name="Download recordings/")
    tab.wait_until(lambda: buttons.count() == 2, "a recording of each sitting")
    lines = []
    for button in buttons.all():
        with tab.page.expect_download() as download:
            button.tap()
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        verified = subprocess.run([sys.executable, "-m", "retro", "verify", path], capture_output=True, text=True)
        assert verified.returncode == 0, verified.stdout + verified.stderr
        lines += [taken.line for _, taken in Recording(path).actions()]
    assert {"move 5,20 east", "skip", "resign"} < set(lines)


def test_a_bad_link_is_explained_and_every_game_and_editor_starts_and_takes_input(open_site):
    tab = open_site(LAPTOP, "?game=stratsys&scenario=NOWHERE")
    tab.wait_for("This link cannot be followed")
    assert "NOWHERE" in tab.text
    tab.key("Escape")
    tab.wait_for(LAUNCHER)
    assert "Quit" not in tab.text
    for game, row, first_words, help_words, quit_keys in PROGRAMS:
        if LAUNCHER not in tab.text:
            tab.page.goto(tab.page.url.partition("?")[0])
        tab.launch(game, row)
        if row == "Editor":
            tab.wait_for("Begin a new one")
            tab.key("Enter")
        tab.wait_for(first_words)
        tab.key("F1")
        tab.wait_for(help_words)
        if quit_keys:
            tab.key("Escape")
            for key in quit_keys:
                tab.key(key)
            tab.wait_for(LAUNCHER)


def test_a_linked_game_is_heard_and_then_watched_sought_and_played_on(open_site):
    tab = open_site(PHONE, "?game=stratsys&scenario=chess1&players=human,human&seed=1")
    twin = Driver(LiveRun.launch("stratsys", "chess1", 1, ("human", "human")))
    tab.choose(twin, "Start")
    assert tab.page.title() == "StratSys"
    tab.choose(twin, *["Skip turn", "Yes"] * 2)
    tab.wait_for("Round 2")
    tab.wait_until(lambda: tab.seen.get("loudest", 0) > 0.05, "a sound")
    tab.choose(twin, "Quit", "Yes")
    if LAUNCHER not in tab.text:
        tab.key("q")
    tab.launch("StratSys", "Recordings")
    for words, key in (("unfinished", "Enter"), ("Play on from its end", "Space")):
        tab.wait_for(words)
        tab.key(key)

    def tap_panel(x, y):
        box = tab.page.locator("canvas.panel").bounding_box()
        scale = box["width"] / panel.WIDTH
        middle = box["y"] + box["height"] / 2
        tab.page.touchscreen.tap(box["x"] + x * scale, middle + (y - panel.HEIGHT / 2) * scale)

    tab.wait_for("Round 1")
    tap_panel(*panel.BUTTONS[panel.Command.PAUSE].rect.centre)
    tab.wait_until(lambda: "Paused" in tab.note, "the pause")
    tap_panel(panel.TRACK.right, panel.TRACK.top)
    tab.wait_for("Round 2")
    tap_panel(panel.TRACK.left, panel.TRACK.top)
    tab.wait_until(lambda: "Paused at frame 0." in tab.note, "the start")
    tap_panel(*panel.BUTTONS[panel.Command.TURN_FORWARD].rect.centre)
    tab.wait_for("Round 1")
    tap_panel(*panel.BUTTONS[panel.Command.PLAY_ON].rect.centre)
    tab.wait_until(lambda: "Playing on from here" in tab.note, "the game")
    assert tab.page.locator("canvas").count() == 1
    tab.key("Tab")
    tab.wait_for("Click a dot")


def test_play_by_mail_says_that_it_needs_the_desktop(open_site):
    tab = open_site(LAPTOP, "?game=boardwarfare&players=human,human&option=passwords=yes&option=nodemo=yes")
    tab.wait_for("New Game")
    tab.key("n")
    tab.wait_for("Play by mail needs the desktop")


def test_the_page_answers_while_the_worker_is_busy_and_computers_can_be_paused(open_site):
    tab = open_site(LAPTOP, "?game=stratsys&players=computer:hard,computer:hard&seed=1")
    tab.wait_for("Round 1")
    tab.page.get_by_label("Pause").click()
    tab.wait_until(lambda: "Paused" in tab.note, "the pause")
    assert tab.page.get_by_label("Pause").get_attribute("aria-pressed") == "true"
    tab.page.keyboard.press("Alt+p")
    tab.page.keyboard.press("Alt+f")
    tab.wait_for("Round 2")
    # This stands for the longest of thoughts, since a real one may be over before the page is tried.
    tab.page.workers[0].evaluate("setTimeout(() => { for (;;); })")
    tab.page.keyboard.press("Alt+h")
    assert tab.page.get_by_text("the picture-tube look").is_visible()
    with tab.page.expect_download():
        tab.page.keyboard.press("Alt+s")

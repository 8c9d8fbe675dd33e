"""The real program in a real window, with real clicks and keys."""

import json
import sys
from contextlib import suppress

import numpy as np
import pytest

import retro
from formats.errors import BadFile
from retro.machine.inputs import KeyDown, MouseButton, PointAt
from retro.recording.file import Recording
from retro.recording.schema import ActionTaken
from tests.retro.host.desktop import Desktop, eventually
from tests.support import cli

CARRIER = 8 + 45, 32 + 195
"""The middle of square 5,20."""


@pytest.fixture
def desktop():
    with Desktop() as desktop:
        yield desktop


def records(rec):
    """Return the frame records of a recording, as far as it has been written."""
    found = []
    with suppress(BadFile):
        found.extend(Recording(rec).records())
    return found


def actions(rec):
    return [entry for record in records(rec) for entry in record.log if isinstance(entry, ActionTaken)]


def inputs(rec):
    return [each for record in records(rec) for each in record.inputs]


def picture_in(shown):
    """Left, top, width and height of the picture, found by its looks: it is all that is bright."""
    bright = shown.max(axis=2) > 60
    columns, rows = np.flatnonzero(bright.any(axis=0)), np.flatnonzero(bright[:, bright.any(axis=0).argmax()])
    return (columns[0], rows[0], columns[-1] + 1 - columns[0], rows[-1] + 1 - rows[0]) if rows.size else (0, 0, 0, 0)


@pytest.mark.long
def test_a_game_in_the_window_verifies_headless_and_goes_on_after_closing(desktop, home):
    desktop.start("play", "stratsys")
    title = retro.boot("stratsys").rgb()
    desktop.point(10, 970)
    eventually(lambda: np.array_equal(desktop.grab()[:800:2, :1280:2], title[:400]), "the title, pixel for pixel")
    desktop.point(2 * 150, 2 * 446)
    desktop.xdotool("click", 1)
    desktop.point(2 * CARRIER[0], 2 * CARRIER[1])
    desktop.xdotool("click", 1, "key", "Up", "Return", "s", "y")
    [rec] = eventually(lambda: list((home / "recordings").glob("*.rec")), "a recording")
    eventually(lambda: len(actions(rec)) > 4, "the computer move")
    assert "retro resume" in desktop.close()

    assert [action.line for action in actions(rec)[:2]] == ["move 5,20 north", "skip"]
    assert cli("verify", rec).status == 0
    last = actions(rec)[-1].state_hash
    assert retro.load_game(home / "stratsys" / "AUTOSAVE.SAV").state_hash() == last

    desktop.start("resume")
    desktop.close("super+q")
    [second] = set((home / "recordings").iterdir()) - {rec}
    assert records(second)[0].log[0].state_hash == last


@pytest.mark.long
def test_clicks_hit_the_same_pixel_at_any_size(desktop, tmp_path, home):
    desktop.start("play", "stratsys", "--record", tmp_path / "a.rec")
    sizes = {(640, 496): 640, (1000, 775): 1000, (1500, 700): 900, (700, 1000): 700, None: 1548}
    for size, expected in sizes.items():
        if size:
            desktop.xdotool("windowmove", desktop.window, 20, 40, "windowsize", desktop.window, *size)
        else:
            desktop.xdotool("key", "alt+Return")
        eventually(lambda size=size: desktop.box()[2:] == (size or (1600, 1200)), f"a window of {size}")
        wanted = expected, expected * 3 // 4
        eventually(lambda wanted=wanted: picture_in(desktop.grab())[2:] == wanted, f"a picture of {wanted}")
        left, top, width, height = picture_in(desktop.grab())
        for x, y in ((0, 0), (639, 479), CARRIER):
            desktop.point(left + (2 * x + 1) * width // 1280, top + (2 * y + 1) * height // 960)
            desktop.xdotool("click", 1)
    desktop.close()
    clicked, pointer = [], None
    for each in inputs(tmp_path / "a.rec"):
        if isinstance(each, PointAt):
            pointer = each.x, each.y
        elif each == MouseButton(0, True):
            clicked.append(pointer)
    assert clicked == [(0, 0), (639, 479), CARRIER] * len(sizes)
    settings = json.loads((home / "settings.json").read_text())
    assert (settings["size"], settings["full_screen"]) == ([700, 1000], True)


@pytest.mark.long
@pytest.mark.parametrize(("layout", "typed"), [("fr", "azé2@"), ("de", 'qw2"@')])
def test_characters_follow_the_layout(desktop, tmp_path, layout, typed):
    desktop.run("setxkbmap", layout)
    desktop.start("play", "stratsys", "--record", tmp_path / "a.rec")
    desktop.xdotool("key", "Return", "v")
    # By X's key codes: the places of a US keyboard's Q, W and 2, then Shift and AltGr.
    desktop.xdotool("key", 24, 25, 11, "50+11", "108+19" if layout == "fr" else "108+24")
    desktop.close()
    downs = [each for each in inputs(tmp_path / "a.rec") if isinstance(each, KeyDown) and each.typed][1:]
    assert "".join(down.typed for down in downs) == typed
    assert [down.code for down in downs[:3]] == [0x10, 0x11, 0x03]


def typed_in(rec):
    return "".join(each.typed or "" for each in inputs(rec) if isinstance(each, KeyDown))


@pytest.mark.parametrize(
    ("layout", "typed"),
    [
        ("ru", "qwS,"),
        *(pytest.param(layout, "qwS,", marks=pytest.mark.long) for layout in ("il", "gr", "ara", "th", "ru,us")),
        pytest.param("us -variant dvorak", "',Ow", marks=pytest.mark.long),
    ],
)
def test_keys_count_by_place_only_under_a_layout_without_latin_letters(desktop, tmp_path, home, layout, typed):
    desktop.run("setxkbmap", *layout.split())
    desktop.start("play", "stratsys", "--record", tmp_path / "a.rec")
    # By X's key codes: Enter, the places of Q, W, Shift+S and the comma, and Alt+M, which Dvorak has there too.
    desktop.xdotool("key", 36, 24, 25, "50+39", 59, "64+58")
    eventually((home / "settings.json").exists, "the sound muted")
    desktop.close()
    assert typed_in(tmp_path / "a.rec") == typed


@pytest.mark.long
def test_a_dead_key_still_types_where_an_input_method_is_set(desktop, tmp_path):
    desktop.run("setxkbmap", "de")
    desktop.environment["XMODIFIERS"] = "@im=uim"
    desktop.start("play", "stratsys", "--record", tmp_path / "a.rec")
    desktop.xdotool("key", 36, 21, 26)
    desktop.close()
    assert typed_in(tmp_path / "a.rec").endswith("é")


PRINT_TEXT = """
import pygame
from retro.host.window import Window

with Window("text", print):
    while (event := pygame.event.wait()).type != pygame.QUIT:
        if event.type == pygame.TEXTINPUT:
            print(event.text, end="")
"""


@pytest.mark.long
@pytest.mark.parametrize(("asked_for", "text"), [("", " gks"), ("1", "한")])
def test_an_input_method_takes_keys_only_if_asked_for(desktop, tmp_path, asked_for, text):
    desktop.start_input_method(tmp_path)
    desktop.environment["RETRO_INPUT_METHOD"] = asked_for
    desktop.start_command([sys.executable, "-c", PRINT_TEXT], "text")
    # Shift+Space turns Korean on.
    desktop.xdotool("key", "--delay", 100, "shift+space", "g", "k", "s", "Return")
    assert desktop.close().splitlines()[-1] == text


WHOLE_DESKTOP = 0, 0, 1600, 1200


def settings_in(home):
    stored = json.loads((home / "settings.json").read_text())
    return stored["size"], stored["full_screen"]


def place_window(desktop, left, top):
    """Give the window its natural size, and return its box."""
    desktop.xdotool("windowsize", desktop.window, 640, 496, "windowmove", desktop.window, left, top)
    eventually(lambda: picture_in(desktop.grab())[2] == 640 and abs(desktop.box()[0] - left) < 9, "the window placed")
    return desktop.box()


@pytest.mark.long
def test_full_screen_and_back_keeps_the_size_the_place_and_the_pointers_pixel(desktop, tmp_path, home):
    desktop.start("play", "stratsys", "--record", tmp_path / "a.rec")
    box = place_window(desktop, 700, 500)
    desktop.point(600, 100)
    # In full screen the picture is 1548 x 1161, and starts at 26, 0.
    for wanted, pointer in ((WHOLE_DESKTOP, (1478, 243)), (box, (600, 100))):
        desktop.press_until("alt+Return", wanted)
        eventually(lambda pointer=pointer: desktop.pointer() == pointer, f"the pointer at {pointer}")
    desktop.close()
    assert [each for each in inputs(tmp_path / "a.rec") if isinstance(each, PointAt)][-1] == PointAt(600, 100)
    assert settings_in(home) == ([640, 496], False)


@pytest.mark.long
def test_a_maximised_window_is_so_again_after_full_screen(desktop):
    desktop.start("play", "stratsys")
    box = place_window(desktop, 300, 200)
    desktop.toggle_maximised()
    maximised = desktop.box()
    desktop.press_until("alt+Return", WHOLE_DESKTOP)
    desktop.press_until("alt+Return", maximised)
    desktop.toggle_maximised()
    eventually(lambda: desktop.box() == box, "the window as it was before it was maximised")


@pytest.mark.long
def test_a_start_in_full_screen_goes_back_to_the_stored_size(desktop, home):
    home.mkdir()
    (home / "settings.json").write_text('{"size": [800, 620], "full_screen": true}')
    desktop.start("play", "stratsys")
    eventually(lambda: desktop.box() == WHOLE_DESKTOP, "full screen")
    desktop.xdotool("key", "alt+Return")
    eventually(lambda: desktop.box()[2:] == (800, 620) and picture_in(desktop.grab())[2] == 800, "the stored size")
    left, top, _, _ = desktop.box()
    assert (0 <= left <= 800, 0 < top <= 580) == (True, True)
    desktop.close()
    assert settings_in(home) == ([800, 620], False)


@pytest.mark.long
def test_full_screen_fills_the_monitor_that_the_window_is_on(desktop, home):
    desktop.run("xrandr", "--setmonitor", "large", "900/90x1200/120+0+0", "screen")
    desktop.run("xrandr", "--setmonitor", "small", "700/70x600/60+900+0", "none")
    desktop.start("play", "stratsys")
    box = place_window(desktop, 920, 40)
    desktop.point(320, 240)
    desktop.press_until("alt+Return", (900, 0, 700, 600))
    eventually(lambda: picture_in(desktop.grab())[2:] == (700, 525), "a picture that fills it")
    desktop.press_until("alt+Return", box)
    desktop.close()
    assert settings_in(home) == ([640, 496], False)


@pytest.mark.long
def test_a_replay_is_watched_wound_back_and_played_on(desktop, tmp_path, home):
    pc = retro.boot("stratsys", options={"unregistered": True}, record=tmp_path / "a.rec")
    title = pc.rgb()
    for key in ("Enter", "Tab", "Up"):
        pc.key(key)

    def see(picture, what):
        eventually(lambda: np.array_equal(desktop.grab()[:480:2, :1280:2], picture[:240]), what)

    desktop.start("replay", tmp_path / "a.rec")
    see(pc.rgb(), "the last picture")
    desktop.xdotool("key", "comma")
    desktop.point(2 * 300, 2 * 490)
    desktop.xdotool("mousedown", 1)
    desktop.point(2, 2 * 490)
    desktop.xdotool("mouseup", 1)
    see(title, "the title again")
    desktop.xdotool("key", "End")
    see(pc.rgb(), "the last picture again")
    desktop.point(2 * 540, 2 * 510)
    desktop.xdotool("click", 1)
    eventually(lambda: desktop.box()[2:] == (1280, 992), "the window without the controls")
    assert "Recorded in" in desktop.close()
    [second] = (home / "recordings").iterdir()
    log = [entry for record in records(tmp_path / "a.rec") for entry in record.log]
    assert records(second)[0].log[0].state_hash == log[-1].state_hash
    assert cli("verify", second).status == 0


def test_the_launcher_leads_into_a_game_and_back(desktop, home):
    def is_launcher():
        # The blue of its panes, which no game has there.
        return tuple(desktop.grab()[820, 1200]) == (8, 24, 113)

    desktop.start()
    eventually(is_launcher, "the launcher")
    desktop.xdotool("key", "Down", "Return", "Return")
    eventually(lambda: not is_launcher() and list(home.glob("recordings/stratsys-*.rec")), "StratSys")
    desktop.xdotool("key", "q", "y")
    eventually(is_launcher, "the launcher again")
    assert "Recorded in" in desktop.close()

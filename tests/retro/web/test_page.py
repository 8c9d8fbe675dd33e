"""The page's own devices in a real browser, with the test at the machine's end."""

import json
import threading
import zlib
from base64 import b64encode
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from io import BytesIO
from itertools import groupby
from shutil import copytree

import msgspec
import numpy as np
import pytest
from PIL import Image

from retro.machine.inputs import Input
from retro.machine.keys import CHARACTERS, CODES
from tests.retro.web.support import LAPTOP, PHONE, TABLET

pytestmark = pytest.mark.long

BARE_PAGE = """<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<link rel="stylesheet" href="page.css"><body style="position: fixed; inset: 0; margin: 0"><script type="module">
import { Page } from "./page.js";
window.messages = [];
window.page = new Page(document.body, (message) => messages.push(message));
</script>"""
LEFT_CLICK, RIGHT_CLICK = ([[4, button, True], [4, button, False]] for button in (0, 1))


class Devices:
    """A `Page` with no server behind it."""

    def __init__(self, page):
        self.page = page
        self.cdp = page.context.new_cdp_session(page)
        self.size = 640, 480

    def update(self, body=b"", **header):
        self.size = header.get("size", self.size)
        encoded = json.dumps(header).encode()
        update = len(encoded).to_bytes(4, "little") + encoded + (zlib.compress(body) if body else b"")
        self.page.evaluate("(bytes) => page.update(Uint8Array.from(bytes).buffer)", list(update))

    def inputs(self):
        """Return the input since the last call, all of which the machine must accept."""
        messages = self.page.evaluate("new Promise((done) => setTimeout(() => done(messages.splice(0)), 80))")
        inputs = [each for message in messages for each in message.get("inputs", [])]
        msgspec.convert(inputs, list[Input])
        return [each for each, _ in groupby(inputs)]

    def sent(self, field):
        return [message[field] for message in self.page.evaluate("messages") if field in message]

    @property
    def box(self):
        return self.page.locator("canvas").bounding_box()

    def position(self, x, y):
        box, (width, height) = self.box, self.size
        return box["x"] + (x + 0.5) * box["width"] / width, box["y"] + (y + 0.5) * box["height"] / height

    def colours(self, x, y, width):
        script = "(canvas, [x, y, width]) => [...canvas.getContext('2d').getImageData(x, y, width, 1).data]"
        return bytes(self.page.locator("canvas").evaluate(script, [x, y, width])).hex(" ", 4).split()

    def touch(self, kind, *positions):
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(positions)]
        self.cdp.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def key(self, code, key, kind="keydown", **more):
        """Send a key's event as some layout would, and tell whether the browser is left to act on it."""
        script = "(canvas, [kind, fields]) => canvas.dispatchEvent(new KeyboardEvent(kind, fields))"
        fields = {"code": code, "key": key, "bubbles": True, "cancelable": True, **more}
        return self.page.locator("canvas").evaluate(script, [kind, fields])


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = copytree(files("retro.web") / "page", tmp_path_factory.mktemp("site") / "page")
    (folder / "index.html").write_text(BARE_PAGE)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def open_page(visit, address):
    return lambda device=LAPTOP: Devices(visit(address, device).page)


def test_updates_change_the_picture_and_the_cursor_leaves_no_trace(open_page):
    devices = open_page()
    black, red, green, blue = "000000ff", "ff0000ff", "00ff00ff", "0000ffff"
    devices.update(bytes([1, 2, 3]), size=[320, 200], palette="000000ff000000ff000000ff", rect=[1, 5, 3, 1])
    assert devices.colours(0, 5, 5) == [black, red, green, blue, black]
    devices.update(bytes([3]), rect=[1, 5, 1, 1])
    assert devices.colours(0, 5, 5) == [black, green, green, blue, black]
    cursor = {"width": 3, "height": 1, "hot": [1, 0], "keep": "010001", "flip": "000103"}
    devices.update(cursor=cursor, pointer=[2, 5])
    assert devices.colours(0, 5, 5) == [black, green, red, black, black]

    devices.page.mouse.move(*devices.position(100, 50))
    assert devices.inputs() == [[3, 100, 50]]
    assert devices.colours(99, 50, 3) == [black, red, blue]
    assert devices.colours(0, 5, 5) == [black, green, green, blue, black]
    devices.update(handled=1, pointer=[200, 50])
    assert devices.colours(99, 50, 3) + devices.colours(199, 50, 3) == [black] * 4 + [red, blue]
    devices.update(palette="ff0000", pointer=[])
    assert devices.colours(199, 50, 3) == [red] * 3
    assert devices.page.evaluate("messages") == [{"shown": 4}, {"shown": 5}]


def test_text_stays_text_and_lights_light(open_page):
    devices = open_page()
    region = devices.page.locator("[aria-live]")
    devices.update(text=["Gold", "10", "End"], lights=6)
    kept = region.locator("div").last.element_handle()
    devices.update(text=["<b>Gold</b>", "20", "End", "10"])
    assert region.text_content() == "<b>Gold</b>\n20\nEnd\n10\n"
    assert kept.evaluate("(line) => line.isConnected")
    assert devices.page.locator(".lights .on").all_text_contents() == ["Num", "Caps"]


@pytest.mark.parametrize(
    ("width", "height", "ratio", "size"),
    [(1366, 657, 1, [640, 480]), (1001, 903, 1, [320, 200]), (900, 700, 2, [1024, 768]), (1200, 640, 1.5, [640, 350])],
)
def test_the_pointer_is_on_the_pixel_that_shows_under_it(open_page, width, height, ratio, size):
    devices = open_page({"viewport": {"width": width, "height": height}, "device_scale_factor": ratio})
    devices.update(size=size, palette="000000ff00ff")
    box = devices.box
    assert box["width"] / box["height"] == pytest.approx(4 / 3, abs=1e-3)
    assert max(box["width"] / width, box["height"] / height) > 0.9
    for x, y in [(0, 0), (size[0] - 1, size[1] - 1), (211, 157)]:
        devices.update(b"\1", rect=[x, y, 1, 1])
        shot = np.array(Image.open(BytesIO(devices.page.screenshot())).convert("RGB"))
        lit = np.argwhere((shot == (255, 0, 255)).all(axis=2))
        for row, column in (lit[0], lit[-1]):
            devices.page.mouse.click(column / ratio, row / ratio)
            assert devices.inputs() == [[3, x, y], *LEFT_CLICK]
        devices.update(b"\1", rect=[x, y, 1, 1])


def test_buttons_drags_and_the_wheel(open_page):
    devices = open_page()
    mouse, keyboard = devices.page.mouse, devices.page.keyboard
    mouse.click(*devices.position(10, 20), button="right")
    assert devices.inputs() == [[3, 10, 20], *RIGHT_CLICK]
    keyboard.down("Control")
    mouse.down()
    keyboard.up("Control")
    mouse.up()
    assert [each for each in devices.inputs() if each[0] == 4] == RIGHT_CLICK
    mouse.down()
    mouse.move(1279, devices.position(0, 30)[1])
    mouse.up()
    assert devices.inputs() == [[3, 10, 20], [4, 0, True], [3, 639, 30], [4, 0, False]]
    mouse.move(*devices.position(10, 20))
    for right, down in [(0, 60), (0, 60), (-240, 0)]:
        mouse.wheel(right, down)
        devices.page.wait_for_timeout(50)
    assert devices.inputs() == [[3, 10, 20], [5, 0, 1], [5, -2, 0]]


def test_a_us_keyboard_has_the_machines_codes_and_needs_no_click(open_page):
    devices = open_page()
    browsers_names = {"Esc": "Escape", "Ctrl": "Control", "RightCtrl": "ControlRight", "RightShift": "ShiftRight"}
    browsers_names |= {"RightAlt": "AltRight"} | {name: f"Arrow{name}" for name in ("Up", "Down", "Left", "Right")}
    expected = {browsers_names.get(name, name): code for name, code in CODES.items()}
    expected = {name: code for name, code in expected.items() if name not in ("F5", "F6", "F11", "F12")}
    expected |= {plain: code for code, (plain, shifted) in CHARACTERS.items() if plain != shifted}
    expected |= {"NumpadEnter": 0x11C, "Numpad4": 0x4B, "NumpadAdd": 0x4E, "NumpadDivide": 0x135}
    for name in expected:
        devices.page.keyboard.press(name)
    assert [each[:2] for each in devices.inputs()] == [[tag, code] for code in expected.values() for tag in (1, 2)]


def test_characters_follow_the_layout(open_page):
    devices = open_page()
    for code, key, more, expected in [
        ("KeyY", "z", {}, [0x15, "z"]),  # German
        ("Semicolon", "Ö", {"shiftKey": True}, [0x27, "Ö"]),
        ("IntlBackslash", "§", {}, [0x56, "§"]),
        ("KeyM", ",", {"keyCode": 188}, [0x32, ","]),  # French
        ("KeyY", "z", {"ctrlKey": True}, [0x15, "z"]),
        ("CapsLock", "Escape", {}, [0x01, ""]),
        ("KeyQ", "/", {"keyCode": 81}, [0x10, "q"]),  # Hebrew
        ("KeyD", "\u0432", {}, [0x20, "d"]),  # Russian
        ("KeyF", "\u0410", {"modifierCapsLock": True}, [0x21, "F"]),
        ("Slash", ".", {}, [0x35, "/"]),
        ("KeyS", "\u044b", {"ctrlKey": True}, [0x1F, "s"]),
    ]:
        assert not devices.key(code, key, **more)
        devices.key(code, key, "keyup")
        assert devices.inputs() == [[1, *expected], [2, expected[0]]]


def test_alt_gr_and_dead_keys_make_plain_characters(open_page):
    devices = open_page()
    # Windows sends a Ctrl before AltGr.
    devices.key("ControlLeft", "Control", ctrlKey=True)
    devices.key("AltRight", "AltGraph", modifierAltGraph=True)
    devices.key("KeyQ", "@", modifierAltGraph=True)
    assert devices.inputs() == [[1, 0x1D, ""], [2, 0x1D], [1, 0x10, "@"]]
    assert devices.key("Equal", "Dead")
    devices.key("KeyE", "é")
    assert devices.inputs() == [[1, 0x12, "é"]]
    devices.key("", "è", "keypress", charCode=ord("è"))
    assert devices.inputs() == [[1, 0x56, "è"], [2, 0x56]]


def test_repeats_are_dropped_the_browser_keeps_its_keys_and_blur_lets_go(open_page):
    devices = open_page()
    devices.key("KeyA", "a")
    assert not devices.key("KeyA", "a", repeat=True)
    assert all(devices.key(name, name) for name in ("F5", "F11", "F12"))
    assert devices.key("KeyL", "l", ctrlKey=True)
    assert devices.key("KeyR", "r", metaKey=True)
    assert devices.key("ArrowLeft", "ArrowLeft", altKey=True)
    devices.page.mouse.move(*devices.position(1, 1))
    devices.page.mouse.down()
    assert devices.inputs() == [[1, 0x1E, "a"], [3, 1, 1], [4, 0, True]]
    devices.page.evaluate("dispatchEvent(new Event('blur'))")
    assert devices.inputs() == [[2, 0x1E], [4, 0, False]]


def test_the_alt_keys_work_the_page_and_its_settings_are_remembered(open_page):
    devices = open_page()
    page = devices.page
    for keys in ("Alt+w", "Alt+m", "Alt+Enter"):
        page.keyboard.press(keys)
    page.wait_for_function("document.fullscreenElement")
    assert {each[1] for each in devices.inputs()} == {CODES["Alt"]}
    page.reload()
    assert devices.box["height"] == 480
    assert page.get_by_label("Mute").get_attribute("aria-pressed") == "true"
    page.get_by_label("Whole-number scaling").click()
    assert devices.box["height"] == 798
    assert page.evaluate("document.activeElement.tagName") == "CANVAS"
    page.keyboard.press("Alt+h")
    page.keyboard.press("Shift+Tab")
    assert page.evaluate("document.activeElement.ariaLabel") == "Full screen"
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.tagName") == "CANVAS"


SETTINGS = dict.fromkeys(["whole_numbers", "muted", "picture_tube", "paused", "fast"], False)


def test_a_machine_with_settings_is_asked_to_switch_them(open_page):
    devices = open_page()
    page = devices.page
    assert page.get_by_label("Pause").count() == 0
    devices.update(settings=SETTINGS, note="<b>Saved</b>", title="Strego")
    assert (page.get_by_role("status").text_content(), page.title()) == ("<b>Saved</b>", "Strego")
    for letter in "pfmwc":
        page.keyboard.press(f"Alt+{letter}")
    for name in ("Pause", "Fast-forward", "Mute"):
        page.get_by_label(name).click()
    assert "".join(devices.sent("shortcut")) == "pfmwcpfm"
    assert page.locator("[aria-pressed=true]").count() == 0
    devices.update(settings=dict.fromkeys(SETTINGS, True))
    assert page.locator("[aria-pressed=true]").count() == 4
    assert devices.box["height"] == 480
    page.keyboard.press("Alt+h")
    assert page.get_by_text("the picture-tube look").is_visible()


def test_the_picture_tube_has_a_dark_gap_for_each_scan_line(open_page):
    devices = open_page({"viewport": {"width": 1400, "height": 900}})
    settings = SETTINGS | {"whole_numbers": True, "picture_tube": True}
    devices.update(size=[320, 200], palette="808080", settings=settings)
    assert devices.box["height"] == 800
    shot = Image.open(BytesIO(devices.page.screenshot(clip=devices.box))).convert("L")
    middle = np.array(shot)[300:500, 533].astype(int)
    assert (middle[::2] - middle[1::2] > 30).all()


def test_a_screenshot_has_the_modes_size_and_no_cursor(open_page):
    devices = open_page()
    devices.update(bytes([1]), size=[320, 200], palette="000000ff0000", rect=[7, 5, 1, 1])
    devices.update(cursor={"width": 1, "height": 1, "hot": [0, 0], "keep": "00", "flip": "01"}, pointer=[2, 2])
    with devices.page.expect_download() as download:
        devices.page.keyboard.press("Alt+s")
    with Image.open(download.value.path()) as shot:
        assert (shot.format, shot.size) == ("PNG", (320, 200))
        assert np.argwhere(np.array(shot.convert("RGB"))).tolist() == [[5, 7, 0]]


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["mouse", "touch"])
def test_the_panel_lies_under_the_picture_and_takes_the_pointer(open_page, device):
    devices = open_page(device)
    devices.update(panel={"width": 640, "height": 40, "palette": "00ff00", "pixels": b64encode(bytes(25600)).decode()})
    picture, panel = (canvas.bounding_box() for canvas in devices.page.locator("canvas").all())
    assert panel["y"] == pytest.approx(picture["y"] + picture["height"], abs=1)
    assert panel["y"] + panel["height"] <= device["viewport"]["height"]
    press = devices.page.touchscreen.tap if device is PHONE else devices.page.mouse.click
    press(panel["x"] + panel["width"] / 4, panel["y"] + panel["height"] / 2)
    down, up = (each for each in devices.sent("panel") if each["event"] in ("down", "up"))
    assert (down["event"], up["event"]) == ("down", "up")
    assert (down["x"], down["y"]) == pytest.approx((160, 20), abs=2)
    assert devices.inputs() == []
    assert devices.page.evaluate("document.activeElement.role") == "application"
    devices.update(panel=False)
    assert devices.page.locator("canvas").count() == 1


def test_the_page_works_where_storage_is_forbidden(open_page):
    devices = open_page()
    devices.page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})")
    devices.page.reload()
    devices.page.keyboard.press("Alt+w")
    assert devices.box["height"] == 480


def test_tap_drag_and_long_press(open_page):
    devices = open_page(TABLET)
    start, end = devices.position(100, 100), devices.position(300, 200)
    devices.page.touchscreen.tap(*start)
    assert devices.inputs() == [[3, 100, 100], *LEFT_CLICK]
    devices.touch("Start", start)
    devices.touch("Move", end)
    devices.touch("End")
    assert devices.inputs() == [[3, 100, 100], [4, 0, True], [3, 300, 200], [4, 0, False]]
    devices.touch("Start", start)
    devices.page.wait_for_function("messages.length")
    devices.touch("End")
    assert devices.inputs() == [[3, 100, 100], *RIGHT_CLICK]


def test_two_fingers_zoom_and_pan_and_click_nothing(open_page):
    devices = open_page(PHONE)
    width, (x, y) = devices.box["width"], devices.position(320, 240)
    devices.touch("Start", (x - 20, y), (x + 20, y))
    devices.touch("Move", (x - 60, y), (x + 60, y))
    devices.touch("Move", (x - 20, y - 30), (x + 100, y - 30))
    devices.touch("End")
    assert devices.inputs() == []
    assert devices.box["width"] == pytest.approx(3 * width, abs=1)
    assert devices.position(320, 240) == pytest.approx((x + 40, y - 30), abs=2)
    devices.page.touchscreen.tap(*devices.position(300, 250))
    assert devices.inputs() == [[3, 300, 250], *LEFT_CLICK]


def test_touch_keys_the_stick_and_the_devices_keyboard(open_page):
    devices = open_page(PHONE)
    page = devices.page
    assert page.get_by_text("Fire").is_hidden()
    devices.update(keys=[{"label": "Esc", "code": 1, "typed": None}], stick=True)
    page.get_by_role("button", name="Esc").tap()
    assert devices.inputs() == [[1, 1, None], [2, 1]]
    stick = page.get_by_label("Stick").bounding_box()
    devices.touch("Start", (stick["x"] + 5, stick["y"] + stick["height"] / 2))
    devices.touch("End")
    page.get_by_text("Fire").tap()
    assert devices.inputs() == [[6, 0, -100, 0, 0], [6, 0, 0, 0, 0], [6, 0, 0, 0, 1], [6, 0, 0, 0, 0]]

    page.get_by_text("Keyboard").tap()
    for word in ("a", "ab", "aé"):
        devices.cdp.send(
            "Input.imeSetComposition", {"text": word, "selectionStart": len(word), "selectionEnd": len(word)}
        )
    presses = [each[1:] for each in devices.inputs() if each[0] == 1]
    assert presses == [[0x1E, "a"], [0x30, "b"], [CODES["Backspace"], ""], [0x56, "é"]]


def test_pads_count_from_their_first_press(open_page):
    devices = open_page()

    def set_pads(*pads):
        listed = [
            pad
            and {
                "index": index,
                "mapping": "standard",
                "axes": pad[0],
                "buttons": [{"pressed": n in pad[1]} for n in range(16)],
            }
            for index, pad in enumerate(pads)
        ]
        script = """(pads) => {
            navigator.getGamepads = () => pads;
            dispatchEvent(new Event("gamepadconnected"));
            return new Promise((done) => requestAnimationFrame(done));
        }"""
        devices.page.evaluate(script, listed)
        return devices.inputs()

    tilted = [0.9, 0], []
    assert set_pads(tilted, ([0, 0], [])) == []
    assert set_pads(tilted, ([0.2, 0], [1])) == [[6, 0, 0, 0, 2]]
    assert set_pads(tilted, ([0.625, -1], [])) == [[6, 0, 50, -100, 0]]
    assert set_pads(([0, 0], [0]), ([0.625, 0], [14])) == [[6, 0, -100, 0, 0], [6, 1, 0, 0, 1]]
    assert set_pads(([0, 0], [0]), None) == [[6, 0, 0, 0, 0]]


def heard(devices, *updates):
    """Return one second of the page's sound, at 48 kHz, after some updates."""
    devices.page.evaluate("""() => {
        window.audio = new OfflineAudioContext(1, 48000, 48000);
        window.AudioContext = function () { return audio; };
    }""")
    devices.page.keyboard.press("Shift")
    for update in updates:
        devices.update(**update)
    return np.array(
        json.loads(devices.page.evaluate("audio.startRendering().then((sound) => `[${sound.getChannelData(0)}]`)"))
    )


TONES = {"tones": [[2000, 400], [150, 1000]]}, {"tones": [[50, 0]]}


def test_tones_have_their_pitch_and_length(open_page):
    sound = heard(open_page(), *TONES)
    loud = np.flatnonzero(abs(sound) > 0.05)
    tones = sound[loud[0] : loud[-1]]
    assert len(tones) / 48_000 == pytest.approx(0.2, abs=0.005)
    rises = np.diff(np.sign(tones)) > 0
    assert (rises[:7200].sum(), rises[7200:].sum()) == pytest.approx((60, 50), abs=2)


def test_a_sample_replaces_the_last_and_is_kept(open_page):
    first = {"sample": {"id": 0, "rate": 2000, "length": 500}, "body": np.full(500, -16384, "<i2").tobytes()}
    second = {"sample": {"id": 1, "rate": 8000, "length": 8000}, "body": np.full(8000, 999, "<i2").tobytes()}
    sound = heard(open_page(), first, second, {"sample": {"id": 0, "rate": 2000, "length": -1}})
    assert sound[100:11_900] == pytest.approx(-0.5)
    assert not sound[12_100:].any()


def test_mute_is_silent(open_page):
    devices = open_page()
    devices.page.add_init_script("localStorage.setItem('retro.muted', 'true')")
    devices.page.reload()
    assert not heard(devices, *TONES).any()


def test_a_link_without_its_key_and_an_old_browser_get_a_message(serve, visit):
    link = serve("wargame", "--players", "human,human").seats[0]
    tab = visit(link.partition("#")[0])
    tab.page.get_by_text("This link lacks its key").wait_for()
    tab.page.evaluate("(link) => { location.href = link }", link)
    tab.wait_until(lambda: tab.size, "a picture")
    tab.page.add_init_script("delete window.DecompressionStream")
    tab.page.reload()
    tab.page.get_by_text("This browser is too old").wait_for()

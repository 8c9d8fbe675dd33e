"""The Map Maker on the site, in Chromium."""

import io
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from PIL import Image

from formats.pictures import modern
from retro.app.opening import open_editor
from retro.recording.file import Recording
from retro.runtime.driver import Driver
from retro.verify.compare import verify

pytestmark = pytest.mark.long


@pytest.fixture
def tab(site, visit):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield visit(f"http://127.0.0.1:{server.server_port}/")
        finally:
            server.shutdown()


def press(tab, *keys):
    for key in keys:
        tab.page.locator("canvas").first.press(key)


def open_in_map_maker(tab, row):
    tab.wait_for("Editor")
    tab.size = 640, 480
    tab.page.mouse.click(*tab.position(50, 200))
    tab.wait_for("By Patrick")
    tab.page.mouse.click(*tab.position(290, 280))
    tab.wait_for("Join 4 files")
    tab.page.mouse.click(*tab.position(200, 248))
    tab.wait_for("File 1")
    press(tab, "End", *["ArrowUp"] * row, "Enter")


def zones_on_desktop(path):
    return next(line for line in Driver(open_editor("wargame", [str(path)])).text() if " zones" in line)


def test_each_kind_of_picture_gives_the_desktops_zones_and_a_recording_that_verifies(tab, shared, tmp_path):
    world = Image.open(shared / "inputs/world.png").convert("RGB")
    exif = Image.Exif()
    exif[0x112] = 6
    paths = [tmp_path / name for name in ("a.png", "b.jpg", "c.gif", "d.bmp", "e.jpg")]
    paths[0].write_bytes((shared / "inputs/world.png").read_bytes())
    world.rotate(90, expand=True).save(paths[1], quality=95, exif=exif)
    indexed = world.quantize(64)
    indexed.save(paths[2], transparency=indexed.getpixel((0, 0)))
    world.save(paths[3])
    paths[4].write_bytes(paths[1].read_bytes()[:100])
    tab.wait_for("Editor")
    tab.page.locator("input[type=file]").last.set_input_files(paths)
    tab.page.get_by_role("alert").filter(has_text="5").wait_for()

    open_in_map_maker(tab, 0)
    tab.wait_for("the browser cannot read this JPEG")
    press(tab, "Escape")
    for row, path in enumerate(paths[3::-1], 1):
        open_in_map_maker(tab, row)
        tab.wait_for(" ".join(zones_on_desktop(path).split()))
        press(tab, "Escape")
    tab.wait_for("Editor")

    tab.page.get_by_role("button", name="Files", exact=True).click()
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Download all").click()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "all")
    recordings = sorted((tmp_path / "all").rglob("*.rec"))
    assert [verify(path).ok for path in recordings] == [True] * 4
    read = {}
    for path in recordings:
        read |= {each.name.lower(): each.data for record in Recording(path).records() for each in record.disk}
    for path in paths[:4]:
        kind = Image.open(io.BytesIO(path.read_bytes())).format
        wanted = modern.true_colour(path.read_bytes(), "", kind).astype(int)
        off = np.abs(modern.true_colour(read[f"{path.stem}.png"], "", "PNG") - wanted)
        print(kind, off.max(), zones_on_desktop(path))
        assert off.max() <= (8 if kind == "JPEG" else 0)

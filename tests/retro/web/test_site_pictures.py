"""The Map Maker on the site, in Chromium."""

import io
import zipfile

import numpy as np
import pytest
from PIL import Image

from formats.pictures import modern
from retro.app.opening import open_editor
from retro.bench.site import file_host
from retro.recording.file import Recording
from retro.runtime.driver import Driver
from retro.verify.compare import verify
from tests.retro.web.site_tab import SiteTab
from tests.retro.web.support import LAPTOP

pytestmark = pytest.mark.long


@pytest.fixture
def tab(site, browser):
    with file_host(site) as link, browser.new_context(**LAPTOP) as context:
        yield SiteTab(context, link, LAPTOP)


def open_in_map_maker(tab, rows_from_end):
    tab.launch("WAR GAME", "Editor")
    tab.wait_for("Join 4 files")
    for key in "End", "ArrowUp":
        tab.key(key)
    tab.key("Enter")
    tab.wait_for("File 1")
    for key in "End", *["ArrowUp"] * rows_from_end, "Enter":
        tab.key(key)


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
    tab.page.get_by_role("alert").filter(has_text="Added").wait_for()

    open_in_map_maker(tab, 0)
    tab.wait_for("the browser cannot read this JPEG")
    tab.key("Escape")
    for row, path in enumerate(paths[3::-1], 1):
        open_in_map_maker(tab, row)
        tab.wait_for(" ".join(zones_on_desktop(path).split()))
        tab.key("Escape")
        tab.wait_for("Discard")
        tab.page.keyboard.press("d")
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
        assert off.max() <= (8 if kind == "JPEG" else 0)

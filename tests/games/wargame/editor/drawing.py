"""Pictures for the Map Maker, and ways to run it."""

import numpy as np
from PIL import Image, ImageDraw

from formats import wargame
from formats.files import MemoryDrive
from games.wargame.editor.draft import open_draft
from retro.runtime import catalogue
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from retro.sdk.game_info import Launch
from tests.support import cli

BLUE, GREEN, SAND = (0, 73, 182), (73, 182, 73), (219, 219, 146)


def sheet(colour="white"):
    image = Image.new("RGB", (640, 400), colour)
    return image, ImageDraw.Draw(image)


def grid(columns=3, rows=2, width=1):
    image, pen = sheet()
    for n in range(1, columns):
        pen.line([640 * n // columns, 0, 640 * n // columns, 399], "black", width)
    for n in range(1, rows):
        pen.line([0, 400 * n // rows, 639, 400 * n // rows], "black", width)
    return image, pen


def islands():
    """Zones 0 and 1 share an island. Zone 2 lies off it."""
    image, pen = sheet(BLUE)
    pen.rectangle([40, 40, 200, 300], GREEN, "black")
    pen.rectangle([200, 40, 360, 300], SAND, "black")
    pen.rectangle([440, 100, 600, 260], GREEN, "black")
    return image, pen


def saved(image, folder, name="A.PNG"):
    image.save(folder / name)
    return folder / name


def drafted(image, folder, **options):
    return open_draft(MemoryDrive({"A.PNG": saved(image, folder).read_bytes()}), ["A.PNG"], options)


def neighbours(map_):
    return [zone.neighbours for zone in map_.zones]


def pixels(map_):
    return np.frombuffer(map_.pixels, np.uint8).reshape(400, 640)


def opened(path):
    return wargame.parse(path.read_bytes(), path.name)


def edit(folder, *files, **options):
    """The command's outcome, and the map if it wrote one."""
    output = folder / "OUT.WGM"
    outcome = cli("edit", "wargame", *files, "--output", output, *(f"--option={n}={v}" for n, v in options.items()))
    return outcome, opened(output) if output.exists() else None


def boot(*files):
    port = catalogue.port("wargame")
    found = catalogue.gather(port, [str(file) for file in files])
    return Driver(LiveRun(port, Launch(port.name, "", False, 0, (), {}, editing=found.names), found))

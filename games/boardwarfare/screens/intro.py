"""The pictures before the game (BW-163): those of the user's copy of the original, or else ours."""

import textwrap
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from formats.errors import BadFile
from formats.picture import Picture
from formats.pictures import pcx
from games.boardwarfare.ui import layout
from games.boardwarfare.ui.context import is_press
from retro.machine.disk import Drive
from retro.sdk.session import Session
from retro.ui.devices import start_devices
from vga import Pixels, Rect

FOLDER = "pics"
_FULL_SCREEN_SIZES = ((320, 200), (320, 400), (360, 480), (640, 200), (640, 350), (640, 400), (640, 480))
"""The sizes of the modes whose pictures filled the monitor, though not all had square pixels."""
_SHADES, _SHADE_FRAMES, _PICTURE_FRAMES, _MESSAGE_FRAMES = 8, 3, 180, 300
_COLUMNS, _WHITE = 72, 15


async def show(session: Session) -> None:
    """Show the pictures until they end or a key or a click skips them. Their mode stays set, and the pointer hidden."""
    session.pc.adapter.set_mode(0x105 if layout.chosen(session.launch.options).is_large else 0x101)
    start_devices(session)
    session.pc.mouse.hide()
    for slide in _slides(session):
        if isinstance(slide, str):
            skipped = await _show_error(session, slide)
        else:
            skipped = await _show_picture(session, slide)
        if skipped:
            session.controls.flush()
            return


def _slides(session: Session) -> Iterator[Picture | str]:
    """Yield the pictures of the first drive that has a good one, and an error message for each bad one so far."""
    disk = session.pc.disk
    drives = (disk.home, disk.bundled) if session.launch.bundled else (disk.given, disk.home, disk.bundled)
    for drive in drives:
        shown = False
        for slide in _read(drive, session.pc.screen.rect):
            if isinstance(slide, BadFile):
                yield f"{slide} (your copy, in the home folder of the game)" if drive is disk.home else str(slide)
            else:
                shown = True
                yield slide
        if shown:
            return


def _read(drive: Drive, screen: Rect) -> Iterator[Picture | BadFile]:
    """Yield a drive's pictures in the order of their names, or their errors. Each is read only when it is due."""
    try:
        names = sorted((name for name in drive.listing(FOLDER) if _is_picture(name)), key=str.upper)
    except BadFile as error:
        yield error
        return
    for path in (f"{FOLDER}/{name}" for name in names):
        try:
            yield _fit_to_screen(drive.read(path), path, screen.width, screen.height)
        except BadFile as error:
            yield error


def _is_picture(name: str) -> bool:
    # A Macintosh leaves hidden files of the same name beside those that it copies.
    return name.upper().endswith(".PCX") and not name.startswith(".")


@lru_cache(maxsize=1)
def _fit_to_screen(data: bytes, name: str, screen_width: int, screen_height: int) -> Picture:
    """Return a PCX file's picture, centred and as large as fits. A small one grows by a whole factor."""
    picture = pcx.parse(data, name)
    wide, tall = picture.width, picture.height
    if (wide, tall) in _FULL_SCREEN_SIZES:
        width, height = screen_width, screen_height
    elif times := min(screen_width // wide, screen_height // tall):
        width, height = wide * times, tall * times
    else:
        width, height = (
            min(screen_width, max(1, wide * screen_height // tall)),
            min(screen_height, max(1, tall * screen_width // wide)),
        )
    palette = np.zeros((256, 3), np.uint8)
    palette[: len(picture.palette)] = picture.palette
    if (wide, tall) == (screen_width, screen_height):
        return Picture(picture.pixels, palette)
    rows, columns = ((2 * np.arange(new) + 1) * old // (2 * new) for new, old in ((height, tall), (width, wide)))
    fitted = picture.pixels[np.ix_(rows, columns)]
    palette[np.bincount(fitted.ravel(), minlength=256) == 0] = 0
    # The border gets the darkest colour, which is black if the picture leaves one unused.
    pixels: Pixels = np.full((screen_height, screen_width), palette.sum(axis=1).argmin(), np.uint8)
    pixels[(screen_height - height) // 2 :, (screen_width - width) // 2 :][:height, :width] = fitted
    return Picture(pixels, palette)


async def _show_picture(session: Session, picture: Picture) -> bool:
    """Fade a picture in and out. Return True if the user skips the intro."""
    levels = picture.palette.astype(int) >> 2
    session.pc.screen.put_image(0, 0, picture.pixels)
    for shade in (*range(1, _SHADES), *range(_SHADES, -1, -1)):
        session.pc.adapter.set_colours(levels * shade // _SHADES)
        if await session.controls.pause(_PICTURE_FRAMES if shade == _SHADES else _SHADE_FRAMES, is_press):
            return True
    return False


async def _show_error(session: Session, message: str) -> bool:
    """Say for a while why a picture is left out. Return True if the user skips the intro.

    It is no pop-up, since that would stop a game that nobody attends.
    """
    screen = session.pc.screen
    screen.clear()
    session.pc.adapter.reset_colours()
    lines = ["The intro leaves out a picture.", "", *textwrap.wrap(message, _COLUMNS)]
    for n, line in enumerate(lines):
        screen.text(
            screen.rect.width // 2 - 4 * len(line), screen.rect.height // 2 + 9 * (2 * n - len(lines)), line, _WHITE
        )
    return await session.controls.pause(_MESSAGE_FRAMES, is_press)

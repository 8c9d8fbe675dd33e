"""The pictures before the game (BW-163): those of the user's copy of the original, or else ours."""

import textwrap
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from formats.errors import BadFile
from formats.picture import Picture
from formats.pictures import pcx
from retro.machine.disk import Drive
from retro.machine.keyboard import Key
from retro.sdk.session import Session
from retro.ui.controls import Click, Control
from vga import Pixels

FOLDER = "pics"
_MODE, _WIDTH, _HEIGHT = 0x101, 640, 480
_SCREENS = ((320, 200), (320, 400), (360, 480), (640, 200), (640, 350), (640, 400))
"""Modes whose pixels were not square: their pictures filled the monitor."""
_SHADES, _SHADE_FRAMES, _PICTURE_FRAMES, _MESSAGE_FRAMES = 8, 3, 180, 300
_COLUMNS, _WHITE = 72, 15


async def show(session: Session) -> None:
    """It leaves mode 101h set, and the pointer hidden."""
    session.pc.adapter.set_mode(_MODE)
    session.controls.start_mouse()
    session.pc.mouse.hide()
    for slide in _slides(session):
        if await (_complain(session, slide) if isinstance(slide, str) else _fade_through(session, slide)):
            session.controls.flush()
            return


def _slides(session: Session) -> Iterator[Picture | str]:
    """The pictures of the first drive that has a good one, and what is wrong with the others. Each is read when due."""
    disk = session.pc.disk
    for drive in (disk.home, disk.bundled) if session.launch.bundled else (disk.given, disk.home, disk.bundled):
        shown = False
        for slide in _read(drive):
            if isinstance(slide, BadFile):
                yield f"{slide}{' (your copy, in the home folder of the game)' * (drive is disk.home)}"
            else:
                shown = True
                yield slide
        if shown:
            return


def _read(drive: Drive) -> Iterator[Picture | BadFile]:
    try:
        names = sorted((name for name in drive.listing(FOLDER) if _is_picture(name)), key=str.upper)
    except BadFile as error:
        yield error
        return
    for path in (f"{FOLDER}/{name}" for name in names):
        try:
            yield _for_the_screen(drive.read(path), path)
        except BadFile as error:
            yield error


def _is_picture(name: str) -> bool:
    """A Macintosh leaves hidden files of the same name beside those that it copies."""
    return name.upper().endswith(".PCX") and not name.startswith(".")


@lru_cache(maxsize=1)
def _for_the_screen(data: bytes, name: str) -> Picture:
    """Centred, and as large as fits. A small one grows by a whole number, so that its pixels stay alike."""
    picture = pcx.parse(data, name)
    wide, tall = picture.width, picture.height
    if (wide, tall) in _SCREENS:
        width, height = _WIDTH, _HEIGHT
    elif times := min(_WIDTH // wide, _HEIGHT // tall):
        width, height = wide * times, tall * times
    else:
        width, height = min(_WIDTH, max(1, wide * _HEIGHT // tall)), min(_HEIGHT, max(1, tall * _WIDTH // wide))
    palette = np.zeros((256, 3), np.uint8)
    palette[: len(picture.palette)] = picture.palette
    if (wide, tall) == (_WIDTH, _HEIGHT):
        return Picture(picture.pixels, palette)
    rows, columns = ((2 * np.arange(new) + 1) * old // (2 * new) for new, old in ((height, tall), (width, wide)))
    fitted = picture.pixels[np.ix_(rows, columns)]
    palette[np.bincount(fitted.ravel(), minlength=256) == 0] = 0
    pixels: Pixels = np.full((_HEIGHT, _WIDTH), palette.sum(axis=1).argmin(), np.uint8)
    pixels[(_HEIGHT - height) // 2 :, (_WIDTH - width) // 2 :][:height, :width] = fitted
    return Picture(pixels, palette)


async def _fade_through(session: Session, picture: Picture) -> bool:
    """True if the user skips."""
    levels = picture.palette.astype(int) >> 2
    session.pc.screen.put_image(0, 0, picture.pixels)
    for shade in (*range(1, _SHADES), *range(_SHADES, -1, -1)):
        session.pc.adapter.dac.levels[:] = levels * shade // _SHADES
        if await session.controls.pause(_PICTURE_FRAMES if shade == _SHADES else _SHADE_FRAMES, _skips):
            return True
    return False


async def _complain(session: Session, message: str) -> bool:
    """No pop-up, which would stop a game that nobody attends."""
    screen = session.pc.screen
    screen.clear()
    session.pc.adapter.reset_colours()
    lines = ["The intro leaves out a picture.", "", *textwrap.wrap(message, _COLUMNS)]
    for n, line in enumerate(lines):
        screen.text((_WIDTH - 8 * len(line)) // 2, _HEIGHT // 2 + 9 * (2 * n - len(lines)), line, _WHITE)
    return await session.controls.pause(_MESSAGE_FRAMES, _skips)


def _skips(control: Control) -> bool:
    return isinstance(control, Key | Click)

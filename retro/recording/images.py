"""Pictures and films of the screen, through Pillow."""

import io
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image

from formats.files import write_file
from retro.recording.run import Run
from vga import Pixels

_SHORTEST, _LONGEST = 2, 300
"""Hundredths of a second that a picture of a film stays: viewers slow shorter ones down, and longer ones bore."""


def _image(pixels: Pixels, palette: Pixels) -> Image.Image:
    image = Image.frombytes("P", (pixels.shape[1], pixels.shape[0]), pixels.tobytes())
    image.putpalette(palette.tobytes())
    return image


def save_png(path: Path, pixels: Pixels, palette: Pixels) -> None:
    file = io.BytesIO()
    _image(pixels, palette).save(file, "PNG")
    write_file(path, file.getvalue())


class Film:
    """A GIF in the making. Only what changed is kept of each picture, and that packed."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []
        self._shown: tuple[Pixels, Pixels] | None = None
        self._held: tuple[Image.Image, tuple[int, int]] | None = None
        self._held_for = 0.0

    @property
    def empty(self) -> bool:
        return self._held is None

    def pace(self, run: Run, frame: int) -> None:
        """The machine's picture stays until `frame`."""
        pc = run.pc
        if pc.frame < 0:
            return
        if self._held is None or self._held_for >= _SHORTEST:
            self._take(pc.adapter.scanout(), pc.adapter.palette())
        self._held_for += (frame - pc.frame) * 100 / pc.rate

    def save(self, path: Path) -> None:
        self._held_for = _LONGEST
        self._emit()
        write_file(path, b"".join(self._parts) + b";")

    def _take(self, pixels: Pixels, palette: Pixels) -> None:
        height, width = pixels.shape
        left, top, right, bottom = 0, 0, width, height
        if self._shown is None:
            header, _ = GifImagePlugin.getheader(_image(pixels, palette), info={"loop": 0, "optimize": False})
            self._parts += header
        else:
            before, colours = self._shown
            if before.shape != pixels.shape:
                # A GIF has one size, so a later mode is stretched to the first one's.
                right, bottom = before.shape[::-1]
                pixels = pixels[np.arange(bottom) * height // bottom][:, np.arange(right) * width // right]
            if np.array_equal(colours, palette):
                changed = pixels != before
                rows, columns = np.flatnonzero(changed.any(1)), np.flatnonzero(changed.any(0))
                if not rows.size:
                    return
                left, top, right, bottom = int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1
        self._emit()
        self._shown = pixels, palette
        self._held = _image(pixels[top:bottom, left:right], palette), (left, top)

    def _emit(self) -> None:
        if self._held:
            hundredths = min(_LONGEST, int(self._held_for))
            self._parts += GifImagePlugin.getdata(*self._held, duration=hundredths * 10, include_color_table=True)
            self._held_for %= 1

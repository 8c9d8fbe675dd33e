"""Pictures and films of the screen, through Pillow."""

import io
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image

from formats.files import write_file
from vga import Pixels

_SHORTEST, _LONGEST = 2, 300
"""Hundredths of a second that a picture of a film stays: viewers slow shorter ones down, and longer ones bore."""


def _image(pixels: Pixels, palette: Pixels) -> Image.Image:
    image = Image.frombytes("P", (pixels.shape[1], pixels.shape[0]), pixels.tobytes())
    image.putpalette(palette.tobytes())
    return image


def png_bytes(pixels: Pixels, palette: Pixels) -> bytes:
    file = io.BytesIO()
    _image(pixels, palette).save(file, "PNG")
    return file.getvalue()


def save_png(path: Path, pixels: Pixels, palette: Pixels) -> None:
    write_file(path, png_bytes(pixels, palette))


class PngWriter:
    """OUT0001.png and so on, one for each picture that differs from the one before."""

    most = 9_999

    def __init__(self, path: Path) -> None:
        self.count = self.size = 0
        self._path = path
        self._last: object = None

    def show(self, pixels: Pixels, palette: Pixels, seconds: float) -> None:
        picture = pixels.shape, palette[pixels].tobytes()
        if picture != self._last:
            data = png_bytes(pixels, palette)
            self._last, self.count, self.size = picture, self.count + 1, self.size + len(data)
            write_file(self._numbered(self.count), data)

    def finish(self) -> str:
        return str(self._numbered(1)) + f" to {self._numbered(self.count).name}" * (self.count > 1)

    def _numbered(self, number: int) -> Path:
        return self._path.with_stem(f"{self._path.stem}{number:04}")


class GifWriter:
    """A GIF in the making. Only what changed is kept of each picture, and that packed."""

    most = 100_000

    def __init__(self, path: Path) -> None:
        self.count = self.size = 0
        self._path = path
        self._last: tuple[Pixels, Pixels] | None = None
        self._parts: list[bytes] = []
        self._shown: tuple[Pixels, Pixels] | None = None
        self._held: tuple[Image.Image, tuple[int, int]] | None = None
        self._held_for = 0.0

    def show(self, pixels: Pixels, palette: Pixels, seconds: float) -> None:
        self._last = pixels, palette
        if self._held is None or self._held_for >= _SHORTEST:
            self._take(pixels, palette)
        self._held_for += seconds * 100

    def finish(self) -> str:
        assert self._last is not None
        self._held_for = max(self._held_for, _SHORTEST)
        self._take(*self._last)
        self._held_for = _LONGEST
        self._emit()
        write_file(self._path, b"".join(self._parts) + b";")
        return str(self._path)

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
        self._shown, self.count = (pixels, palette), self.count + 1
        self._held = _image(pixels[top:bottom, left:right], palette), (left, top)

    def _emit(self) -> None:
        if self._held:
            hundredths = min(_LONGEST, int(self._held_for))
            parts = GifImagePlugin.getdata(*self._held, duration=hundredths * 10, include_color_table=True)
            self._parts += parts
            self.size += sum(map(len, parts))
            self._held_for %= 1

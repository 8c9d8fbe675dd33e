"""Writes the screen as a PNG, as numbered PNGs or as an animated GIF, through Pillow."""

import io
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image

from formats.outputs import GIF, PNG, check_output, write_output
from retro.machine.changed_pixels import changed_area
from vga import Pixels

# A GIF's delays are in hundredths of a second. Viewers slow shorter ones down, and longer ones bore.
_MIN_DELAY = 2
_MAX_DELAY = 300


def _image(pixels: Pixels, palette: Pixels) -> Image.Image:
    image = Image.frombytes("P", (pixels.shape[1], pixels.shape[0]), pixels.tobytes())
    image.putpalette(palette.tobytes())
    return image


def png_bytes(pixels: Pixels, palette: Pixels) -> bytes:
    """Return a picture of colour indexes as the content of a PNG file."""
    file = io.BytesIO()
    _image(pixels, palette).save(file, "PNG")
    return file.getvalue()


def save_png(path: Path, pixels: Pixels, palette: Pixels) -> None:
    """Write a picture of colour indexes as a PNG file, or raise `BadFile`."""
    write_output(path, png_bytes(pixels, palette), PNG)


class PngWriter:
    """Writes OUT0001.png and so on, one for each picture that differs from the one before.

    `count` is the number of pictures so far, and `size` their bytes.
    """

    MAX_PICTURES = 9_999

    def __init__(self, path: Path) -> None:
        self.count = 0
        self.size = 0
        self._path = path
        self._last: object = None

    def add(self, pixels: Pixels, palette: Pixels, seconds: float) -> None:
        """Write the next picture, unless it looks like the last. How long it shows does not matter here."""
        picture = pixels.shape, palette[pixels].tobytes()
        if picture == self._last:
            return
        data = png_bytes(pixels, palette)
        self._last = picture
        self.count += 1
        self.size += len(data)
        write_output(self._numbered(self.count), data, PNG)

    def finish(self) -> str:
        """Return the names of the first and the last file, for the user."""
        first = self._numbered(1)
        return f"{first} to {self._numbered(self.count).name}" if self.count > 1 else str(first)

    def _numbered(self, number: int) -> Path:
        return self._path.with_stem(f"{self._path.stem}{number:04}")


class GifWriter:
    """Builds an animated GIF in memory, keeping of each picture only the rectangle that changed, packed.

    `count` is the number of pictures so far, and `size` their bytes.
    """

    MAX_PICTURES = 100_000

    def __init__(self, path: Path) -> None:
        check_output(path, GIF)
        self.count = 0
        self.size = 0
        self._path = path
        self._parts: list[bytes] = []
        self._last_added: tuple[Pixels, Pixels] | None = None
        self._last_kept: tuple[Pixels, Pixels] | None = None
        self._pending: tuple[Image.Image, tuple[int, int]] | None = None
        """The latest changed rectangle and its corner. It is encoded once its delay is known."""
        self._pending_delay = 0.0

    def add(self, pixels: Pixels, palette: Pixels, seconds: float) -> None:
        """Add a picture that shows for so long. It is dropped if it comes too soon after the one before."""
        self._last_added = pixels, palette
        if self._pending is None or self._pending_delay >= _MIN_DELAY:
            self._keep(pixels, palette)
        self._pending_delay += seconds * 100

    def finish(self) -> str:
        """Write the file, which rests on the last picture, and return its name."""
        assert self._last_added is not None
        self._pending_delay = max(self._pending_delay, _MIN_DELAY)
        self._keep(*self._last_added)
        self._pending_delay = _MAX_DELAY
        self._encode_pending()
        write_output(self._path, b"".join(self._parts) + b";", GIF)
        return str(self._path)

    def _keep(self, pixels: Pixels, palette: Pixels) -> None:
        if self._last_kept is None:
            header, _ = GifImagePlugin.getheader(_image(pixels, palette), info={"loop": 0, "optimize": False})
            self._parts += header
            changed, corner = pixels, (0, 0)
        else:
            old_pixels, old_palette = self._last_kept
            # A GIF has one size, so a later mode is stretched to the first one's.
            pixels = _stretched(pixels, *old_pixels.shape)
            changed, corner = pixels, (0, 0)
            if np.array_equal(old_palette, palette):
                area = changed_area(old_pixels, pixels)
                if area is None:
                    return
                changed, corner = pixels[area.slices], (area.left, area.top)
        self._encode_pending()
        self._last_kept = pixels, palette
        self._pending = _image(changed, palette), corner
        self.count += 1

    def _encode_pending(self) -> None:
        if self._pending:
            delay = min(_MAX_DELAY, int(self._pending_delay))
            parts = GifImagePlugin.getdata(*self._pending, duration=delay * 10, include_color_table=True)
            self._parts += parts
            self.size += sum(map(len, parts))
            self._pending_delay %= 1


def _stretched(pixels: Pixels, height: int, width: int) -> Pixels:
    if pixels.shape == (height, width):
        return pixels
    rows = np.arange(height) * pixels.shape[0] // height
    columns = np.arange(width) * pixels.shape[1] // width
    stretched: Pixels = pixels[rows][:, columns]
    return stretched

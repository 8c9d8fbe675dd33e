"""Has the browser make a PNG of a picture that only Pillow could read, before an editor is opened on it.

The editor and its recording get the PNG. Browsers differ in the last bits of a JPEG, but the recording then verifies
anywhere.
"""

import asyncio
import tempfile
from importlib import import_module
from pathlib import Path

from formats.errors import BadFile
from formats.files import is_file, read_file, write_file
from formats.libraries import has_pillow
from formats.pictures import bmp, modern
from retro.app.launcher.screen import Screen

_MAX_PIXELS = 2**22
"""A larger photo is reduced to this, since its PNG would be more than an editor reads."""


async def readable_picture(path: Path, screen: Screen) -> Path:
    """Return the path of a PNG with a JPEG's, a GIF's or a true-colour BMP's picture, and of any other file its own."""
    if has_pillow() or not is_file(path):
        return path
    data = read_file(path)
    kind = "BMP" if bmp.is_true_colour(data) else modern.kind_of(data)
    if kind in (None, "PNG"):
        return path
    conversion = asyncio.create_task(_as_png(data))
    with screen.busy("The picture is being read."):
        # The launcher runs on the simulated PC, which can wait for nothing but frames.
        while not conversion.done():
            await screen.pc.sleep(1)
    if conversion.exception():
        raise BadFile(str(path), "", f"the browser cannot read this {kind} picture, which may be damaged or too large")
    converted = Path(tempfile.gettempdir(), path.name, f"{path.stem}.png")
    write_file(converted, conversion.result())
    return converted


async def _as_png(data: bytes) -> bytes:
    # Only Pyodide has these modules.
    js, to_js = import_module("js"), import_module("pyodide.ffi").to_js
    bitmap = await js.createImageBitmap(js.Blob.new(to_js([data])), colorSpaceConversion="none")
    scale = min(1, (_MAX_PIXELS / (bitmap.width * bitmap.height)) ** 0.5)
    canvas = js.OffscreenCanvas.new(int(bitmap.width * scale), int(bitmap.height * scale))
    context = canvas.getContext("2d", willReadFrequently=True)
    context.imageSmoothingQuality = "high"
    context.drawImage(bitmap, 0, 0, canvas.width, canvas.height)
    bitmap.close()
    blob = await canvas.convertToBlob()
    return bytes((await blob.arrayBuffer()).to_bytes())

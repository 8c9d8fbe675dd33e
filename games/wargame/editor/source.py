"""What the Map Maker is given: four pictures, one picture, or a map."""

from collections.abc import Mapping, Sequence

import numpy as np

from formats import identify, wargame
from formats.errors import BadFile
from formats.files import Files
from formats.picture import Bytes, Picture
from formats.pictures import bmp, png
from formats.wargame import HEIGHT, WIDTH, Map
from games.wargame.editor.options import SEA
from retro.rules.options import BadUsage, Value
from retro.ui.importing.foreign import foreign_file

_TAKES = (
    f"the Map Maker takes four pictures of {WIDTH // 2} x {HEIGHT // 2} (top left, top right, bottom left, "
    f"bottom right), one of {WIDTH} x {HEIGHT}, or a .WGM map; a picture may be NEO, PI1, PNG, PCX or BMP"
)


def to_import(files: Files, names: Sequence[str], options: Mapping[str, Value]) -> bytes | None:
    """Return the bytes of a file whose layout has to be guessed, if that is what was given."""
    data = foreign_file(files, names)
    if data and SEA.name in options:
        raise BadUsage(
            f"option {SEA.name} needs a picture of a known format; the sea of {names[0]} is set on the screen"
        )
    return data


def read(files: Files, names: Sequence[str]) -> Map | Bytes:
    """A map, or the whole picture as red, green and blue."""
    if len(names) not in (1, 4):
        raise BadUsage(f"{len(names)} files were named, but {_TAKES}" if names else f"name a file: {_TAKES}")
    if len(names) == 4:
        a, b, c, d = (_rgb(_content(files.read(name), name), name, WIDTH // 2, HEIGHT // 2) for name in names)
        return np.vstack([np.hstack([a, b]), np.hstack([c, d])])
    content = _content(files.read(names[0]), names[0])
    return content if isinstance(content, Map) else _rgb(content, names[0], WIDTH, HEIGHT)


def _content(data: bytes, name: str) -> object:
    if name.upper().endswith(".MAP"):
        return wargame.parse(data, name)
    try:
        return identify.identify(data, name).content
    except BadFile as error:
        # Our own readers keep to the palettes of the period, but today's paint programs do not.
        if "true-colour" not in error.cause:
            raise
        return png.through_pillow(data, name, "BMP" if bmp.recognise(data) else "PCX")


def _rgb(content: object, name: str, width: int, height: int) -> Bytes:
    if not isinstance(content, Picture):
        raise BadFile(name, "", f"it is not a picture: {_TAKES}")
    if (content.width, content.height) != (width, height):
        raise BadFile(name, "", f"it is {content.width} x {content.height}, not {width} x {height}: {_TAKES}")
    return content.palette[content.pixels]

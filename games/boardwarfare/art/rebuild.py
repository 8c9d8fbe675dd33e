"""The command that writes data/bmps/, data/snd/ and data/pics/ anew from `source/`.

Run it as `python -m games.boardwarfare.art.rebuild`.
"""

import numpy as np

from formats import wav
from formats.files import Folder
from formats.picture import Picture
from formats.pictures import bmp, pcx
from games.boardwarfare.art import look, names
from games.boardwarfare.art.source import drawings, noises, title
from games.boardwarfare.rules.figures import DATA

_DARKEST_GREEN = (0, 48, 0)


def files() -> dict[str, bytes]:
    """Return every BMP and WAV file, keyed by its path in data/."""
    table = names.parse(Folder(DATA).read(names.FILE))
    pictures = drawings.pictures()
    sounds = noises.sounds()
    palette = np.vstack([look.PALETTE, _DARKEST_GREEN]).astype(np.uint8)
    built = {}
    for (section, name), file in table.items():
        path = f"{names.folder_of(section)}/{file}"
        if section == "sounds":
            built[path] = wav.build(sounds[name])
        else:
            built[path] = bmp.build(Picture(np.minimum(pictures[name], len(look.PALETTE)), palette))
    return built


def intro() -> dict[str, bytes]:
    """Return the intro's PCX file, keyed by its path in data/."""
    return {"pics/TITLE.PCX": pcx.build(title.picture())}


if __name__ == "__main__":
    for path, data in (files() | intro()).items():
        Folder(DATA).write(path, data)

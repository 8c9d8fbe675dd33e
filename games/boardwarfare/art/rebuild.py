"""The command that writes data/bmps/, data/snd/ and data/pics/ anew from `source/`.

Run it as `python -m games.boardwarfare.art.rebuild`.
"""

import numpy as np

from formats import wav
from formats.files import Folder
from formats.picture import Picture
from formats.pictures import bmp, pcx
from games.boardwarfare.art import assets, theme
from games.boardwarfare.art.source import drawings, noises, title
from games.boardwarfare.rules.stats import DATA

_DARKEST_GREEN = (0, 48, 0)


def files() -> dict[str, bytes]:
    """Return every BMP and WAV file, keyed by its path in data/."""
    table = assets.parse(Folder(DATA).read(assets.FILE))
    pictures = drawings.pictures()
    sounds = noises.sounds()
    palette = np.vstack([theme.PALETTE, _DARKEST_GREEN]).astype(np.uint8)
    built = {}
    for (section, name), file in table.items():
        path = f"{assets.folder_of(section)}/{file}"
        if section == "sounds":
            built[path] = wav.build(sounds[name])
        else:
            built[path] = bmp.build(Picture(np.minimum(pictures[name], len(theme.PALETTE)), palette))
    return built


def intro() -> dict[str, bytes]:
    """Return the intro's PCX file, keyed by its path in data/."""
    return {"pics/TITLE.PCX": pcx.build(title.picture())}


if __name__ == "__main__":
    for path, data in (files() | intro()).items():
        Folder(DATA).write(path, data)

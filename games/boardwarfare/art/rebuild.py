"""`python -m games.boardwarfare.art.rebuild` writes data/bmps/, data/snd/ and data/pics/ from their source."""

import numpy as np

from formats import wav
from formats.files import Folder
from formats.picture import Picture
from formats.pictures import bmp, pcx
from games.boardwarfare.art import drawings, look, names, noises, title
from games.boardwarfare.rules.figures import DATA

_DARKEST_GREEN = (0, 48, 0)


def files() -> dict[str, bytes]:
    table = names.parse(Folder(DATA).read(names.FILE))
    pictures, sounds = drawings.pictures(), noises.sounds()
    palette = np.vstack([look.PALETTE, _DARKEST_GREEN]).astype(np.uint8)
    return {
        f"{names.folder_of(section)}/{file}": wav.build(sounds[name])
        if section == "sounds"
        else bmp.build(Picture(np.minimum(pictures[name], len(look.PALETTE)), palette))
        for (section, name), file in table.items()
    }


def intro() -> dict[str, bytes]:
    return {"pics/TITLE.PCX": pcx.build(title.picture())}


if __name__ == "__main__":
    for path, data in (files() | intro()).items():
        Folder(DATA).write(path, data)

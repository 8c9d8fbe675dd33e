"""TILES.BIN, the 48 pictures of SG-17. Run this module to rebuild it from the text grids in TILES.TXT."""

import numpy as np

from formats import amsdos
from formats.binary import bad
from formats.pictures import cpc
from games.strego.rules.setup import DATA
from retro.ui.sprites import CLEAR, painted, read_grids
from vga import Pixels

FILE, SOURCE = "TILES.BIN", "TILES.TXT"
COUNT, WIDTH, HEIGHT = 48, 8, 16
OWNER = 254
"""Stands for the owner's colour, as `CLEAR` does for the ground."""

# Where each run of pictures starts. The terrains come first.
LEVELLED, FACILITY, DISTRICT, CHURCH, MAIN, WALL, ROAD, TROOP = 6, 7, 14, 17, 18, 19, 27, 35
PALACE, KEEP, CASTLE, RUIN = 37, 38, 39, 47

_PENS_BY_LETTER = {letter: pen for pen, letter in enumerate("ksrglmdvRocpYMCW")} | {"@": OWNER}
_MASK_CLEAR, _MASK_OWNER = 1, 2
_LOAD_ADDRESS = 0x2000
_BYTES = COUNT * HEIGHT * WIDTH


def from_grids(source: str) -> Pixels:
    """Return the pictures that the text of TILES.TXT draws."""
    return np.array([painted(rows, _PENS_BY_LETTER) for rows in read_grids(source).values()])


def build(pictures: Pixels) -> bytes:
    """Return the contents of TILES.BIN. All 16 pens are in use, so a mask for each picture follows the pictures."""
    masks = (pictures == CLEAR) * _MASK_CLEAR + (pictures == OWNER) * _MASK_OWNER
    rows = np.concatenate([np.where(masks, 0, pictures), masks]).reshape(-1, WIDTH)
    return amsdos.build(amsdos.File(0, FILE, amsdos.BINARY, _LOAD_ADDRESS, 0, cpc.pack(rows.astype(np.uint8), 0)))


def parse(data: bytes, name: str) -> Pixels:
    """Return the pictures in the contents of TILES.BIN, as COUNT x HEIGHT x WIDTH pens, or raise `BadFile`."""
    body = amsdos.parse(data, name).data
    if len(body) != _BYTES:
        raise bad(name, amsdos.HEADER_BYTES, f"{COUNT} pictures and masks take {_BYTES:,} bytes, not {len(body):,}")
    pictures, masks = cpc.unpack(body, 0, WIDTH // 2).reshape(2, COUNT, HEIGHT, WIDTH)
    pens = np.select([masks == _MASK_CLEAR, masks == _MASK_OWNER], [CLEAR, OWNER], pictures.astype(int))
    return pens.astype(np.uint8)


if __name__ == "__main__":
    (DATA / FILE).write_bytes(build(from_grids((DATA / SOURCE).read_text(encoding="ascii"))))

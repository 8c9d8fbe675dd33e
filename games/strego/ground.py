"""The ground under everything, with its coasts, banks and desert's edge rounded off by each tile's neighbours."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from formats.strego import HEIGHT, WIDTH, Terrain
from games.strego import palette, tileset
from vga import Pixels

_SOILS = (Terrain.SEA, Terrain.RIVER, Terrain.GRASS, Terrain.DESERT)
# Trees and peaks are drawn on grass.
_SOIL_OF = np.array([_SOILS.index(terrain if terrain in _SOILS else Terrain.GRASS) for terrain in Terrain])
_PLACES = len(_SOILS) ** np.arange(9).reshape(3, 3)
_SHALLOWS, _BEACH, _BEHIND_BEACH, _BANK, _BEHIND_BANK, _HALF = 22, 42, 58, 44, 54, 50
"""Where each begins, in hundredths of land around a pixel."""
_SPECKLE = np.tile([[-7, 7], [-7, 7], [7, -7], [7, -7]], (tileset.HEIGHT // 4, tileset.WIDTH // 2))


def _weights(pixels: int) -> NDArray[np.int32]:
    """For the tile before, its own and the one after: how near each pixel is to that tile's middle."""
    apart = abs(2 * np.arange(pixels) + 1 - pixels * np.array([[-1], [1], [3]]))
    return np.array(np.maximum(0, 2 * pixels - apart), np.int32)


_DOWN, _ACROSS = _weights(tileset.HEIGHT), _weights(tileset.WIDTH)


def lay(terrain: bytes, pictures: Pixels) -> tuple[Pixels, NDArray[np.intp]]:
    """A picture for each different neighbourhood on the map, and which of them each tile has."""
    soils = _SOIL_OF[np.frombuffer(terrain, np.uint8).reshape(HEIGHT, WIDTH)]
    windows = sliding_window_view(np.pad(soils, 1, "edge"), (3, 3))
    keys, which = np.unique(np.einsum("yxij,ij->yx", windows, _PLACES), return_inverse=True)
    kinds = keys[:, None, None] // _PLACES % len(_SOILS)
    sea, river, grass, desert = (
        _DOWN.T @ (kinds == soil) @ _ACROSS * 100 // (4 * tileset.HEIGHT * tileset.WIDTH) for soil in range(len(_SOILS))
    )
    land, salt = grass + desert, sea > river
    layers = [
        (salt & (land + river + _SPECKLE // 2 < _SHALLOWS), pictures[Terrain.SEA]),
        (land < np.where(salt, _BEACH, _BANK), np.where(salt, palette.RIVER, pictures[Terrain.RIVER])),
        (salt & (land < _BEHIND_BEACH), np.array(palette.CROPS)),
        (land < _BEHIND_BANK, np.array(palette.ROAD)),
        (desert + _SPECKLE > land * _HALF // 100, pictures[Terrain.DESERT]),
    ]
    laid = np.select([where for where, _ in layers], [pens for _, pens in layers], pictures[Terrain.GRASS])
    return laid.astype(np.uint8), which.reshape(HEIGHT, WIDTH)

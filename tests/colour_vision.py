"""How colours look to the three kinds of dichromat, and how far apart they are then.

The matrices are those of Machado, Oliveira and Fernandes (2009) at severity 1, for linear RGB. A distance is CIE76's:
the straight line in CIELAB. Colours are red, green and blue from 0 to 255, as `Driver.rgb` gives them.

    assert least_distance(from_dac(safe_colours.SIDES)) >= CLEARLY_APART
    Image.fromarray(simulate(driver.rgb(), "deuteranopia")).save("seen.png")
"""

from itertools import combinations

import numpy as np

CLEARLY_APART = 25
"""Our bar for two sides' colours. Some 2.3 can just be noticed."""
KINDS = {
    "normal": np.eye(3),
    "protanopia": [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    "deuteranopia": [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
    "tritanopia": [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.3039]],
}
_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def from_dac(colours):
    """Convert colours from the DAC's 0 to 63."""
    return np.rint(np.asarray(colours) * 255 / 63).astype(np.uint8)


def _linear(rgb):
    rgb = np.asarray(rgb) / 255
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def simulate(rgb, kind):
    """Return a colour, a list of them or a picture as one of `KINDS` sees it."""
    seen = np.clip(_linear(rgb) @ np.transpose(KINDS[kind]), 0, 1)
    return np.rint(255 * np.where(seen <= 0.0031308, seen * 12.92, 1.055 * seen ** (1 / 2.4) - 0.055)).astype(np.uint8)


def lab(rgb):
    """Convert from sRGB to CIELAB."""
    xyz = _linear(rgb) @ _TO_XYZ.T / _TO_XYZ.sum(axis=1)
    x, y, z = np.moveaxis(np.where(xyz > (6 / 29) ** 3, np.cbrt(xyz), xyz * 841 / 108 + 4 / 29), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def least_distance(colours, kinds=tuple(KINDS)):
    """Return the distance between the two colours that look most alike to any of those kinds."""
    pairs = (pair for kind in kinds for pair in combinations(lab(simulate(colours, kind)), 2))
    return min(float(np.linalg.norm(one - other)) for one, other in pairs)

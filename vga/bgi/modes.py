"""The modes of BGI's CGA, MCGA, EGA and VGA drivers."""

from typing import NamedTuple

from vga.bgi.constants import CGA, DETECT, EGA, MCGA, VGA


class GraphMode(NamedTuple):
    """A mode of a driver: its numbers in `graphics.h`, the BIOS's mode, and BGI's ideas about it."""

    name: str
    driver: int
    number: int
    bios_mode: int
    aspect: int
    """A pixel's width, if its height is 10,000."""
    pages: int = 1
    cga_colours: tuple[int, ...] = ()
    """What pixel values from 1 show in a mode with no palette of its own."""

    @property
    def cga_driver(self) -> bool:
        """Whether CGA.BGI drew it, and not EGAVGA.BGI."""
        return self.driver in (CGA, MCGA)


_CGA_PALETTES = (10, 12, 14), (11, 13, 15), (2, 4, 6), (3, 5, 7)
MODES = {
    mode.name: mode
    for mode in (
        *(GraphMode(f"CGAC{n}", CGA, n, 0x04, 8333, 1, colours) for n, colours in enumerate(_CGA_PALETTES)),
        GraphMode("CGAHI", CGA, 4, 0x06, 4167, 1, (15,)),
        *(GraphMode(f"MCGAC{n}", MCGA, n, 0x04, 8333, 1, colours) for n, colours in enumerate(_CGA_PALETTES)),
        GraphMode("MCGAMED", MCGA, 4, 0x06, 4167, 1, (15,)),
        GraphMode("MCGAHI", MCGA, 5, 0x11, 10000, 1, (15,)),
        GraphMode("EGALO", EGA, 0, 0x0E, 4500, 4),
        GraphMode("EGAHI", EGA, 1, 0x10, 7750, 2),
        GraphMode("VGALO", VGA, 0, 0x0E, 4500, 4),
        GraphMode("VGAMED", VGA, 1, 0x10, 7750, 2),
        GraphMode("VGAHI", VGA, 2, 0x12, 10000),
    )
}


def named(name: str) -> GraphMode:
    """Return a mode by its name in C or Pascal."""
    if not isinstance(name, str):
        raise TypeError(f'a mode goes by its name, such as "VGAHI", not {name!r}; initgraph takes the numbers')
    if name.upper() not in MODES:
        raise ValueError(f"there is no BGI mode {name!r} here; there are {', '.join(MODES)}")
    return MODES[name.upper()]


def of_driver(driver: int) -> list[GraphMode]:
    """Return a driver's modes, in the order of their numbers."""
    if found := [mode for mode in MODES.values() if mode.driver == driver]:
        return found
    raise ValueError(
        f"there is no BGI driver {driver} here; there are DETECT ({DETECT}), CGA ({CGA}), MCGA ({MCGA}), "
        f"EGA ({EGA}) and VGA ({VGA})"
    )


def numbered(driver: int, number: int) -> GraphMode:
    """Return a driver's mode by its number."""
    modes = of_driver(driver)
    if not 0 <= number < len(modes):
        names = ", ".join(f"{mode.name} ({mode.number})" for mode in modes)
        raise ValueError(f"BGI driver {driver} has no mode {number}; it has {names}")
    return modes[number]

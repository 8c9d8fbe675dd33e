"""Saving the screen as a BMP file (BW-129)."""

from formats.errors import BadFile
from formats.picture import Picture
from formats.pictures import bmp
from retro.machine.pc import PC


def save(pc: PC) -> str:
    """Write the screen to the first free BWnnnn.BMP, and return a message that says so."""
    try:
        taken = {name.upper() for name in pc.disk.home.listing()}
        name = min({f"BW{n:04}.BMP" for n in range(1, len(taken) + 2)} - taken)
        palette = pc.adapter.palette()[: pc.adapter.mode.colours]
        pc.disk.home.write(name, bmp.build(Picture(pc.adapter.picture(), palette)))
    except BadFile as error:
        return f"Not saved: {error}."
    return f"The screen is saved as {name}, beside your saved games."

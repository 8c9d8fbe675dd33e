"""What the tests of the card share."""

from vga import Adapter, Canvas

SEQUENCER, GRAPHICS, CRTC = 0x3C4, 0x3CE, 0x3D4


def card(mode):
    adapter = Adapter()
    adapter.set_mode(mode)
    return adapter


def canvas(mode=0x0D):
    return Canvas(card(mode))


def put(adapter, port, index, value):
    adapter.out(port, index)
    adapter.out(port + 1, value)


def put_attribute(adapter, index, value):
    adapter.inp(0x3DA)
    for byte in (index, value, 0x20):
        adapter.out(0x3C0, byte)


def lit(pixels):
    """The (x, y) of every pixel that is not 0."""
    ys, xs = pixels.nonzero()
    return set(zip(xs.tolist(), ys.tolist(), strict=True))


def grid(text):
    """The (x, y) of every `#` in rows parted by white space."""
    return {(x, y) for y, row in enumerate(text.split()) for x, mark in enumerate(row) if mark == "#"}


def unchain(adapter, height=200):
    """Turn mode 13h into its unchained form of 200, 240 or 400 rows, as programs did."""
    put(adapter, SEQUENCER, 4, 0x06)
    values = {0x14: 0x00, 0x17: 0xE3}
    if height == 240:
        adapter.out(0x3C2, 0xE3)
        values |= {0x11: 0x2C, 0x06: 0x0D, 0x07: 0x3E, 0x10: 0xEA, 0x12: 0xDF, 0x15: 0xE7, 0x16: 0x06}
    elif height == 400:
        values[0x09] = 0x40
    for index, value in values.items():
        put(adapter, CRTC, index, value)


def split_after(adapter, line):
    """Set the line compare, whose ten bits lie in three registers."""
    put(adapter, CRTC, 0x18, line & 0xFF)
    put(adapter, CRTC, 0x07, adapter.crtc[0x07] & ~0x10 | line >> 4 & 0x10)
    put(adapter, CRTC, 0x09, adapter.crtc[0x09] & ~0x40 | line >> 3 & 0x40)

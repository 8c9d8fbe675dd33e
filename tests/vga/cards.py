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

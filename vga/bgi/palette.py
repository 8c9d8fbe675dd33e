"""BGI's palette, which is the attribute controller's registers. It is set through the BIOS."""

from vga.adapter import Adapter
from vga.bgi.modes import GraphMode

_SET_REGISTER = 0x1000
_EGA_COLOURS = 0, 1, 2, 3, 4, 5, 20, 7, *range(56, 64)


def _register(colour: int) -> int:
    """Return what a palette register holds to show one of the sixteen colours in a mode of 200 lines."""
    return colour & 7 | (colour & 8) << 1


class Palette:
    """The colours that a mode's pixel values show."""

    def __init__(self, adapter: Adapter, mode: GraphMode) -> None:
        self._adapter, self._mode = adapter, mode
        self.defaults = [0, *mode.cga_colours] if mode.cga_colours else list(adapter.mode.attributes[:16])
        self._cga_entries = list(self.defaults)
        self.background = 0

    def entries(self) -> list[int]:
        """Return each pixel value's colour: one of the CGA's 16, or of the EGA's 64."""
        if self._mode.cga_colours:
            return list(self._cga_entries)
        return [self._adapter.attributes[index] for index in range(16)]

    def reset(self) -> None:
        """Bring back the colours that the mode began with. The DAC is left alone."""
        self.background = 0
        for index, colour in enumerate(self.defaults):
            self._load(index, colour)

    def change(self, index: int, colour: int) -> None:
        """Give a pixel value a colour. The CGA can change only the background."""
        if not self._mode.cga_colours:
            self._load(index, colour & 0x3F)
        elif index == 0:
            self.set_background(colour)

    def set_background(self, colour: int) -> None:
        """Show pixel value 0 in one of the sixteen colours. In two colours it is the foreground that changes."""
        self.background = colour = colour & 15
        if len(self.defaults) == 2:
            self._load(1, colour or 15)
        elif self._mode.cga_colours or colour == 0:
            self._load(0, colour)
        else:
            self._load(0, self.entries()[colour])

    def _load(self, index: int, colour: int) -> None:
        if self._mode.cga_colours:
            self._cga_entries[index] = colour
            colour = _register(colour) if self._adapter.mode.height == 200 else _EGA_COLOURS[colour]
        self._adapter.int10(_SET_REGISTER, colour << 8 | index)

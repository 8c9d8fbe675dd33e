"""The whole adapter: the card with its BIOS, and the picture that it sends to the monitor."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from vga import display
from vga.bios import Bios, Registers
from vga.card import Card
from vga.dac import Levels
from vga.display import Pointer, TextPointer
from vga.font import FONTS
from vga.memory import Pixels
from vga.modes import MODES, Mode, with_350_lines


class Adapter(Card):
    """A VGA as after power-on, in mode 03h. Its ports and memory are those of `Card`."""

    def __init__(self) -> None:
        super().__init__()
        self.bios = Bios(self)
        self.pointer: Callable[[], Pointer | TextPointer | None] = lambda: None
        """The mouse driver puts its cursor here. It is laid over the picture and never touches memory."""
        self.on_mode_set: list[Callable[[], None]] = []
        self._view: tuple[object, Pixels | None] | None = None
        self._palette: tuple[object, Pixels] | None = None
        """These two are asked for after every frame, so each is kept with the registers that it came from."""
        self.set_mode(0x03)

    def set_mode(self, number: int, *, keep_memory: bool = False) -> None:
        """Load a mode's registers, colours and font, and reset the BIOS. Memory is cleared unless it is to be kept."""
        super().set_mode(number, keep_memory=keep_memory)
        if self.mode.text:
            self.bios.load_font(FONTS[self.mode.cell_height])
            if not keep_memory:
                display.all_cells(self)[:] = ord(" "), 7
        self.bios.reset()
        for listener in self.on_mode_set:
            listener()

    def _table_entry(self, number: int) -> Mode:
        mode = MODES[number]
        return with_350_lines(mode) if mode.text and self.bios.text_lines == 350 else mode

    def int10(self, ax: int = 0, bx: int = 0, cx: int = 0, dx: int = 0, data: bytes = b"") -> Registers:
        """Call the video BIOS. `data` stands for the table or string at ES:DX or ES:BP."""
        return self.bios.call(Registers(ax, bx, cx, dx, data))

    def set_colour(self, colour: int, levels: Levels) -> None:
        """Change the DAC register that a colour points at. Levels run from 0 to 63."""
        self.dac[int(display.dac_registers(self)[colour])] = levels

    def set_colours(self, levels: ArrayLike) -> None:
        """Change the first so many colours at once, as `set_colour` does. Each row is one colour's three levels."""
        rows = np.asarray(levels)
        self.dac.levels[display.dac_registers(self)[: len(rows)]] = rows & 0x3F

    def reset_colours(self) -> None:
        """Give the DAC the mode's default colours again."""
        self.dac.reset(self.mode.dac)

    # As the monitor sees it.

    def picture(self) -> Pixels:
        """Return the pixel values without the mouse cursor, and with nothing blinked off.

        It may be a view of memory.
        """
        if self.mode.text:
            return display.text(self, display.shown_cells(self), 0)
        sources = self.mode, self.crtc.values, self.attributes.values
        if self._view is None or self._view[0] != sources:
            self._view = sources, display.graphics_view(self)
        view = self._view[1]
        return display.graphics(self) if view is None else view[:]

    def scanout(self, frame: int | None = None) -> Pixels:
        """Return the pixel values before the palette, with the mouse cursor.

        Text blinks as in `frame`, or in the current one.
        """
        pointer = self.pointer()
        shown = display.shown_cells(self) if self.mode.text else self.picture().copy()
        if pointer is not None:
            pointer.draw(shown)
        if not self.mode.text:
            return shown
        cursor = pointer.cursor if isinstance(pointer, TextPointer) else None
        return display.text(self, shown, self.beam.frame if frame is None else int(frame), cursor)

    def palette(self) -> Pixels:
        """Return red, green and blue from 0 to 255 for each pixel value: 256 of them, or 16 in the other modes."""
        registers = self.attributes.values, self.attributes.index, self.sequencer.values
        sources = self.mode, registers, self.dac.pixel_mask, self.dac.levels.tobytes()
        if self._palette is None or self._palette[0] != sources:
            self._palette = sources, display.palette(self)
        return self._palette[1].copy()

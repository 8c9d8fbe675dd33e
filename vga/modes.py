"""The video modes: what the BIOS puts in the registers for each, and the picture that registers give (HW-1, HW-5)."""

from dataclasses import dataclass, replace

from vga import layouts
from vga import registers as reg
from vga.dac import Colours
from vga.layouts import PLANE_BYTES, Layout

CELL_WIDTH, CELL_HEIGHT = 9, 16
"""A character's size in mode 03h as the BIOS sets it."""
TEXT_CELLS = 0x4000
MAX_PAGES = 8
RETRACE_LINES = 2
_MOST_LINES_AT_70 = 489
"""Half way between the 449 lines of the modes with 70 frames a second and the 525 of those with 60."""


@dataclass(frozen=True)
class Mode:
    """A video mode: the values that the BIOS gives its registers, and the picture as the registers now stand."""

    number: int
    colours: int
    layout: Layout
    dac: Colours
    misc: int
    sequencer: bytes
    graphics: bytes
    attributes: bytes
    crtc: bytes
    text: bool = False
    cell_height: int = 16
    """The height of a character in pixels. In graphics, that is the BIOS's font."""

    # `fitted` works these out.
    cell_width: int = 8
    width: int = 0
    height: int = 0
    lines_per_row: int = 1
    """How often the monitor shows each row of pixels."""
    pitch: int = 0
    """The number of pixels, or cells, from one row in memory to the next."""
    rate: int = 0
    """Frames a second."""
    lines: tuple[int, int, int] = 0, 0, 0
    """All scan lines, the first drawn one counted from the retrace, and how many are drawn."""

    def fitted(self, sequencer: bytes, crtc: bytes) -> "Mode":
        """Return this mode with the picture that these registers give (HW-40)."""
        overflow, scan_lines = crtc[reg.OVERFLOW], (crtc[reg.MAX_SCAN_LINE] & 0x1F) + 1
        drawn = reg.ten_bits(crtc[reg.DISPLAY_END], overflow >> 1, overflow >> 6) + 1
        total = max(reg.ten_bits(crtc[reg.VERTICAL_TOTAL], overflow, overflow >> 5) + 2, drawn + RETRACE_LINES)
        first = total - reg.ten_bits(crtc[reg.RETRACE_START], overflow >> 2, overflow >> 7)
        layout, cell_width, cell_height = self.layout, 8, self.cell_height
        if self.number == 0x13:
            layout = layouts.DOUBLEWORD if crtc[reg.UNDERLINE] & 0x40 else layouts.BYTES
        lines_per_row = 2 if crtc[reg.MAX_SCAN_LINE] & 0x80 else 1
        if self.text:
            cell_width, cell_height = 8 if sequencer[reg.CLOCKING] & 1 else 9, scan_lines
        else:
            # The CGA's modes count an even row and an odd one as two lines of one character.
            lines_per_row *= max(1, scan_lines // 2) if self.interleaved else scan_lines
        return replace(
            self,
            layout=layout,
            cell_width=cell_width,
            cell_height=cell_height,
            width=(crtc[reg.HORIZONTAL_END] + 1) * (4 if self.number == 0x13 else cell_width),
            height=max(1, drawn // lines_per_row),
            lines_per_row=lines_per_row,
            pitch=crtc[reg.ROW_OFFSET] * 2 * (1 if self.text else layout.group),
            rate=70 if total <= _MOST_LINES_AT_70 else 60,
            lines=(total, max(RETRACE_LINES, min(first, total - drawn)), drawn),
        )

    @property
    def planar(self) -> bool:
        """Whether each bit of a pixel lies in a plane of its own, as in the EGA's modes."""
        return self.layout is layouts.PLANAR

    @property
    def interleaved(self) -> bool:
        """Whether even and odd rows lie apart in memory, as in the CGA's modes."""
        return self.layout in (layouts.CGA_TWO_COLOURS, layouts.CGA_FOUR_COLOURS)

    @property
    def columns(self) -> int:
        """The number of characters in a row."""
        return max(1, self.width // self.cell_width)

    @property
    def rows(self) -> int:
        """The number of whole rows of characters."""
        return max(1, self.height // self.cell_height)

    @property
    def page_step(self) -> int:
        """The distance between two pages, as the CRT controller counts addresses."""
        if self.text:
            return _rounded_up(self.columns * self.rows, 0x400)
        offsets = max(self.pitch, self.width) * self.height // self.layout.group
        return _rounded_up(offsets, 0x2000) if self.planar else offsets

    @property
    def pages(self) -> int:
        """The number of pages."""
        if self.layout not in (layouts.PLANAR, layouts.BYTES):
            return 1
        room = TEXT_CELLS if self.text else PLANE_BYTES
        return max(1, min(MAX_PAGES, room // self.page_step))


def _rounded_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit


_hex = bytes.fromhex
_EGA_COLOURS = "00 01 02 03 04 05 14 07 38 39 3A 3B 3C 3D 3E 3F"
_CGA_COLOURS = "00 01 02 03 04 05 06 07 10 11 12 13 14 15 16 17"
_DIRECT_COLOURS = "00 01 02 03 04 05 06 07 08 09 0A 0B 0C 0D 0E 0F"

_TEXT_80 = Mode(
    *(0x03, 16, layouts.BYTES, Colours.EGA),
    misc=0x67,
    sequencer=_hex("03 00 03 00 02"),
    graphics=_hex("00 00 00 00 00 10 0E 00 FF"),
    attributes=_hex(f"{_EGA_COLOURS} 0C 00 0F 08 00"),
    crtc=_hex("5F 4F 50 82 55 81 BF 1F 00 4F 0D 0E 00 00 00 00 9C 8E 8F 28 1F 96 B9 A3 FF"),
    text=True,
)
_TEXT_40 = replace(
    _TEXT_80,
    number=0x01,
    sequencer=_hex("03 08 03 00 02"),
    graphics=_hex("00 00 00 00 00 10 0E 0F FF"),
    crtc=_hex("2D 27 28 90 2B A0 BF 1F 00 4F 0D 0E 00 00 00 00 9C 8E 8F 14 1F 96 B9 A3 FF"),
)
_CGA_320 = Mode(
    *(0x04, 4, layouts.CGA_FOUR_COLOURS, Colours.CGA),
    misc=0x63,
    sequencer=_hex("03 09 03 00 02"),
    graphics=_hex("00 00 00 00 00 30 0F 0F FF"),
    attributes=_hex("00 13 15 17 02 04 06 07 10 11 12 13 14 15 16 17 01 00 03 00 00"),
    crtc=_hex("2D 27 28 90 2B 80 BF 1F 00 C1 00 00 00 00 00 00 9C 8E 8F 14 00 96 B9 A2 FF"),
    cell_height=8,
)
_CGA_640 = Mode(
    *(0x06, 2, layouts.CGA_TWO_COLOURS, Colours.CGA),
    misc=0x63,
    sequencer=_hex("03 01 01 00 06"),
    graphics=_hex("00 00 00 00 00 00 0D 0F FF"),
    attributes=_hex(f"00 {'17 ' * 15} 01 00 01 00 00"),
    crtc=_hex("5F 4F 50 82 54 80 BF 1F 00 C1 00 00 00 00 00 00 9C 8E 8F 28 00 96 B9 C2 FF"),
    cell_height=8,
)
_EGA_320 = Mode(
    *(0x0D, 16, layouts.PLANAR, Colours.CGA),
    misc=0x63,
    sequencer=_hex("03 09 0F 00 06"),
    graphics=_hex("00 00 00 00 00 00 05 0F FF"),
    attributes=_hex(f"{_CGA_COLOURS} 01 00 0F 00 00"),
    crtc=_hex("2D 27 28 90 2B 80 BF 1F 00 C0 00 00 00 00 00 00 9C 8E 8F 14 00 96 B9 E3 FF"),
    cell_height=8,
)
_VGA_640 = Mode(
    *(0x12, 16, layouts.PLANAR, Colours.EGA),
    misc=0xE3,
    sequencer=_hex("03 01 0F 00 06"),
    graphics=_EGA_320.graphics,
    attributes=_hex(f"{_EGA_COLOURS} 01 00 0F 00 00"),
    crtc=_hex("5F 4F 50 82 54 80 0B 3E 00 40 00 00 00 00 00 00 EA 8C DF 28 00 E7 04 E3 FF"),
)
_VGA_320 = Mode(
    *(0x13, 256, layouts.DOUBLEWORD, Colours.VGA),
    misc=0x63,
    sequencer=_hex("03 01 0F 00 0E"),
    graphics=_hex("00 00 00 00 00 40 05 0F FF"),
    attributes=_hex(f"{_DIRECT_COLOURS} 41 00 0F 00 00"),
    crtc=_hex("5F 4F 50 82 54 80 BF 1F 00 41 00 00 00 00 00 00 9C 8E 8F 28 40 96 B9 A3 FF"),
    cell_height=8,
)


def _vesa(number: int, misc: int, crtc: str) -> Mode:
    return replace(_VGA_320, number=number, layout=layouts.BANKED, misc=misc, crtc=_hex(crtc), cell_height=16)


MODES = {
    mode.number: mode.fitted(mode.sequencer, mode.crtc)
    for mode in (
        # 00h, 02h and 05h turned off a television's colour, which a VGA does not have.
        replace(_TEXT_40, number=0x00),
        _TEXT_40,
        replace(_TEXT_80, number=0x02),
        _TEXT_80,
        _CGA_320,
        replace(_CGA_320, number=0x05),
        _CGA_640,
        _EGA_320,
        replace(
            _EGA_320,
            number=0x0E,
            sequencer=_VGA_640.sequencer,
            crtc=_hex("5F 4F 50 82 54 80 BF 1F 00 C0 00 00 00 00 00 00 9C 8E 8F 28 00 96 B9 E3 FF"),
        ),
        replace(
            _VGA_640,
            number=0x10,
            misc=0xA3,
            crtc=_hex("5F 4F 50 82 54 80 BF 1F 00 40 00 00 00 00 00 00 83 85 5D 28 0F 63 BA E3 FF"),
            cell_height=14,
        ),
        replace(_VGA_640, number=0x11, colours=2, attributes=_hex(f"{'00 3F ' * 8} 01 00 0F 00 00")),
        _VGA_640,
        _VGA_320,
        _vesa(0x101, 0xE3, "5F 4F 50 82 54 80 0B 3E 00 40 00 00 00 00 00 00 EA 8C DF 50 40 E7 04 A3 FF"),
        _vesa(0x103, 0x2F, "7F 63 64 82 69 19 72 F0 00 60 00 00 00 00 00 00 59 8D 57 64 40 58 72 A3 FF"),
        _vesa(0x105, 0xEF, "A3 7F 80 86 83 94 24 F5 00 60 00 00 00 00 00 00 03 89 FF 80 40 FF 24 A3 FF"),
    )
}


def with_350_lines(mode: Mode) -> Mode:
    """Return a text mode as an EGA showed it, with cells of 8 x 14."""
    sequencer, crtc = bytearray(mode.sequencer), bytearray(mode.crtc)
    sequencer[reg.CLOCKING] |= 1
    crtc[reg.MAX_SCAN_LINE : reg.CURSOR_END + 1] = _hex("4D 0B 0C")
    for index in (reg.RETRACE_START, reg.RETRACE_END, reg.DISPLAY_END, reg.BLANK_START, reg.BLANK_END):
        crtc[index] = MODES[0x10].crtc[index]
    attributes = _hex(f"{_EGA_COLOURS} 08 00 0F 00 00")
    mode = replace(mode, misc=0xA3, sequencer=bytes(sequencer), attributes=attributes, crtc=bytes(crtc))
    return mode.fitted(mode.sequencer, mode.crtc)

"""The video modes, and what the BIOS puts in the registers for each (HW-1, HW-5)."""

from dataclasses import dataclass

TEXT_COLUMNS, TEXT_ROWS = 80, 25
CELL_WIDTH, CELL_HEIGHT = 9, 16


@dataclass(frozen=True)
class Mode:
    """A video mode: its picture, and the values of its registers."""

    number: int
    width: int
    height: int
    colours: int
    rate: int
    """Frames a second."""
    misc: int
    sequencer: bytes
    graphics: bytes
    attributes: bytes
    crtc: bytes
    text: bool = False

    @property
    def planar(self) -> bool:
        """Whether each bit of a pixel lies in a plane of its own."""
        return self.colours == 16 and not self.text

    @property
    def cell_height(self) -> int:
        """The height of a character in pixels."""
        return 8 if self.height == 200 else 16

    @property
    def columns(self) -> int:
        """The number of characters in a row."""
        return TEXT_COLUMNS if self.text else self.width // 8

    @property
    def rows(self) -> int:
        """The number of rows of characters."""
        return self.height // self.cell_height

    @property
    def page_bytes(self) -> int:
        """The distance between two BIOS pages."""
        return {0x03: 0x1000, 0x0D: 0x2000}.get(self.number, 0x10000)

    @property
    def pages(self) -> int:
        """The number of BIOS pages."""
        return 1 if self.page_bytes == 0x10000 else 8


_hex = bytes.fromhex
_EGA_COLOURS = "00 01 02 03 04 05 14 07 38 39 3A 3B 3C 3D 3E 3F"
_DIRECT_COLOURS = "00 01 02 03 04 05 06 07 08 09 0A 0B 0C 0D 0E 0F"
_PLANAR = _hex("00 00 00 00 00 00 05 0F FF")
_PACKED = _hex("00 00 00 00 00 40 05 0F FF")

MODES = {
    mode.number: mode
    for mode in (
        Mode(
            *(0x03, TEXT_COLUMNS * CELL_WIDTH, TEXT_ROWS * CELL_HEIGHT, 16, 70),
            misc=0x67,
            sequencer=_hex("03 00 03 00 02"),
            graphics=_hex("00 00 00 00 00 10 0E 00 FF"),
            attributes=_hex(f"{_EGA_COLOURS} 0C 00 0F 08 00"),
            crtc=_hex("5F 4F 50 82 55 81 BF 1F 00 4F 0D 0E 00 00 00 00 9C 8E 8F 28 1F 96 B9 A3 FF"),
            text=True,
        ),
        Mode(
            *(0x0D, 320, 200, 16, 70),
            misc=0x63,
            sequencer=_hex("03 09 0F 00 06"),
            graphics=_PLANAR,
            attributes=_hex("00 01 02 03 04 05 06 07 10 11 12 13 14 15 16 17 01 00 0F 00 00"),
            crtc=_hex("2D 27 28 90 2B 80 BF 1F 00 C0 00 00 00 00 00 00 9C 8E 8F 14 00 96 B9 E3 FF"),
        ),
        Mode(
            *(0x12, 640, 480, 16, 60),
            misc=0xE3,
            sequencer=_hex("03 01 0F 00 06"),
            graphics=_PLANAR,
            attributes=_hex(f"{_EGA_COLOURS} 01 00 0F 00 00"),
            crtc=_hex("5F 4F 50 82 54 80 0B 3E 00 40 00 00 00 00 00 00 EA 8C DF 28 00 E7 04 E3 FF"),
        ),
        Mode(
            *(0x13, 320, 200, 256, 70),
            misc=0x63,
            sequencer=_hex("03 01 0F 00 0E"),
            graphics=_PACKED,
            attributes=_hex(f"{_DIRECT_COLOURS} 41 00 0F 00 00"),
            crtc=_hex("5F 4F 50 82 54 80 BF 1F 00 41 00 00 00 00 00 00 9C 8E 8F 28 40 96 B9 A3 FF"),
        ),
        Mode(
            *(0x101, 640, 480, 256, 60),
            misc=0xE3,
            sequencer=_hex("03 01 0F 00 0E"),
            graphics=_PACKED,
            attributes=_hex(f"{_DIRECT_COLOURS} 41 00 0F 00 00"),
            crtc=_hex("5F 4F 50 82 54 80 0B 3E 00 40 00 00 00 00 00 00 EA 8C DF 50 40 E7 04 A3 FF"),
        ),
    )
}

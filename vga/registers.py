"""The adapter's register files, each behind an index port and a data port."""

ATTRIBUTE_PORT, ATTRIBUTE_DATA_PORT, SEQUENCER_PORT, GRAPHICS_PORT = 0x3C0, 0x3C1, 0x3C4, 0x3CE
CRTC_PORT, STATUS_PORT = 0x3D4, 0x3DA

# Sequencer
CLOCKING, MAP_MASK, MEMORY_MODE = 1, 2, 4
# Graphics controller
SET_RESET, ENABLE_SET_RESET, COLOUR_COMPARE, ROTATE, READ_MAP, GRAPHICS_MODE = range(6)
DONT_CARE, BIT_MASK = 7, 8
# Attribute controller
MODE_CONTROL, OVERSCAN, PLANE_ENABLE, PANNING, COLOUR_SELECT = range(0x10, 0x15)
# CRT controller
HORIZONTAL_END = 0x01
VERTICAL_TOTAL, OVERFLOW, PRESET_ROW_SCAN, MAX_SCAN_LINE, CURSOR_START, CURSOR_END = range(0x06, 0x0C)
START_HIGH, CURSOR_HIGH = 0x0C, 0x0E
RETRACE_START, RETRACE_END, DISPLAY_END, ROW_OFFSET, UNDERLINE, BLANK_START, BLANK_END = range(0x10, 0x17)
LINE_COMPARE = 0x18

SHOW_PICTURE = 0x20
"""In the attribute controller's index."""

# Whether a reserved bit reads back differs from card to card. These are DOSBox's.
SEQUENCER_BITS = bytes.fromhex("FF FF 0F FF FF")
GRAPHICS_BITS = bytes.fromhex("0F 0F 0F FF 03 FF FF 0F FF")
ATTRIBUTE_BITS = bytes.fromhex("FF" * 19 + "0F FF")
CRTC_BITS = bytes.fromhex("FF" * 25)


def ten_bits(low: int, ninth: int, tenth: int) -> int:
    """Return a scan line's number, of which the CRT controller keeps the two high bits in other registers."""
    return low | (ninth & 1) << 8 | (tenth & 1) << 9


class RegisterFile:
    """The registers of one controller, and the index that selects one. `bits` has the bits that each one keeps."""

    def __init__(self, bits: bytes) -> None:
        self._bits = bits
        self.values = bytes(len(bits))
        self.index = 0

    def load(self, values: bytes) -> None:
        """Set every register, and select the first."""
        self.values, self.index = bytes(values), 0

    def __bytes__(self) -> bytes:
        return self.values

    def __getitem__(self, index: int) -> int:
        return self.values[index] if index < len(self.values) else 0

    def __setitem__(self, index: int, value: int) -> None:
        if index < len(self.values):
            values = bytearray(self.values)
            values[index] = int(value) & self._bits[index]
            self.values = bytes(values)

    def word(self, high: int) -> int:
        """Return two registers in a row as one number, the high byte first."""
        return self.values[high] << 8 | self.values[high + 1]

    def set_word(self, high: int, value: int) -> None:
        """Store a number in two registers in a row, the high byte first."""
        self[high], self[high + 1] = divmod(int(value), 0x100)

"""The bits of BGI's line styles and fill patterns, by their numbers."""

LINES = 0xFFFF, 0xCCCC, 0xFC78, 0xF8F8

FILLS = tuple(
    bytes.fromhex(rows)
    for rows in (
        "00 00 00 00 00 00 00 00",
        "FF FF FF FF FF FF FF FF",
        "FF FF 00 00 FF FF 00 00",
        "01 02 04 08 10 20 40 80",
        "E0 C1 83 07 0E 1C 38 70",
        "F0 78 3C 1E 0F 87 C3 E1",
        "A5 D2 69 B4 5A 2D 96 4B",
        "FF 88 88 88 FF 88 88 88",
        "81 42 24 18 18 24 42 81",
        "CC 33 CC 33 CC 33 CC 33",
        "80 00 08 00 80 00 08 00",
        "88 00 22 00 88 00 22 00",
    )
)


def in_four_colours(pattern: bytes) -> bytes:
    """Return a fill pattern as the CGA's driver shows it in 320 x 200, with the halves of each row swapped."""
    return bytes((row << 4 | row >> 4) & 0xFF for row in pattern)

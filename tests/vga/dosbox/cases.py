"""Cases beyond tests/vectors/pc, in the same form. `python -m tests.vga.dosbox.cases` measures cases.json anew.

They keep clear of where we knowingly differ from DOSBox, which docs/fidelity.md lists.
"""

import json
from itertools import chain
from pathlib import Path
from random import Random

from tests.vga.dosbox.probe import measure

SEQUENCER, GRAPHICS, CRTC = 0x3C4, 0x3CE, 0x3D4
SIZES = {0x0D: (320, 200), 0x12: (640, 480), 0x13: (320, 200)}


def each(lists):
    return list(chain.from_iterable(lists))


def put(port, index, value):
    return [["out", port, index], ["out", port + 1, value]]


def get(port, *indexes):
    return each([["out", port, index], ["in", port + 1, 0]] for index in indexes)


def put_attribute(index, value):
    return [["in", 0x3DA, None], ["out", 0x3C0, index], ["out", 0x3C0, value]]


def get_attributes(*indexes):
    return each([["in", 0x3DA, None], ["out", 0x3C0, index], ["in", 0x3C1, 0]] for index in indexes)


def read(*offsets):
    return [["read", offset, 0] for offset in offsets]


def video(ax, want="", **given):
    return [["int10", {"ax": ax, **given}, dict.fromkeys(want.split(), 0)]]


def mouse(ax, want="", **given):
    return [["int33", {"ax": ax, **given}, dict.fromkeys(want.split(), 0)]]


def colours(*registers):
    return each(video(0x1015, "dh ch cl", bx=register) for register in registers)


def random_accesses(dice, steps, shift=0):
    """Random reads, writes and settings, on offsets few enough to meet."""
    for _ in range(steps):
        offset, value, index = dice.choice((0, 1, 0xFFFF)), dice.randrange(256), dice.choice((0, 1, 2, 3, 4, 5, 7, 8))
        yield from dice.choice(
            (
                put(GRAPHICS, index, value & 0x0B | shift if index == 5 else value),
                put(SEQUENCER, 2, value | dice.randrange(16)),
                [["write", offset, value]],
                read(offset),
            )
        )


def registers(dice):
    for mode in (0x03, *SIZES):
        ports = [["in", port, 0] for port in (0x3C0, 0x3C6, 0x3C7, 0x3C8, 0x3CC)]
        questions = video(0x0F00, "ax bh") + video(0x0300, "cx dx") + video(0x1A00, "ax bx")
        questions += video(0x1200, "bx cx", bx=0x10) + video(0x1130, "cx dl")
        yield "after_mode_set", mode, ports + get(CRTC, *range(25)) + questions
    ones = each(put(GRAPHICS, index, 255) + get(GRAPHICS, index) for index in range(9))
    ones += each(put(SEQUENCER, index, 255) + get(SEQUENCER, index) for index in range(5))
    yield "bits_kept", 0x12, ones + each(put_attribute(i, 255) + get_attributes(i) for i in (0, *range(16, 21)))
    timing = each(put(CRTC, index, 0x51) + get(CRTC, index) for index in range(9))
    yield "timing_protected", 0x12, timing + put(CRTC, 0x11, 0x0C) + timing
    yield "colours_locked", 0x12, put_attribute(0x21, 5) + put_attribute(0x31, 6) + get_attributes(1, 0x11)
    yield "dac_above_63_kept", 0x13, each([["mode", mode], *colours(63, 64, 200)] for mode in (0x12, 0x0D, 0x03))
    pages = each(
        video(0x1013, bx=bx) + video(0x101A, "bx") + get_attributes(0x10, 0x14) for bx in (0x100, 0x301, 0, 0x201)
    )
    yield "dac_pages", 0x12, pages
    yield "greys", 0x13, video(0x101B, bx=32, cx=24) + colours(*range(31, 57))
    block = video(0x1012, bx=254, cx=3, data=dice.randbytes(9).hex())
    yield "dac_block", 0x13, [*block, ["in", 0x3C8, 0], *colours(253, 254, 255, 0, 1)]
    yield "colour_table", 0x12, video(0x1002, data=dice.randbytes(17).hex()) + get_attributes(*range(18))


def memory(dice):
    yield "traffic", 0x12, list(random_accesses(dice, 400))
    unchain = put(SEQUENCER, 4, 6) + put(CRTC, 0x14, 0) + put(CRTC, 0x17, 0xE3)
    yield "unchained_traffic", 0x13, [*unchain, *random_accesses(dice, 400, 0x40)]
    written = [["write", offset, dice.randrange(256)] for offset in (*range(12), *range(0xFFFC, 0x10000))]
    planes = each(put(GRAPHICS, 4, plane) + read(0, 1, 4, 8, 0xFFFC, 0xFFFF) for plane in range(4))
    yield "chained_then_unchained", 0x13, written + unchain + planes
    for mode in SIZES:
        kept = video(0x80 | mode) + video(0x0F00, "al") + read(5, 0xFFFF)
        yield "kept_and_cleared", mode, [*written, *kept, ["mode", mode], *read(5, 0xFFFF)]


def pixels(dice):
    for mode, (width, height) in SIZES.items():
        spots = [(dice.randrange(width), dice.randrange(height)) for _ in range(4)] + [(width + 3, 5), (3, 6)]
        drawn = each(video(0x0C00 | dice.randrange(256), cx=x, dx=y) for x, y in spots * 2)
        yield "pixels", mode, drawn + each(video(0x0D00, "al", cx=x, dx=y) for x, y in spots)
        settings = put(GRAPHICS, 8, 0x55) + put(GRAPHICS, 0, 3) + put(GRAPHICS, 3, 1) + put(SEQUENCER, 2, 6)
        traces = each(video(ax, "al", cx=1) + get(GRAPHICS, *range(9)) for ax in (0x0C0F, 0x0D00, 0x0C8C, 0x0D00))
        yield "pixel_traces", mode, settings + traces
        # The full block is the one character whose shape is the same in every font.
        last = height // (8 if height == 200 else 16) - 1
        blocks = video(0x09DB, bx=5, cx=3) + video(0x09DB, bx=0x86, cx=1) + video(0x0600, bx=0x900, cx=2, dx=2)
        looks = each(video(0x0D00, "al", cx=x) for x in (0, 7, 8, 16, 23, 24))
        scrolls = video(0x0200, dx=last << 8) + video(0x0EDB, bx=3) + video(0x0E0A) + video(0x0300, "dx")
        yield (
            "characters",
            mode,
            blocks + looks + scrolls + each(video(0x0D00, "al", dx=height - up) for up in (1, 9, 17)),
        )
    page = video(0x0C05, bx=0x300, cx=3) + video(0x0D00, "al", cx=3) + video(0x0D00, "al", bx=0x300, cx=3)
    yield "pages", 0x0D, page + video(0x0503) + get(CRTC, 0x0C, 0x0D) + video(0x0F00, "bh")


def text(dice):
    shapes = [first << 8 | last for first in (0, 1, 2, 3, 4, 6, 13) for last in (0, 2, 3, 4, 5, 7, 14)]
    yield "cursor_shapes", 0x03, each(video(0x0100, cx=cx) + get(CRTC, 0x0A, 0x0B) for cx in (*shapes, 0x2000, 0x2607))
    typed = each(video(0x0E00 | code, bx=0x4E) + video(0x0300, "dx") for code in b"abc\b\r\b\n\0d")
    yield "teletype", 0x03, typed + read(*range(8), *range(160, 166)) + get(CRTC, 0x0E, 0x0F)
    corner = video(0x0200, dx=0x184E) + each(video(0x0E00 | code) for code in b"xyz") + video(0x0300, "dx")
    yield "teletype_scrolls", 0x03, corner + read(*range(3836, 3842), 3998)
    strings = video(0x1301, bx=0x1E, cx=5, dx=0x024E, data=b"ab\r\nc".hex()) + video(0x0300, "dx")
    strings += video(0x1302, cx=2, dx=0x0500, data="41124234") + video(0x0300, "dx")
    yield "strings", 0x03, strings + read(*range(476, 482), *range(640, 644), *range(800, 804))
    repeats = video(0x0200, dx=0x4F) + video(0x0958, bx=0x17, cx=3) + video(0x0A59, bx=0x22, cx=2)
    yield "repeats", 0x03, repeats + video(0x0800, "ax") + read(*range(156, 166))
    page = video(0x0501) + video(0x0E41) + video(0x0300, "dx") + video(0x0300, "dx", bx=0x100)
    yield "pages", 0x03, page + read(0, 0x1000) + get(CRTC, *range(0x0C, 0x10))
    offsets = [160 * row + byte for row in range(5) for byte in (0, 2, 3, 4, 6)]
    for ax in (0x0600, 0x0601, 0x0702):
        written = [["write", offset, dice.randrange(256)] for offset in offsets]
        yield f"scroll_{ax:04x}", 0x03, written + video(ax, bx=0x1700, cx=0x0101, dx=0x0302) + read(*offsets)


def fonts(dice):
    facts = video(0x1130, "cx dl") + get(CRTC, 0x09)
    for ax in (0x1102, 0x1111, 0x1112, 0x1114):
        yield f"font_{ax:04x}", 0x03, video(ax) + facts
    yield "font_of_10_lines", 0x03, video(0x1110, bx=0x0A00, cx=1, dx=65, data="ff" * 10) + facts
    last_row = video(0x0200, dx=0x314F) + each(video(0x0E00 | code) for code in b"xy") + video(0x0300, "dx")
    yield "teletype_in_50_rows", 0x03, video(0x1112) + last_row + read(7838, 7840, 7998)
    shapes = (0x0607, 0x0007, 0x0407, 0x0003, 0x0705)
    yield "cursor_in_50_rows", 0x03, video(0x1112) + each(video(0x0100, cx=cx) + get(CRTC, 0x0A, 0x0B) for cx in shapes)
    ega = [*video(0x1201, "al", bx=0x30), ["mode", 0x03]]
    yield "43_rows", 0x03, ega + facts + get(CRTC, 0x12) + video(0x1112) + facts
    yield "small_font", 0x10, video(0x1123, bx=3) + video(0x1130, "cx dl")


def cga(dice):
    calls = [video(0x0B00, bx=dice.choice([dice.randrange(32), 0x100, 0x101])) for _ in range(24)]
    yield "palettes", 0x04, each(call + get_attributes(0, 1, 2, 3) for call in calls)
    for mode in (0x00, 0x02):
        yield "is_as_its_neighbour", mode, video(0x0F00, "ax") + get(CRTC, *range(25))


def pointing(dice):
    where = mouse(3, "bx cx dx")

    def anywhere(ax):
        return mouse(ax, cx=dice.randrange(-300, 900) & 0xFFFF, dx=dice.randrange(-300, 900) & 0xFFFF) + where

    for mode in SIZES:
        yield "mouse_ranges", mode, each(mouse(0) + each(map(anywhere, (7, 8, 4, 4, 4))) for _ in range(6))
    for mode in (0x06, 0x0E, 0x10, 0x11):
        yield "mouse_screen", mode, mouse(0) + mouse(4, cx=2000, dx=2000) + where
    narrowed = mouse(0) + mouse(7, cx=10, dx=50) + mouse(4, cx=20, dx=24)
    yield "mouse_over_mode_set", 0x0D, [*narrowed, ["mode", 0x12], *where, *mouse(4, cx=600, dx=400), *where]
    asked = mouse(0x1B, "bx cx dx")
    yield "mouse_sensitivity_limit", 0x12, mouse(0x1A, bx=200, cx=0, dx=101) + asked + mouse(0) + asked


if __name__ == "__main__":
    lines = [
        json.dumps(
            {"name": f"{mode:02x}h_{name}", "ops": measure([["mode", mode], *ops]), "expect": {}}, separators=",:"
        )
        for group in (registers, memory, pixels, text, fonts, cga, pointing)
        for name, mode, ops in group(Random(1992))
    ]
    Path(__file__).with_suffix(".json").write_text("[\n" + ",\n".join(lines) + "\n]\n")

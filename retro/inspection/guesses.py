"""`retro inspect --guess`: the layouts that a file of unknown format may have, as a table, JSON or a picture."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from formats.disks import mount
from formats.errors import BadFile
from formats.files import read_file
from formats.guess import drawing, ranking
from formats.guess.layout import TEXTS, Cells, read
from formats.guess.ranking import Guess
from formats.picture import Bytes
from formats.text import printable
from retro.cli.common import FINE
from retro.rules.options import BadUsage
from vga import FONT_8X16
from vga.font import render

MAX_DRAWN = 4
_PANEL_WIDTH, _PANEL_HEIGHT, _MARGIN, _HEADING = 400, 480, 12, 40
_GREY, _WHITE = 7, 15


def guess(file: Path, as_json: bool, png: Path | None, **other_flags: object) -> int:
    """Print a file's likeliest layouts, and draw the best few if `png` is given."""
    for flag, value in other_flags.items():
        if value is not None and value is not False:
            raise BadUsage(f"--guess goes with --json and --png, and not with --{flag.rstrip('_')}")
    name, data = str(file), _read(file)
    guesses = ranking.guess(data, name)
    content = data[: ranking.payload(data)[1]]
    grids = [read(content, found.layout) for found in guesses]
    if png:
        if not guesses:
            raise BadFile(name, "", f"there is no guess to draw for --png: {ranking.why_none(data)}")
        if file.exists() and png.exists() and png.samefile(file):
            raise BadFile(name, "", "--png would write over it; give another name")
        from retro.runtime.images import save_png

        save_png(png, _picture(guesses[:MAX_DRAWN], grids), drawing.PALETTE)
    if as_json:
        listed = [_facts(found, grid) for found, grid in zip(guesses, grids, strict=True)]
        print(json.dumps({"size": len(data), "guesses": listed, "remark": "" if guesses else ranking.why_none(data)}))
    elif guesses:
        print(printable(f"{name}: {len(data):,} bytes. These layouts are guesses, best first."))
        print(*_table(guesses, grids), sep="\n")
        print(printable(f"  Wrote {png}") if png else "  To see them, add --png OUT.png.")
        print("  To adjust one and make a map of it: retro edit strego FILE (or boardwarfare, or wargame).")
    else:
        print(printable(f"{name}: no guess: {ranking.why_none(data)}."))
    return FINE


def _read(file: Path) -> bytes:
    if file.is_dir():
        raise BadFile(str(file), "", "it is a folder; --guess takes one of its files")
    inside = None if file.exists() else mount.enter(file)
    if inside:
        return inside.read()
    if file.is_file():
        ranking.check_size(file.stat().st_size, str(file))
    return read_file(file)


def _facts(found: Guess, grid: Cells) -> dict[str, Any]:
    layout, (count, height, _) = found.layout, grid.shape
    in_series = count > 1 and layout.encoding not in TEXTS
    return {
        "offset": layout.offset,
        "bits": layout.bits,
        "width": layout.width,
        "height": height,
        "count": count,
        "stride": height * layout.row_bytes + layout.gap if in_series else None,
        "encoding": layout.encoding.value,
        "saving": found.saving,
    }


def _table(guesses: list[Guess], grids: list[Cells]) -> list[str]:
    lines = [f"     {'cells':<20}{'offset':>8}{'width':>7}{'rows':>8}{'parts':>7}{'saving':>8}"]
    for number, ((layout, saving), grid) in enumerate(zip(guesses, grids, strict=True), 1):
        count, height, _ = grid.shape
        gap = f"  {layout.gap} bytes between parts" if layout.gap and count > 1 else ""
        figures = f"{layout.offset:>8}{layout.width:>7}{height:>8}{count:>7}{saving:>7}%"
        lines.append(f"  {number}  {layout.cell_name:<20}{figures}{gap}")
    return [*lines, "  The saving says how much better a row is foretold by the row above than by a wrong one."]


def _picture(guesses: list[Guess], grids: list[Cells]) -> Bytes:
    """Return the guesses side by side, each under its label."""
    sheets = [drawing.sheet(grid, _PANEL_WIDTH, _PANEL_HEIGHT) for grid in grids[: len(guesses)]]
    top, pitch = _MARGIN + _HEADING, _PANEL_WIDTH + _MARGIN
    size = top + max(map(len, sheets)) + _MARGIN, _MARGIN + pitch * len(sheets)
    picture = np.full(size, drawing.BACKGROUND, np.uint8)
    for n, ((layout, _), sheet) in enumerate(zip(guesses, sheets, strict=True)):
        left, (count, height, _) = _MARGIN + n * pitch, grids[n].shape
        parts = f"{count} parts of {height} rows" if count > 1 else f"{height} rows"
        labels = f"Guess {n + 1}: {layout.cell_name}, width {layout.width}", f"offset {layout.offset}, {parts}"
        for line, (label, colour) in enumerate(zip(labels, (_WHITE, _GREY), strict=True)):
            ink = render(FONT_8X16, label, 1, 1)[:, :_PANEL_WIDTH]
            picture[_MARGIN + 17 * line :, left:][: len(ink), : ink.shape[1]][ink] = colour
        picture[top:, left:][: len(sheet), : sheet.shape[1]] = sheet
    return picture

"""The layouts that a file of unknown format may have, as a table, JSON or a picture."""

from pathlib import Path
from typing import Any

import numpy as np

from formats.disks import mount
from formats.errors import BadFile
from formats.files import is_file, is_folder
from formats.guess import drawing, ranking
from formats.guess.layout import TEXTS, Cells, read
from formats.guess.ranking import Guess
from formats.picture import Bytes, Picture
from vga import FONT_8X16
from vga.font import render

MAX_DRAWN = 4
_PANEL_WIDTH, _PANEL_HEIGHT, _MARGIN, _HEADING = 400, 480, 12, 40
_GREY, _WHITE = 7, 15


class Guesses:
    """The likeliest layouts of a file, best first. It raises `BadFile` if the file cannot be read or is too large."""

    def __init__(self, file: Path) -> None:
        self._name = str(file)
        self._data = _read(file)
        self.ranked = ranking.guess(self._data, self._name)
        content = self._data[: ranking.payload(self._data)[1]]
        self._grids = [read(content, guess.layout) for guess in self.ranked]

    @property
    def why_none(self) -> str:
        """The reason that there is no guess, or nothing if there is one."""
        return "" if self.ranked else ranking.why_none(self._data)

    @property
    def size(self) -> int:
        """The file's length in bytes."""
        return len(self._data)

    def facts(self) -> dict[str, Any]:
        """Return what `--json` prints."""
        listed = [_facts(guess, grid) for guess, grid in zip(self.ranked, self._grids, strict=True)]
        return {"size": self.size, "guesses": listed, "remark": self.why_none}

    def table(self) -> list[str]:
        """Return the lines of a table with a row for each guess."""
        return _table(self.ranked, self._grids)

    def picture(self) -> Picture:
        """Draw the best few side by side. Raise `BadFile` if there is none."""
        if not self.ranked:
            raise BadFile(self._name, "", f"there is no guess to draw for --png: {self.why_none}")
        return Picture(_picture(self.ranked[:MAX_DRAWN], self._grids), drawing.PALETTE)


def _read(file: Path) -> bytes:
    if is_folder(file):
        raise BadFile(str(file), "", "it is a folder; --guess takes one of its files")
    if is_file(file):
        ranking.check_size(file.stat().st_size, str(file))
    return mount.read_path(file)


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
        numbers = f"{layout.offset:>8}{layout.width:>7}{height:>8}{count:>7}{saving:>7}%"
        lines.append(f"  {number}  {layout.cell_name:<20}{numbers}{gap}")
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

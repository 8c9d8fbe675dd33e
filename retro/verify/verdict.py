"""What verifying or renewing a recording came to. It is plain data, since it comes back from a worker process."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np

from formats.files import os_errors, write_file
from retro.recording.schema import Picture
from retro.verify.rules_check import MAX_FIELDS, Field
from vga import Pixels

Kind = Literal[
    "", "picture only", "sound or lights", "picture, and sound or lights", "screens", "rules", "crash", "cut"
]
PICTURES = ("frame", "expected", "actual", "difference")
_MARK = (255, 0, 255)


@dataclass(frozen=True)
class Verdict:
    ok: bool
    message: str
    kind: Kind = ""
    frame: int | None = None
    """The first that differs."""
    notes: Sequence[str] = ()
    fields: Sequence[Field] = ()
    pictures: dict[str, bytes] = field(default_factory=dict)
    """PNG files, by the names in `PICTURES`."""
    changed: bool = False
    """Whether the file was renewed."""

    @property
    def details(self) -> list[str]:
        """Lines to go under the message."""
        fields = [f"  {path}: {expected} -> {actual}" for path, expected, actual in self.fields[:MAX_FIELDS]]
        return [*self.notes, *fields, *["  and more"] * (len(self.fields) > MAX_FIELDS)]

    def write_pictures(self, folder: Path) -> list[Path]:
        """In place of those of an earlier verdict. Raises `BadFile`."""
        for name, data in self.pictures.items():
            write_file(folder / f"{name}.png", data)
        for name in PICTURES:
            if self.pictures and name not in self.pictures:
                with os_errors(str(stale := folder / f"{name}.png"), "written"):
                    stale.unlink(missing_ok=True)
        return [folder / f"{name}.png" for name in self.pictures]


def colours(picture: Picture) -> Pixels:
    palette = np.frombuffer(picture.palette.ljust(768, b"\0"), np.uint8).reshape(-1, 3)
    return palette[np.frombuffer(picture.pixels, np.uint8).reshape(picture.height, picture.width)]


def png(picture: Picture) -> bytes:
    return _encoded(colours(picture))


def compared(expected: Picture, actual: Picture) -> tuple[str, dict[str, bytes]]:
    """A few words on how two pictures differ, and the three to look at; none if they look the same."""
    was, now = colours(expected), colours(actual)
    pictures = {"expected": _encoded(was), "actual": _encoded(now)}
    if was.shape != now.shape:
        return f"the screen is {actual.width} x {actual.height}, not {expected.width} x {expected.height}", pictures
    differs = (was != now).any(axis=2)
    if not differs.any():
        return "", {}
    rows, columns = np.flatnonzero(differs.any(axis=1)), np.flatnonzero(differs.any(axis=0))
    left, top, right, bottom = int(columns[0]), int(rows[0]), int(columns[-1]), int(rows[-1])
    marked = np.repeat(now.mean(axis=2, keepdims=True) // 3, 3, axis=2).astype(np.uint8)
    # A frame round them all, since one pixel is easily missed.
    around = marked[max(0, top - 4) : bottom + 5, max(0, left - 4) : right + 5]
    around[[0, -1]] = around[:, [0, -1]] = (255, 255, 0)
    marked[differs] = _MARK
    count = int(differs.sum())
    words = f"{count:,} pixel{'s' * (count > 1)} differ{'s' * (count == 1)}, within {left},{top} to {right},{bottom}"
    return words, pictures | {"difference": _encoded(marked)}


def _encoded(rgb: Pixels) -> bytes:
    from PIL import Image

    file = io.BytesIO()
    Image.fromarray(rgb).save(file, "PNG")
    return file.getvalue()

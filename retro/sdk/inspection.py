"""What a port tells `retro inspect` about its own files."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from formats.identify import Format
from formats.picture import Picture


@dataclass
class Description:
    """What there is to say about a file: facts for `--json`, lines for a reader, and a picture for `--png`."""

    facts: dict[str, Any] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    picture: Picture | None = None

    def __or__(self, other: "Description") -> "Description":
        return Description(self.facts | other.facts, self.lines + other.lines, self.picture or other.picture)


class FileFormat(NamedTuple):
    """One of a game's formats, and how to describe what its reader gives."""

    format: Format
    describe: Callable[[Any], Description]


def of_picture(picture: Picture) -> Description:
    """Describe a picture by its size, its colours and a checksum of its pixels."""
    digest = hashlib.sha256(picture.pixels.tobytes()).hexdigest()
    used = np.count_nonzero(np.bincount(picture.pixels.ravel()))
    facts = {"width": picture.width, "height": picture.height, "colours": len(picture.palette), "pixels_sha256": digest}
    line = f"{picture.width} x {picture.height}, using {used} of {len(picture.palette)} colours"
    return Description(facts, [line], picture)

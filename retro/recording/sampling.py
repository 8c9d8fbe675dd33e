"""When a recording of a program without turns stores a picture, so that a failure has something to show."""

_FIRST_GAP = 35
_LONGEST_GAP = 350
_FREE_BYTES = 50_000
_BYTES_A_FRAME = 3


class Sampling:
    """Asks for a picture every half second at first, and then every five seconds.

    Pictures that pack badly are asked for more rarely, so they take some 200 KB in ten minutes. The frames are
    fixed, so that two recordings of one script have pictures to compare.
    """

    def __init__(self) -> None:
        self._next_frame = 0
        self._bytes = 0

    def is_due(self, frame: int) -> bool:
        """Tell whether to store this frame's picture."""
        if frame < self._next_frame:
            return False
        gap = _FIRST_GAP if frame < _LONGEST_GAP // 2 else _LONGEST_GAP
        self._next_frame = (frame // gap + 1) * gap
        return self._bytes <= _FREE_BYTES + _BYTES_A_FRAME * frame

    def add(self, size: int) -> None:
        """Count the bytes that a picture took."""
        self._bytes += size

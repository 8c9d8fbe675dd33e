"""Where the beam is. Within a frame, time passes only by port reads (HW-31)."""

_LINE_MICROSECONDS = 32
_DRAWN_MICROSECONDS = 26
_RETRACE_LINES = 2
_LINES = {70: (449, 37, 400), 60: (525, 35, 480)}
"""By frame rate: all lines, the first drawn one counted from the retrace, and how many are drawn."""


class Beam:
    def __init__(self) -> None:
        self.frame = 0
        self.microseconds = 0
        """Since the frame began, which it does with its vertical retrace."""

    def start_frame(self, frame: int) -> None:
        self.frame, self.microseconds = frame, 0

    def status(self, rate: int) -> int:
        """Port 3DAh: bit 0 while nothing is drawn, and bit 3 during vertical retrace."""
        lines, first, drawn = _LINES[rate]
        line, across = divmod(self.microseconds % (lines * _LINE_MICROSECONDS), _LINE_MICROSECONDS)
        if line < _RETRACE_LINES:
            return 0b1001
        return 0 if first <= line < first + drawn and across < _DRAWN_MICROSECONDS else 1

"""The lines of a turn's report and of a game's log. Saves store them by these field names."""

from enum import Enum

import msgspec

Place = tuple[int, ...]
"""Where something happened, in a game's own numbers, such as (x, y) or (zone,). It is empty for nowhere."""


class LineKind(Enum):
    """What a line means to the seat that reads it. A report lists them in this order."""

    LOST = "lost"
    WON = "won"
    SEEN = "seen"


class ReportLine(msgspec.Struct, frozen=True, omit_defaults=True):
    """One thing that happened, in words for one seat."""

    kind: LineKind
    text: str
    place: Place = ()
    losses: tuple[str, ...] = ()
    """The name of each thing that this seat itself lost, such as ("Tank", "Tank"), for the tally at the end."""
    round: int = 0
    """The log fills this in."""
    moved_from: Place = ()
    """For one step of another seat's move. It replaces the report's line of the step that ended there."""
    sealed: bytes = b""
    """In a turn by mail: the seat's earlier lines, for which this one stands. Only its password opens them."""


class SeatLog(msgspec.Struct, frozen=True):
    """All that one seat has been told in a game, oldest first."""

    lines: tuple[ReportLine, ...] = ()
    report_start: int = 0
    report_end: int = 0
    first_round: int = 1
    """Where the log begins. That is later for a game from a save that had no logs."""

    @property
    def report(self) -> list[ReportLine]:
        """The lines that others' actions have caused since the seat's last turn, losses first."""
        lines = self.lines[self.report_start : self.report_end]
        return [line for kind in LineKind for line in lines if line.kind is kind]

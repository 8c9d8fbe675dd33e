"""What is where in a recording: its length, its deeds and its turns, from one reading with no machine."""

from array import array
from bisect import bisect_right
from contextlib import suppress
from typing import NamedTuple

from formats.errors import BadFile
from retro.recording.file import Recording
from retro.recording.limits import limited
from retro.recording.schema import FrameRecord, GameStarted, Snapshot
from retro.runtime.catalogue import port_of


class Place(NamedTuple):
    """A recorded frame, and how many deeds are done by then. Starts of games and actions count; snapshots do not."""

    frame: int
    deeds: int


class Turn(NamedTuple):
    place: Place
    round: int


class Contents:
    def __init__(self, recording: Recording) -> None:
        self.last_frame = 0
        self.turns: list[Turn] = []
        """Empty unless a game is played in it."""
        self.fault: BadFile | None = None
        """The cut or the damage at which it ends, if any."""
        self._frames = array("q")
        self._recording, self._port = recording, port_of(recording)
        with limited(recording.name):
            try:
                for moment in recording.moments():
                    self._add(moment)
            except BadFile as fault:
                self.fault = fault

    @property
    def end(self) -> Place:
        return Place(self.last_frame, len(self._frames))

    def at_frame(self, frame: int) -> Place:
        frame = max(0, min(self.last_frame, frame))
        return Place(frame, bisect_right(self._frames, frame))

    def after_deeds(self, deeds: int) -> Place:
        deeds = max(0, min(len(self._frames), deeds))
        return Place(self._frames[deeds - 1] if deeds else 0, deeds)

    def round_at(self, place: Place) -> int | None:
        begun = bisect_right(self.turns, place.deeds, key=lambda turn: turn.place.deeds)
        return self.turns[begun - 1].round if begun else None

    def _add(self, moment: FrameRecord) -> None:
        self.last_frame = moment.frame
        for deed in moment.log:
            if not isinstance(deed, Snapshot):
                self._frames.append(moment.frame)
            if isinstance(deed, GameStarted):
                round_ = 1
                # If today's rules cannot open it, the replay says so when it gets there.
                with suppress(BadFile):
                    round_ = self._port.rules.restore(deed.save, self._recording.name).round
                self.turns.append(Turn(self.end, round_))
            elif isinstance(deed, Snapshot) and deed.why == "turn" and self.turns:
                self.turns.append(Turn(self.end, deed.round))

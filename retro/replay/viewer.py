"""The controls of `retro replay`, with no window: pausing, stepping, speed and seeking."""

from collections.abc import Callable
from fractions import Fraction

from formats.errors import BadFile
from retro.recording.index import Position
from retro.recording.limits import limited
from retro.replay.playback import Playback
from retro.runtime.live import LiveRun

SPEEDS = (Fraction(1, 4), Fraction(1, 2), *(Fraction(2**n) for n in range(6)))
SKIP_SECONDS = 5


class CannotPlayOn(Exception):
    """Raised when no live game can start from what is on show. The message says why, in a few words."""


class Viewer:
    """The state of the replay viewer: whether it is paused, its speed, and where it is seeking to.

    A control only says where to go. `tick` does the work, a little at a time, so a window stays alive.
    """

    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self.index = playback.index
        self.paused = False
        self.speed = Fraction(1)
        self._goal: int | None = None
        """The time on the replayer's clock that a seek runs to."""
        self._jump: Position | None = None
        """Where a replay by actions is to be opened again."""
        self._frames_owed = Fraction(0)

    @property
    def seeking(self) -> bool:
        """Whether it is on its way to another position."""
        return self._goal is not None or self._jump is not None

    @property
    def playing(self) -> bool:
        """Whether it is neither paused nor at an end."""
        return not (self.paused or self.playback.ending)

    @property
    def position(self) -> Position:
        """The point of the recording where it is, or is on its way to."""
        if self._goal is not None and not self.playback.by_actions:
            return self.index.at_frame(self._goal)
        return self._jump or self.playback.position

    @property
    def rate(self) -> int:
        """The frames in a second of the video mode on show."""
        return self.playback.replayer.runner.pc.rate

    def tick(self, has_time: Callable[[], bool]) -> None:
        """Play or seek for one frame of real time. It works for as long as it `has_time`, and always a little."""
        if not (self.seeking or self.playing):
            return
        try:
            with limited(self.playback.recording.name):
                self._work(has_time)
        except BadFile as error:
            self._goal = self._jump = None
            self.playback.stop_at_bad_file(error)

    def toggle_pause(self) -> None:
        """Pause or play. At the end, play again from the start."""
        if self.playback.ending and not self.seeking:
            self.paused = False
            self.go_to(0)
        else:
            self.paused = not self.paused

    def give_up(self) -> None:
        """Cancel a seek, and pause as far as it has got."""
        if self.seeking:
            self._goal = self._jump = None
            self.paused = True

    def change_speed(self, by: int) -> None:
        """Move up or down the list of `SPEEDS`, as far as it goes."""
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + by))]

    def go_to(self, frame: int) -> None:
        """Seek to a recorded frame."""
        self._seek(self.index.at_frame(frame))

    def step(self, by: int) -> None:
        """Pause, and move by frames. By actions, a step back from where it opened goes to the action before."""
        self.paused = True
        clock = self.playback.replayer.clock if self._goal is None else self._goal
        if self.playback.by_actions and (self._jump or clock + by < 0):
            self.skip(by)
        else:
            self._goal = max(0, clock + by)

    def skip(self, by: int) -> None:
        """Move forward (1) or back (-1) by a few seconds, or in a replay by actions by one action."""
        if self.playback.by_actions:
            self._seek(self.index.action_beside(self.position, by))
        else:
            self.go_to(self.position.frame + by * SKIP_SECONDS * self.rate)

    def turn(self, by: int) -> None:
        """Seek to the next (1) or the previous (-1) start of a turn. Beyond them lie the recording's end and start."""
        starts = [turn.start for turn in self.index.turns]
        if not starts:
            return
        by_actions = self.playback.by_actions

        def progress(position: Position) -> int:
            return position.transitions if by_actions else position.frame

        here = progress(self.position)
        if by > 0:
            self._seek(next((start for start in starts if progress(start) > here), self.index.end))
            return
        if self.playing and not self.seeking:
            # Play moves on between two presses, and the second must not lead to the same turn again.
            here -= 2 if by_actions else int(self.rate * self.speed)
        self._seek(next((start for start in reversed(starts) if progress(start) < here), Position(0, 0)))

    @property
    def why_not_play_on(self) -> str:
        """A sentence on why no live game can start from here, or "" if one can."""
        game = self.playback.replayer.runner.game
        if not self.index.turns:
            return "This recording holds no game to play on."
        if self.seeking:
            return "Wait until it has got there."
        if game is None:
            return "No game has begun yet at this point."
        if game.result:
            return "The game is over; go back to play on."
        return ""

    def play_on(self) -> LiveRun:
        """Start a live game from the state on show. Raise `CannotPlayOn` or `BadFile` if that cannot be done."""
        if reason := self.why_not_play_on:
            raise CannotPlayOn(reason)
        save = self.playback.replayer.save()
        if save is None:
            raise CannotPlayOn("This game cannot be played on from here.")
        return LiveRun.going_on(self.playback.recording, save)

    def _seek(self, position: Position) -> None:
        self._goal = self._jump = None
        if self.playback.by_actions:
            self._jump = position
        else:
            self._goal = position.frame

    def _work(self, has_time: Callable[[], bool]) -> None:
        if self._jump:
            self._reopen_at(self._jump)
        elif self._goal is not None:
            self._approach(self._goal, has_time)
        else:
            frames, self._frames_owed = divmod(self._frames_owed + self.speed, 1)
            self._run_to(self.playback.replayer.clock + frames, has_time)

    def _reopen_at(self, position: Position) -> None:
        self._jump = None
        self.playback.by_actions_from(position.transitions)
        if position == self.index.end:
            # With no action left, this only lets it find that it has ended.
            self.playback.step()

    def _approach(self, goal: int, has_time: Callable[[], bool]) -> None:
        playback = self.playback
        if goal < playback.replayer.clock:
            playback.rewind()
        destination = self.position
        was_exact = not playback.by_actions
        self._run_to(goal, has_time)
        if was_exact and playback.by_actions:
            self._seek(destination)
        elif playback.ending or playback.replayer.clock >= goal:
            self._goal = None

    def _run_to(self, clock: int, has_time: Callable[[], bool]) -> None:
        """Step towards a time on the replayer's clock, but no further once another replayer has taken over."""
        playback = self.playback
        replayer = playback.replayer
        while playback.replayer is replayer and replayer.clock < clock and not playback.ending:
            playback.step(clock)
            if not has_time():
                return

"""The controls of `retro replay`, with no window: pausing, stepping, speed and seeking."""

from collections.abc import Callable
from fractions import Fraction

from formats.errors import BadFile
from retro.recording.limits import limited
from retro.replay.contents import Place
from retro.replay.playback import Playback
from retro.runtime.live import LiveRun

SPEEDS = (Fraction(1, 4), Fraction(1, 2), *(Fraction(2**n) for n in range(6)))
SKIP_SECONDS = 5


class CannotPlayOn(Exception):
    """The message says why, in a few words."""


class Viewer:
    """A control only says where to go. `tick` does the work, a little at a time, so a window stays alive."""

    def __init__(self, playback: Playback) -> None:
        self.playback, self.contents = playback, playback.contents
        self.paused = False
        self.speed = Fraction(1)
        self._goal: int | None = None
        """On the reel's clock."""
        self._jump: Place | None = None
        """Where a replay by actions is to open anew."""
        self._owed = Fraction(0)

    @property
    def seeking(self) -> bool:
        return self._goal is not None or self._jump is not None

    @property
    def playing(self) -> bool:
        return not (self.paused or self.playback.ending)

    @property
    def place(self) -> Place:
        """Where it is, or is on its way to."""
        if self._goal is not None and not self.playback.by_actions:
            return self.contents.at_frame(self._goal)
        return self._jump or self.playback.place

    @property
    def rate(self) -> int:
        return self.playback.reel.run.pc.rate

    def tick(self, more: Callable[[], bool]) -> None:
        """One frame of real time. It works for as long as `more` allows, and always a little."""
        if not (self.seeking or self.playing):
            return
        playback = self.playback
        try:
            with limited(playback.recording.name):
                self._work(more)
        except BadFile as error:
            self._goal = self._jump = None
            playback.stop(error, str(error), "It cannot be shown from here; the console says why.")

    def toggle_pause(self) -> None:
        """At the end, it plays again from the start."""
        if self.playback.ending and not self.seeking:
            self.paused = False
            self.go_to(0)
        else:
            self.paused = not self.paused

    def give_up(self) -> None:
        """Stay as far as a seek has got."""
        if self.seeking:
            self._goal, self._jump, self.paused = None, None, True

    def change_speed(self, by: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + by))]

    def go_to(self, frame: int) -> None:
        self._seek(self.contents.at_frame(frame))

    def step(self, by: int) -> None:
        """A frame. By actions, the one before the frame that it opened on is the action before."""
        self.paused = True
        clock = self.playback.reel.clock if self._goal is None else self._goal
        if self.playback.by_actions and (self._jump or clock + by < 0):
            self.skip(by)
        else:
            self._goal = max(0, clock + by)

    def skip(self, by: int) -> None:
        """A few seconds, or by actions one action."""
        if self.playback.by_actions:
            self._seek(self.contents.after_deeds(self.place.deeds + by))
        else:
            self.go_to(self.place.frame + by * SKIP_SECONDS * self.rate)

    def turn(self, by: int) -> None:
        """To the next start of a turn, or the last. Beyond them lie the recording's end and start."""
        by_actions, starts = self.playback.by_actions, [turn.place for turn in self.contents.turns]
        if not starts:
            return

        def along(place: Place) -> int:
            return place.deeds if by_actions else place.frame

        here = along(self.place)
        if by > 0:
            self._seek(next((start for start in starts if along(start) > here), self.contents.end))
            return
        if self.playing and not self.seeking:
            # Play moves on between two presses, and the second must not lead to the same turn again.
            here -= 2 if by_actions else int(self.rate * self.speed)
        self._seek(next((start for start in reversed(starts) if along(start) < here), Place(0, 0)))

    @property
    def why_not_play_on(self) -> str:
        game = self.playback.reel.run.game
        if not self.contents.turns:
            return "This recording holds no game to play on."
        if self.seeking:
            return "Wait until it has got there."
        if game is None:
            return "No game has begun yet at this point."
        return "The game is over; go back to play on." if game.result else ""

    def play_on(self) -> LiveRun:
        """A live game from the state on show. Raises `CannotPlayOn` or `BadFile`."""
        if self.why_not_play_on or (save := self.playback.reel.save()) is None:
            raise CannotPlayOn(self.why_not_play_on or "This game cannot be played on from here.")
        return LiveRun.going_on(self.playback.recording, save)

    def _seek(self, place: Place) -> None:
        self._goal, self._jump = (None, place) if self.playback.by_actions else (place.frame, None)

    def _work(self, more: Callable[[], bool]) -> None:
        playback = self.playback
        if self._jump:
            jump, self._jump = self._jump, None
            playback.by_actions_from(jump.deeds)
            if jump == self.contents.end:
                # With no action left, this only lets it find that it has ended.
                playback.step()
        elif self._goal is None:
            frames, self._owed = divmod(self._owed + self.speed, 1)
            self._run_to(playback.reel.clock + frames, more)
        else:
            if self._goal < playback.reel.clock:
                playback.rewind()
            goal, exact = self.place, not playback.by_actions
            self._run_to(self._goal, more)
            if exact and playback.by_actions:
                self._seek(goal)
            elif playback.ending or playback.reel.clock >= self._goal:
                self._goal = None

    def _run_to(self, clock: int, more: Callable[[], bool]) -> None:
        playback, reel = self.playback, self.playback.reel
        while playback.reel is reel and reel.clock < clock and not playback.ending:
            playback.step(clock)
            if not more():
                return

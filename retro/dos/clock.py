"""A program's time in nanoseconds, kept on a machine that counts frames."""

import math

from retro.machine.pc import PC
from retro.machine.speaker import TIMER_HZ

SECOND = 10**9
_COUNTS_IN_A_TICK = 0x10000


def nanoseconds(seconds: float) -> int:
    """Return a length of time in the clock's unit. A negative one is 0."""
    if not math.isfinite(seconds):
        raise ValueError(f"a length of time must be a number, not {seconds}")
    return max(0, round(float(seconds) * SECOND))


def divide_up(dividend: int, divisor: int) -> int:
    """Return a quotient, rounded up."""
    return -(-dividend // divisor)


def ticks_in(time: int) -> int:
    """Return the number of whole ticks of the 18.2 Hz timer in a time."""
    return time * TIMER_HZ // (_COUNTS_IN_A_TICK * SECOND)


def time_of_tick(tick: int) -> int:
    """Return the first time at which so many ticks have passed."""
    return divide_up(tick * _COUNTS_IN_A_TICK * SECOND, TIMER_HZ)


class Clock:
    """The time since it was made. What a delay leaves over of a frame counts towards the next, so nothing drifts."""

    def __init__(self, pc: PC) -> None:
        self._pc = pc
        self._rate = pc.rate
        self._first_frame, self._first_time = pc.frame, 0
        """The frame from which that rate holds, and its time."""
        self._delayed_until = 0
        pc.adapter.on_mode_set.append(self._follow_rate)

    @property
    def now(self) -> int:
        """The time at which the last delay ended, or this frame began if that is later."""
        self._follow_rate()
        return max(self._delayed_until, self._frame_start())

    def frames_until(self, time: int) -> int:
        """Return how many frames must pass until the one in which a time falls."""
        self._follow_rate()
        return self._first_frame + (time - self._first_time) * self._rate // SECOND - self._pc.frame

    async def wait_until(self, time: int) -> None:
        """Go on to a time, which takes no frame if it lies within this one."""
        frames = self.frames_until(time)
        if frames > 0:
            await self._pc.sleep(frames)
        else:
            self._pc.polls.note_clock()
        self._delayed_until = max(self._delayed_until, time)

    def _frame_start(self) -> int:
        # Rounded up, so that it lies within the frame.
        return self._first_time + divide_up((self._pc.frame - self._first_frame) * SECOND, self._rate)

    def _follow_rate(self) -> None:
        if self._pc.rate != self._rate:
            self._first_frame, self._first_time = self._pc.frame, self._frame_start()
            self._rate = self._pc.rate

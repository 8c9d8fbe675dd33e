"""Either stick as a mouse, as a resident mouse emulator would make it. Its speeds follow the screen's width."""

from collections.abc import Callable, Iterator, Sequence

from mouse import LEFT, RIGHT, Mouse, Stick
from mouse.joystick import TRAVEL
from retro.machine.inputs import Input, MouseButton, PointAt
from vga import Adapter, Rect

Places = Callable[[], Sequence[Rect]]
"""Returns the rectangles that a tap can jump to."""

_FIRE, _FIRE_2 = 1, 2
_TAP_FRAMES, _SPEED_UP_FRAMES, _LONG_PRESS_FRAMES = 12, 45, 30
_STEPS_ACROSS, _FRAMES_ACROSS = 160, 70
"""How many taps cross the screen, and how many frames at full speed."""
_PARTS = 256
"""The parts of a pixel in which motion is counted."""
_PLACE_MARGIN = 3


class StickMouse:
    """Turns the sticks into moves and clicks of the mouse.

    A held direction moves the pointer, the faster the longer and the further it is pushed. A tap moves it one step,
    or one pixel if the stick went less than half way. A tap jumps to the next of `places` instead if the pointer is on
    one, if fire 2 is down, or if it is the first push since another device was used. Fire is the left button. Fire 2
    clicks the right one as it is let go, unless it was held long enough to call `on_long_press`.
    """

    def __init__(self, adapter: Adapter, mouse: Mouse, places: Places) -> None:
        self.places = places
        self.in_use = False
        """Whether the latest input came from a stick."""
        self.on_long_press: Callable[[], None] = lambda: None
        self._adapter, self._mouse = adapter, mouse
        self._stick = Stick()
        self._furthest = Stick()
        """The present push where it was strongest."""
        self._start = 0, 0
        self._spare = [0, 0]
        self._pushed_at = self._moved_at = 0
        self._may_jump = self._has_pushed = False
        self._long_press_at: int | None = None

    @property
    def due(self) -> int | None:
        """The next frame in which it acts without input. There is none while the sticks rest."""
        return self._moved_at + 1 if _strength(self._stick) else self._long_press_at

    def change(self, sticks: Sequence[Stick | None], frame: int) -> Iterator[Input]:
        """Take the sticks' new state, and yield what the mouse does."""
        plugged = [stick for stick in sticks if stick]
        buttons = plugged[0].buttons | plugged[-1].buttons
        before, stick = self._stick, max(plugged, key=_strength)._replace(buttons=buttons)
        if stick == before:
            return
        self._stick = stick
        self._has_pushed &= self.in_use
        if _strength(stick) and not _strength(before):
            self._begin_push(frame)
        self._furthest = max(self._furthest, stick, key=_strength)
        self.in_use = True
        if _strength(before) and not _strength(stick) and frame - self._pushed_at <= _TAP_FRAMES:
            yield self._after_tap()
        changed = buttons ^ before.buttons
        if changed & _FIRE:
            # A click ends a tap, so that the pointer stays where it clicked.
            self._pushed_at = min(self._pushed_at, frame - _TAP_FRAMES)
            yield MouseButton(LEFT, bool(buttons & _FIRE))
        if changed & buttons & _FIRE_2:
            self._long_press_at = frame + _LONG_PRESS_FRAMES
        elif changed & _FIRE_2 and self._long_press_at is not None:
            self._long_press_at = None
            yield from (MouseButton(RIGHT, True), MouseButton(RIGHT, False))

    def advance(self, frame: int) -> PointAt | None:
        """Run a frame that is `due`, before its input, and return the pointer's move if there is one."""
        if self._long_press_at is not None and self._long_press_at <= frame:
            self._long_press_at = None
            self.on_long_press()
        if not _strength(self._stick):
            return None
        self._moved_at = frame
        x, y = self._mouse.pixel
        return PointAt(x + self._glide(0, frame), y + self._glide(1, frame))

    def _begin_push(self, frame: int) -> None:
        self._pushed_at = self._moved_at = frame
        self._start, self._spare, self._furthest = self._mouse.pixel, [0, 0], Stick()
        self._may_jump, self._has_pushed = not self._has_pushed, True
        if self._stick.buttons & _FIRE_2:
            self._may_jump, self._long_press_at = True, None

    def _glide(self, axis: int, frame: int) -> int:
        """Return the pixels that the pointer moves along an axis in a frame."""
        width, push = self._adapter.mode.width * _PARTS, min(TRAVEL, abs(self._stick[axis]))
        held = max(0, min(_SPEED_UP_FRAMES, frame - self._pushed_at - _TAP_FRAMES))
        slow = width * push // (_STEPS_ACROSS * _TAP_FRAMES * TRAVEL)
        fast = width * held * push**2 // (_FRAMES_ACROSS * _SPEED_UP_FRAMES * TRAVEL**2)
        pixels, self._spare[axis] = divmod(self._spare[axis] + slow + fast, _PARTS)
        return pixels if self._stick[axis] > 0 else -pixels

    def _after_tap(self) -> PointAt:
        (x, y), tap = self._start, self._furthest
        right, down = (0 if 2 * abs(push) < _strength(tap) else 1 if push > 0 else -1 for push in tap[:2])
        if tap.direction == (0, 0):
            return PointAt(x + right, y + down)
        if not self._stick.buttons & _FIRE:
            places = self.places()
            if self._may_jump or any(place.inset(-_PLACE_MARGIN).holds(x, y) for place in places):
                way = (right, 0) if abs(tap.x) > abs(tap.y) else (0, down)
                if place := _next_place(places, x, y, way):
                    return PointAt(*place.centre)
        step = self._adapter.mode.width // _STEPS_ACROSS
        return PointAt(x + right * step, y + down * step)


def _strength(stick: Stick) -> int:
    return max(abs(stick.x), abs(stick.y))


def _next_place(places: Sequence[Rect], x: int, y: int, way: tuple[int, int]) -> Rect | None:
    """Return the nearest place in a direction, if there is one. Those in line count as nearer."""
    found = []
    for place in places:
        across = max(place.left, min(place.right, x)) - x
        down = max(place.top, min(place.bottom, y)) - y
        ahead, aside = across * way[0] + down * way[1], abs(down if way[0] else across)
        if ahead > 0:
            found.append((ahead + 4 * aside, place))
    return min(found)[1] if found else None

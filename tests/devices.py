"""Playing with a pad alone. `Pad` has a `Driver`'s verbs, and gives the machine nothing but the state of one stick.

    pad = Pad(retro.boot("stratsys"))
    pad.click("Play"); pad.click(120, 48); pad.rclick(120, 48); pad.key("Shift+Tab"); pad.type("Fleet")

So a test that takes "something to click with" runs by mouse with a `Driver`, and by pad with a `Pad`. It watches the
pointer as a person would. The game must have called `start_devices`.
"""

_GENTLE, _NEAR, _MAX_PUSHES = 30, 12, 2000
_LABELS = {"Backspace": "Back", "Delete": "Del", "Insert": "Ins", "PageUp": "PgUp", "PageDown": "PgDn", " ": "Space"}
_LABELS |= {"Left": "←", "Up": "↑", "Down": "↓", "Right": "→"}


def _sign(number):
    return (number > 0) - (number < 0)


class Pad:
    def __init__(self, driver, stick="A"):
        self.driver, self._stick, self._buttons = driver, stick, 0

    def __getattr__(self, name):
        """Pass on what only looks at the machine, or lets time pass."""
        if name in ("text", "expect", "frame", "rgb", "shot", "wait", "frames", "running"):
            return getattr(self.driver, name)
        raise AttributeError(f"a pad has no {name}")

    @property
    def pointer(self):
        return self.driver._pc.mouse.pixel

    def point(self, x, y=None):
        """Bring the pointer to a pixel or a text: with the stick held until it is near, and then by gentle taps."""
        place = self.driver._place(x, y)
        for _ in range(_MAX_PUSHES):
            across, down = self._way_to(place)
            if (across, down) == (0, 0):
                return
            if max(abs(across), abs(down)) > _NEAR:
                self._glide(place)
            else:
                self._set(_GENTLE * _sign(across), _GENTLE * _sign(down))
            self._set(0, 0)
        raise AssertionError(f"the pad cannot bring the pointer from {self.pointer} to {place}")

    def click(self, x, y=None):
        self.point(x, y)
        self._press(1)

    def rclick(self, x, y=None):
        self.point(x, y)
        self._press(2)

    def drag(self, start, end):
        self.point(*start)
        self._buttons = 1
        self._set(0, 0)
        self.point(*end)
        self._buttons = 0
        self._set(0, 0)

    def key(self, name):
        """Press a key such as "a", "Enter" or "Ctrl+S" on the on-screen keyboard, and see that closed."""
        self._press(2, frames=31)
        for part in name.split("+") if len(name) > 1 else [name]:
            self._click_key(part.lower() if len(part) == 1 else part)
        if {"PgUp", "PgDn", "F12", "Close"} <= set(self.text()):
            self._press(2)

    def type(self, text):
        """Spell a text on the keys of a text prompt."""
        for character in text:
            self._click_key(character)

    def _click_key(self, name):
        label = _LABELS.get(name, name)
        if label not in self.text():
            self.click("Shift")
        self.click(label)

    def _way_to(self, place):
        return place.x - self.pointer[0], place.y - self.pointer[1]

    def _glide(self, place):
        """Hold the stick along each axis until the pointer would pass the place."""
        push, speed = None, 0
        for _ in range(_MAX_PUSHES):
            wanted = tuple(100 * _sign(way) * (abs(way) > speed + 2) for way in self._way_to(place))
            if wanted == (0, 0):
                return
            before = self.pointer
            if wanted == push:
                self.driver.wait(1)
            else:
                self._set(*wanted)
            push, speed = wanted, max(abs(now - then) for now, then in zip(self.pointer, before, strict=True))
        raise AssertionError(f"the pad cannot bring the pointer from {self.pointer} to {place}")

    def _press(self, button, frames=0):
        self.driver.stick(self._stick, 0, 0, button)
        self.driver.wait(frames)
        self.driver.stick(self._stick, 0, 0, 0)

    def _set(self, x, y):
        self.driver.stick(self._stick, x, y, self._buttons)

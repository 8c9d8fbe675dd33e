"""What the monkey does next. It sees what a person sees: the picture, its strings, and the list of controls."""

import re
from collections import Counter

import numpy as np

from mouse import LEFT, RIGHT
from mouse.joystick import TRAVEL
from retro.machine import keys
from retro.machine.inputs import KeyDown, KeyUp, MouseButton, MoveStick, PointAt, TurnWheel

EVERY_KEY = sorted({*keys.NAMES, *keys.CHARACTERS, *keys.KEYPAD, keys.UNLABELLED})
ARROWS = [keys.CODES[name] for name in ("Up", "Down", "Left", "Right")]
USUAL = [keys.CODES[name] for name in ("Enter", "Enter", "Enter", "Enter", "Esc", "Space", "Tab", "F1", "Backspace")]
MODIFIERS = [keys.CODES[name] for name in ("Shift", "Shift", "Ctrl", "Ctrl", "Alt", "RightShift", "RightAlt")]
FOREIGN = ["", *"éßøñÿµ²½İıжΩ中٣€ﬁ\u0301\u00a0\u2028\x7f\x00😀"]
WORDS = ["a", "a", "0", "1", "7", "40", "255", "9" * 11, "-1", "1.5", " ", "con", "../x", 'q"\\', "W" * 45, "Zoë ß"]
PASSWORDS = {"Blue": "päss", "Red": "röt"}
ERRANDS = ("Save", "Load", "Restore", "Autosaves", "New Game", "Done", "Suggest an army", "Attack", "OK", "Yes")
"""Buttons that lead far, but only when what they ask is confirmed."""


def tap(code, typed=None):
    return [KeyDown(code, typed), KeyUp(code)]


def typing(text):
    return [event for character in text for event in tap(keys.code_of_character(character), character)]


def click(x, y, button=LEFT):
    return [PointAt(x, y), MouseButton(button, True), MouseButton(button, False)]


def keys_in(text):
    """The keys that a line of help names."""
    words = re.findall(r"\w+|[^\w\s,.]", text)
    codes = (keys.code_of_character(word.lower()) if len(word) == 1 else keys.code_of_name(word) for word in words)
    return [code for code in codes if code]


class Hands:
    """Each gesture is a list of inputs. Its liking for each kind keeps changing, as even noise stays shallow."""

    def __init__(self, dice, controls):
        self._dice = dice
        self._named = [code for gesture, _ in controls for code in keys_in(gesture)] or USUAL
        self._by_stick = any("Stick" in gesture for gesture, _ in controls)
        self._tried = Counter()
        self._place = 0, 0
        self._held = []
        self._left = 0

    def gesture(self, pc):
        dice = self._dice
        self._pc = pc
        if not self._left:
            self._change_mood()
        self._left -= 1
        if self._held and dice.random() < 0.3:
            return [self._held.pop(dice.randrange(len(self._held)))]
        return dice.choices(self._kinds, self._weights)[0]()

    def let_go(self):
        held, self._held = self._held, []
        return held

    def _change_mood(self):
        usual = {
            self._aim: 14,
            self._errand: 4,
            self._click: 16,
            self._drag: 3,
            self._hover: 3,
            self._wheel: 2,
            self._usual_key: 14,
            self._named_key: 8,
            self._arrows: 6,
            self._any_key: 8,
            self._chord: 3,
            self._foreign_keys: 2,
            self._digit: 2,
            self._word: 1,
            self._hold: 2,
            self._stick: 25 if self._by_stick else 4,
        }
        self._kinds = list(usual)
        self._weights = [weight * self._dice.choice((0.1, 1, 1, 4)) for weight in usual.values()]
        self._left = self._dice.randint(20, 120)

    def _aim(self):
        """At a string: often one of the last drawn, which are a pop-up's, and rather one that it has seldom tried."""
        dice, labels = self._dice, self._pc.screen.labels()
        if not labels:
            return self._click()
        if any("password:" in label.text for label in labels):
            return self._errand()
        some = dice.choices(labels[-dice.choice((3, 8, 999, 999)) :], k=3)
        text, rect = min(some, key=lambda label: self._tried[re.sub(r"\d", "", label.text)])
        self._tried[re.sub(r"\d", "", text)] += 5 if "Quit" in text else 1
        if dice.random() < 0.2:
            return tap(dice.choice(keys_in(text) or keys_in(text.strip()[:1]) or USUAL))
        self._place = dice.randint(rect.left, max(rect.left, rect.right)), rect.centre[1]
        return click(*self._place, self._button(0.05)) * dice.choice((1, 1, 1, 1, 1, 2))

    def _errand(self):
        dice, labels = self._dice, self._pc.screen.labels()
        if asked := [label.text for label in labels if label.text.endswith(("password:", "once more:"))]:
            # The opponent's password is what unlocks a game.
            word = PASSWORDS["Red" if asked[-1].startswith("Red") == (dice.random() < 0.8) else "Blue"]
            return typing("\b" * 6 + f"{word}\r" * (2 if "choose" in asked[-1] else 1))
        if not (buttons := [label for label in labels if label.text.strip() in ERRANDS]):
            return self._named_key()
        return click(*dice.choice(buttons).rect.centre) * dice.randint(1, 2) + typing("\r" * dice.randrange(3))

    def _somewhere(self):
        dice, screen, (x, y) = self._dice, self._pc.screen.rect, self._place
        roll, anywhere = dice.random(), (dice.randrange(screen.width), dice.randrange(screen.height))
        if roll < 0.35:
            reach = screen.width // dice.choice((8, 16, 16, 32, 999))
            x, y = x + dice.randint(-reach, reach), y + dice.randint(-reach, reach)
            self._place = (x, y) if screen.holds(x, y) else anywhere
        elif roll < 0.65:
            # Units and markers have the rare colours.
            left, top = dice.randrange(4), dice.randrange(4)
            sample = self._pc.adapter.picture()[top::4, left::4]
            colour = dice.choice(np.flatnonzero(np.bincount(sample.ravel())))
            row, column = divmod(int(dice.choice(np.flatnonzero(sample == colour))), sample.shape[1])
            self._place = left + 4 * column, top + 4 * row
        elif roll < 0.7:
            x, y = anywhere
            return dice.choice([(0, y), (x, 0), (screen.right, y), (x, screen.bottom), (-9, 2000), (2000, -9)])
        else:
            self._place = anywhere
        return self._place

    def _button(self, right=0.2):
        return RIGHT if self._dice.random() < right else LEFT

    def _click(self):
        return click(*self._somewhere(), self._button())

    def _drag(self):
        point, down, up = self._click()
        return [point, down, *self._hover(), up]

    def _hover(self):
        return [PointAt(*self._somewhere()) for _ in range(self._dice.randint(1, 4))]

    def _wheel(self):
        return [TurnWheel(*self._dice.choice([(0, 1), (0, -1), (1, 0), (-1, 0), (0, 5), (-3, -7), (300, 300)]))]

    def _usual_key(self):
        return tap(self._dice.choice(USUAL))

    def _named_key(self):
        return tap(self._dice.choice(self._named))

    def _arrows(self):
        dice = self._dice
        return tap(dice.choice(ARROWS)) * dice.choice((1, 1, 1, 2, 3, 8)) + tap(keys.CODES["Enter"]) * dice.randrange(2)

    def _any_key(self):
        return tap(self._dice.choice(EVERY_KEY))

    def _chord(self):
        """The keys come up in either order."""
        dice = self._dice
        first, second = dice.choice(MODIFIERS * 2 + ARROWS), dice.choice(dice.choice((EVERY_KEY, USUAL, ARROWS)))
        return [KeyDown(first), KeyDown(second), *dice.sample([KeyUp(first), KeyUp(second)], 2)]

    def _foreign_keys(self):
        dice, codes = self._dice, [*keys.CHARACTERS, keys.UNLABELLED]
        return [event for typed in dice.sample(FOREIGN, dice.randint(1, 8)) for event in tap(dice.choice(codes), typed)]

    def _digit(self):
        return typing(str(self._dice.randrange(10)))

    def _word(self):
        return typing(self._dice.choice(WORDS) + "\r")

    def _hold(self):
        dice = self._dice
        if dice.random() < 0.3:
            button = self._button()
            self._held.append(MouseButton(button, False))
            return [MouseButton(button, True)]
        code = dice.choice(dice.choice((EVERY_KEY, USUAL, ARROWS, MODIFIERS)))
        self._held.append(KeyUp(code))
        return [KeyDown(code)]

    def _stick(self):
        dice = self._dice
        stick, roll = int(dice.random() < 0.1), dice.random()
        rest = MoveStick(stick, 0, 0, 0)
        if roll < 0.5:
            x, y = dice.choice([(-TRAVEL, 0), (TRAVEL, 0), (TRAVEL, 0), (0, -TRAVEL), (0, TRAVEL)])
            return [MoveStick(stick, x, y, 0), rest] * dice.choice((1, 1, 2, 4))
        if roll < 0.8:
            return [MoveStick(stick, 0, 0, dice.choice((1, 1, 1, 1, 2))), rest]
        self._held.append(rest)
        x, y = (dice.choice((0, 0, dice.randint(-TRAVEL, TRAVEL))) for _ in "xy")
        return [MoveStick(stick, x, y, dice.choice((0, 1, 1, 1, 2, 3)))]

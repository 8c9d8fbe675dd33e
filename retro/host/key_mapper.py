"""Turns the host's key events into the machine's: scan codes by a key's position, characters by the user's layout."""

import pygame

from retro.machine import keys
from retro.machine.inputs import Input, KeyDown, KeyUp
from retro.machine.keys import CODES

_BY_KEY = {
    pygame.K_RETURN: CODES["Enter"],
    pygame.K_KP_ENTER: CODES["Enter"] | keys.EXTENDED,
    pygame.K_ESCAPE: CODES["Esc"],
    pygame.K_LSHIFT: CODES["Shift"],
    pygame.K_RSHIFT: CODES["RightShift"],
    pygame.K_LCTRL: CODES["Ctrl"],
    pygame.K_RCTRL: CODES["RightCtrl"],
    pygame.K_LALT: CODES["Alt"],
    pygame.K_RALT: CODES["RightAlt"],
    pygame.K_KP_MULTIPLY: 0x37,
    pygame.K_KP_MINUS: 0x4A,
    pygame.K_KP_PLUS: 0x4E,
    pygame.K_KP_DIVIDE: 0x135,
    **{getattr(pygame, "K_KP_PERIOD" if sign == "." else f"K_KP{sign}"): code for code, sign in keys.KEYPAD.items()},
    **{
        getattr(pygame, f"K_{name.upper()}"): code
        for name, code in CODES.items()
        if hasattr(pygame, f"K_{name.upper()}")
    },
}
# SDL's scan codes are USB's, which run through the letters, the digits and then the signs of a US keyboard.
_USB_ORDER = {4: "abcdefghijklmnopqrstuvwxyz1234567890", 45: "-=[]\\\\;'`,./"}
BY_POSITION = {
    first + n: keys.code_of_character(character) for first, row in _USB_ORDER.items() for n, character in enumerate(row)
}
_ALT_GR_CODES = [CODES[name] for name in ("Alt", "RightAlt", "Ctrl")]


def unshifted(event: pygame.event.Event) -> str:
    """Return the character on a key's cap in the user's layout, or nothing."""
    return chr(event.key) if 0x20 < event.key < 0x110000 and chr(event.key).isprintable() else ""


def key_name(event: pygame.event.Event) -> str:
    """Return the machine's name of a key that has one, such as "Enter", or nothing."""
    return keys.NAMES.get(_BY_KEY.get(event.key, 0), "")


class KeyMapper:
    """Maps key events to the machine's input, and knows which keys are held."""

    def __init__(self) -> None:
        self._held: dict[int, KeyDown] = {}
        self._last_typed = ""

    @property
    def holds_ctrl(self) -> bool:
        """Whether either Ctrl key is down."""
        return any(down.code in (CODES["Ctrl"], CODES["RightCtrl"]) for down in self._held.values())

    def down(self, event: pygame.event.Event) -> list[Input]:
        """Map the press of a key, as an `EventReader` gives it."""
        cap, position, text, modifiers = unshifted(event), event.scancode, event.unicode, event.mod
        typed = text[:1] if text[:1].isprintable() else ""
        code = _BY_KEY.get(event.key) or BY_POSITION.get(position)
        if not code and (typed or cap):
            code = keys.code_of_character(typed or cap)
        if not code:
            return []
        inputs: list[Input] = []
        if modifiers & pygame.KMOD_ALT and typed and typed.lower() != cap and cap:
            # AltGr or a Mac's Option key made a character, which the machine must not take for an Alt key.
            inputs += self._release(_ALT_GR_CODES)
        elif modifiers & (pygame.KMOD_CTRL | pygame.KMOD_ALT):
            typed = cap
        down = KeyDown(code, typed)
        self._held[position or event.key] = down
        self._last_typed = typed
        return [*inputs, down, *self._tap(text[1:])]

    def up(self, event: pygame.event.Event) -> list[Input]:
        """Map the release of a key, unless its press was not passed on."""
        down = self._held.pop(getattr(event, "scancode", 0) or event.key, None)
        return [KeyUp(down.code)] if down else []

    def text(self, text: str) -> list[Input]:
        """Map text that came without a key. The system's repeats are dropped, since the machine makes its own."""
        repeat = any(down.typed for down in self._held.values()) and text.lower() == self._last_typed.lower()
        return [] if repeat else self._tap(text)

    def release_all(self) -> list[Input]:
        """Let go of every key that is held."""
        return self._release([down.code for down in self._held.values()])

    def _release(self, codes: list[int]) -> list[Input]:
        released = [position for position, down in self._held.items() if down.code in codes]
        return [KeyUp(self._held.pop(position).code) for position in released]

    def _tap(self, text: str) -> list[Input]:
        """Return a press and a release for each character, on a key that has no label."""
        return [step for c in text for step in (KeyDown(keys.UNLABELLED, c), KeyUp(keys.UNLABELLED))]

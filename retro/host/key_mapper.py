"""The host's key events as the machine's: scan codes by a key's place, characters by the user's layout."""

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
_BY_PLACE = {
    first + n: keys.code_of_character(character) for first, row in _USB_ORDER.items() for n, character in enumerate(row)
}
_LEVEL_THREE = [CODES[name] for name in ("Alt", "RightAlt", "Ctrl")]


def unshifted(event: pygame.event.Event) -> str:
    """The character on a key's cap in the user's layout, or nothing."""
    return chr(event.key) if 0x20 < event.key < 0x110000 and chr(event.key).isprintable() else ""


class KeyMapper:
    def __init__(self) -> None:
        self._held: dict[int, KeyDown] = {}
        self._last_typed = ""

    @property
    def holds_ctrl(self) -> bool:
        return any(down.code in (CODES["Ctrl"], CODES["RightCtrl"]) for down in self._held.values())

    def down(self, event: pygame.event.Event, text: str) -> list[Input]:
        """`text` is what the system says that the key typed, dead keys and AltGr counted in."""
        cap, place = unshifted(event), getattr(event, "scancode", 0)
        typed = text[:1] if text[:1].isprintable() else ""
        code = (
            _BY_KEY.get(event.key)
            or _BY_PLACE.get(place)
            or (keys.code_of_character(typed or cap) if typed or cap else 0)
        )
        if not code:
            return []
        inputs: list[Input] = []
        modifiers = getattr(event, "mod", 0)
        if modifiers & pygame.KMOD_ALT and typed and typed.lower() != cap and cap:
            # AltGr or a Mac's Option key made a character, which the machine must not take for an Alt key.
            inputs += self._release(_LEVEL_THREE)
        elif modifiers & (pygame.KMOD_CTRL | pygame.KMOD_ALT):
            typed = cap
        self._held[place or event.key] = down = KeyDown(code, typed)
        self._last_typed = typed
        return [*inputs, down, *self._tap(text[1:])]

    def up(self, event: pygame.event.Event) -> list[Input]:
        down = self._held.pop(getattr(event, "scancode", 0) or event.key, None)
        return [KeyUp(down.code)] if down else []

    def text(self, text: str) -> list[Input]:
        """Text without a key of its own. The system's repeats are dropped, since the machine makes its own."""
        repeat = any(down.typed for down in self._held.values()) and text.lower() == self._last_typed.lower()
        return [] if repeat else self._tap(text)

    def release_all(self) -> list[Input]:
        return self._release([down.code for down in self._held.values()])

    def _release(self, codes: list[int]) -> list[Input]:
        released = [place for place, down in self._held.items() if down.code in codes]
        return [KeyUp(self._held.pop(place).code) for place in released]

    def _tap(self, text: str) -> list[Input]:
        return [step for c in text for step in (KeyDown(keys.UNLABELLED, c), KeyUp(keys.UNLABELLED))]

"""Makes a keyboard whose layout has no Latin letters act as a US one. The machine has no other letters to show."""

import unicodedata
from string import ascii_lowercase
from typing import Any

import pygame

from retro.host.key_mapper import BY_POSITION, unshifted
from retro.machine.keys import CHARACTERS

_LATIN_BLOCKS = range(0x370), range(0x1E00, 0x1F00)
_THIRD_LEVEL = pygame.KMOD_ALT | pygame.KMOD_MODE


def has_other_script(text: str) -> bool:
    """Tell whether a text has a letter, mark or digit of a script other than Latin."""
    others = [character for character in text if not any(ord(character) in block for block in _LATIN_BLOCKS)]
    return any(unicodedata.category(character) in ("Lu", "Ll", "Lo", "Lm", "Mn", "Mc", "Nd") for character in others)


def is_latin() -> bool:
    """Tell whether the layout in use has Latin letters."""
    # pygame looks a key's scan code up only to index this kind of tuple. It is 0 for a key that the layout lacks.
    numbers: Any = range(len(pygame.key.get_pressed()))
    scan_codes = pygame.key.ScancodeWrapper(numbers)
    return bool(scan_codes[pygame.K_a])


def as_latin(press: pygame.event.Event) -> pygame.event.Event:
    """Return a key's press as a US keyboard would send it, if it belongs to another script, or else unchanged."""
    code = BY_POSITION.get(press.scancode)
    if code is None or not _counts_by_place(press):
        return press
    plain, shifted = CHARACTERS[code]
    caps_lock = plain.isalpha() and bool(press.mod & pygame.KMOD_CAPS)
    typed = shifted if bool(press.mod & pygame.KMOD_SHIFT) != caps_lock else plain
    if press.mod & pygame.KMOD_ALT:
        # Any other text would pass for a character made with AltGr.
        typed = plain
    return pygame.event.Event(press.type, press.dict | {"key": ord(plain), "unicode": typed})


def _counts_by_place(press: pygame.event.Event) -> bool:
    cap, typed = unshifted(press), press.unicode
    if has_other_script(cap) or not is_latin():
        return True
    if press.mod & _THIRD_LEVEL:
        return False
    # SDL may name keys by a Latin layout while another is in use. Hebrew's and Greek's have signs on letter keys.
    is_sign = len(typed) == 1 and typed.isprintable() and not typed.isalpha()
    return has_other_script(typed) or (is_sign and cap in set(ascii_lowercase))

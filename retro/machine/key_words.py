"""The words that INT 16h gives for a key: a scan code in the high byte and a character in the low one (HW-36)."""

from typing import NamedTuple

from retro.machine import keys
from retro.machine.keys import CODES, EXTENDED
from vga.font import encode

_GREY = 0xE0
"""In place of a character or a scan code, it marks a key that the 101-key keyboard has twice."""
_LAST_OLD_SCAN = 0x84
_KEYPAD_ENTER, _KEYPAD_DIVIDE = CODES["Enter"] | EXTENDED, 0x135
_FUNCTION_SCANS = {CODES[f"F{n + 1}"]: (0x3B + n, 0x54 + n, 0x5E + n, 0x68 + n) for n in range(10)}
"""A function key's scan codes: alone, and with Shift, Ctrl and Alt."""
_FUNCTION_SCANS |= {CODES["F11"]: (0x85, 0x87, 0x89, 0x8B), CODES["F12"]: (0x86, 0x88, 0x8A, 0x8C)}
_CTRL_SCANS = dict(enumerate(bytes.fromhex("77 8D 84 8E 73 8F 74 90 75 91 76 92 93"), 0x47))
"""The keypad from 7 to its full stop, and then the other keys that have a scan code of their own with Ctrl."""
_CTRL_SCANS |= {code | EXTENDED: _CTRL_SCANS[code] for code in keys.KEYPAD}
_CTRL_SCANS |= {CODES["Tab"]: 0x94, _KEYPAD_DIVIDE: 0x95, 0x37: 0x96}
_CTRL_SIGNS = {
    keys.code_of_character(sign): code for sign, code in zip("2[\\]6-", b"\0\x1b\x1c\x1d\x1e\x1f", strict=True)
}
_ALT_SCANS = {code: code + 0x76 for code in range(0x02, 0x0E)}
_ALT_SCANS |= {code | EXTENDED: code + 0x50 for code in keys.KEYPAD}
_ALT_SCANS |= {_KEYPAD_DIVIDE: 0xA4, CODES["Tab"]: 0xA5, _KEYPAD_ENTER: 0xA6}


class Words(NamedTuple):
    """What INT 16h gives for a key, or 0 where it drops the key."""

    old: int
    """By functions 00h and 01h, which know only the 84-key keyboard."""
    enhanced: int
    """By functions 10h and 11h."""


_DROPPED = Words(0, 0)


def alone(code: int, character: str, shift: bool) -> Words:
    """Return the words of a key that is pressed with neither Ctrl nor Alt. `character` is what it types, if any."""
    if code in _FUNCTION_SCANS:
        return _words(code, _FUNCTION_SCANS[code][shift])
    if code == keys.KEYPAD_5 and not character:
        return Words(0, code << 8)
    return _words(code, code & 0x7F, character)


def with_ctrl(code: int, character: str) -> Words:
    """Return the words of a key that is pressed with Ctrl. `character` is the control character that it types."""
    if code in _FUNCTION_SCANS:
        return _words(code, _FUNCTION_SCANS[code][2])
    if code in _CTRL_SCANS:
        return _words(code, _CTRL_SCANS[code])
    if not character and code in _CTRL_SIGNS:
        character = chr(_CTRL_SIGNS[code])
    return _words(code, code & 0x7F, character) if character else _DROPPED


def with_alt(code: int, is_letter: bool) -> Words:
    """Return the words of a key that is pressed with Alt."""
    if code in keys.KEYPAD:
        return _DROPPED
    if code == CODES["Space"]:
        return _words(code, code, " ")
    scan = _FUNCTION_SCANS[code][3] if code in _FUNCTION_SCANS else _ALT_SCANS.get(code, code)
    is_old = is_letter or (scan != code and scan <= _LAST_OLD_SCAN)
    return Words(scan << 8 if is_old else 0, scan << 8)


def _words(code: int, scan: int, character: str = "") -> Words:
    low = ord(character or "\0")
    word = scan << 8 | (low if low < 0x80 else encode(character)[0])
    old = word if scan <= _LAST_OLD_SCAN else 0
    if code in (_KEYPAD_ENTER, _KEYPAD_DIVIDE):
        return Words(old, _GREY << 8 | word & 0xFF if character else word)
    return Words(old, word | _GREY if code & EXTENDED and not character else word)

"""The names that scripts give to keys, buttons and pushes of the stick. A wrong one raises `BadUsage`."""

import re

from mouse import LEFT, RIGHT, Stick
from mouse.joystick import TRAVEL
from retro.machine import keys
from retro.machine.inputs import KeyDown
from retro.rules.options import BadUsage

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_FIRE = {"fire": 1, "fire2": 2}
PUSHES = (*DIRECTIONS, *_FIRE)
_BUTTONS = {"click": LEFT, "mouse": LEFT, "mouse left": LEFT, "rclick": RIGHT, "mouse right": RIGHT}


def chord(name: str) -> list[KeyDown]:
    """Return the keys of "Ctrl+S" or "Enter", in the order that they go down."""
    return [_key(part) for part in re.split(r"(?<=[^+])\+(?=.)", name.replace(" ", "") or name)]


def _key(name: str) -> KeyDown:
    if len(name) == 1:
        code = keys.code_of_character(name.lower())
        # A plain key is left to the machine's layout, so that a held Shift counts.
        return KeyDown(code, None if keys.CHARACTERS.get(code, ("",))[0] == name.lower() else name)
    if (scan := re.fullmatch(r"(?i)scan:([0-9a-f]{1,3})", name)) and 0 < int(scan[1], 16) < keys.EXTENDED + 0x80:
        return KeyDown(int(scan[1], 16))
    if (named := keys.code_of_name(name)) is None:
        raise BadUsage(f'there is no key "{name}"; keys are single characters, or names such as Enter, Esc, Up and F1')
    return KeyDown(named)


def key_name(code: int) -> str:
    """Return a name that `chord` takes for that very key."""
    name = keys.NAMES.get(code) or keys.CHARACTERS.get(code, ("",))[0]
    return name if name and _key(name) == KeyDown(code) else f"scan:{code:02X}"


def direction(name: str) -> tuple[int, int]:
    """Return how far right and down a direction's name points."""
    if name.lower() not in DIRECTIONS:
        raise BadUsage(f'expected left, right, up or down, found "{name}"')
    return DIRECTIONS[name.lower()]


def pushed(stick: Stick, what: str, down: bool) -> Stick:
    """Return the stick after one direction or button is pushed or let go."""
    if bit := _FIRE.get(what.lower()):
        return stick._replace(buttons=stick.buttons | bit if down else stick.buttons & ~bit)
    if what.lower() not in DIRECTIONS:
        raise BadUsage(f'expected left, right, up, down, fire or fire2, found "{what}"')
    dx, dy = direction(what)
    travel = TRAVEL if down else 0
    return stick._replace(x=dx * travel) if dx else stick._replace(y=dy * travel)


def holdable(what: str) -> int | str | list[KeyDown]:
    """Parse what `hold` takes: a mouse button, a push, or keys. `y as "z"` is a key of another layout."""
    words = " ".join(what.lower().split())
    if words in _BUTTONS:
        return _BUTTONS[words]
    if words.startswith("joy ") or words in _FIRE:
        push = words.removeprefix("joy ")
        pushed(Stick(), push, True)
        return push
    if typing := re.fullmatch(r'(?i)(\S+)\s+as\s+(?:"(.?)"|U\+((?:10|0?[0-9a-f])?[0-9a-f]{4}))', what):
        typed = chr(int(typing[3], 16)) if typing[3] else typing[2]
        if "\ud800" <= typed <= "\udfff":
            raise BadUsage(f"U+{typing[3]} is not a character")
        return [KeyDown(_key(typing[1]).code, typed)]
    return chord(what)

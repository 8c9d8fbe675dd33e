"""The keys of a 101-key keyboard: their names, set 1 scan codes and US characters."""

EXTENDED = 0x100
"""Added to the code of a key that sends E0h before it."""

_ROWS = {
    0x02: ("1234567890-=", "!@#$%^&*()_+"),
    0x10: ("qwertyuiop[]", "QWERTYUIOP{}"),
    0x1E: ("asdfghjkl;'`", 'ASDFGHJKL:"~'),
    0x2B: ("\\zxcvbnm,./", "|ZXCVBNM<>?"),
}
CHARACTERS = {first + index: pair for first, row in _ROWS.items() for index, pair in enumerate(zip(*row, strict=True))}
"""By code, what a key types without Shift and with it."""
CHARACTERS |= {code: (sign, sign) for code, sign in ((0x37, "*"), (0x4A, "-"), (0x4E, "+"), (0x135, "/"))}

KEYPAD = {0x47 + index: digit for index, digit in enumerate("789-456+1230.") if digit not in "+-"}
"""What the keypad types with Num Lock on. Without, each is the cursor key of the same code."""
KEYPAD_5 = 0x4C

_CURSOR_KEYS = {
    "Home": 0x47,
    "Up": 0x48,
    "PageUp": 0x49,
    "Left": 0x4B,
    "Right": 0x4D,
    "End": 0x4F,
    "Down": 0x50,
    "PageDown": 0x51,
    "Insert": 0x52,
    "Delete": 0x53,
}
CODES = {
    "Esc": 0x01,
    "Backspace": 0x0E,
    "Tab": 0x0F,
    "Enter": 0x1C,
    "Space": 0x39,
    "Shift": 0x2A,
    "RightShift": 0x36,
    "Ctrl": 0x1D,
    "RightCtrl": 0x11D,
    "Alt": 0x38,
    "RightAlt": 0x138,
    "CapsLock": 0x3A,
    "NumLock": 0x45,
    "ScrollLock": 0x46,
    **{f"F{n}": 0x3A + n for n in range(1, 11)},
    "F11": 0x57,
    "F12": 0x58,
    **{name: code | EXTENDED for name, code in _CURSOR_KEYS.items()},
}
NAMES = {code: name for name, code in (CODES | _CURSOR_KEYS).items()} | {code: name for name, code in CODES.items()}
NAMES[CODES["Enter"] | EXTENDED] = "Enter"
CONTROL_CHARACTERS = {"Esc": "\x1b", "Backspace": "\b", "Tab": "\t", "Enter": "\r", "Space": " "}
UNLABELLED = 0x56
"""The extra key of European keyboards, which stands for any that a US keyboard lacks."""

_ALIASES = {
    "escape": "Esc",
    "control": "Ctrl",
    "pgup": "PageUp",
    "pgdn": "PageDown",
    "ins": "Insert",
    "caps": "CapsLock",
}
_BY_NAME = {name.lower(): code for name, code in CODES.items()}
_BY_NAME |= {alias: CODES[name] for alias, name in {**_ALIASES, "return": "Enter", "del": "Delete"}.items()}
_BY_CHARACTER = {character: code for code, pair in reversed(CHARACTERS.items()) for character in pair}
_BY_CHARACTER |= {character: CODES[name] for name, character in CONTROL_CHARACTERS.items()} | {"\n": CODES["Enter"]}


def code_of_name(name: str) -> int | None:
    """Return the code of the key with a name such as "enter" or "F1", in any letter case, or None."""
    return _BY_NAME.get(name.lower())


def code_of_character(character: str) -> int:
    """Return the code of the US key that types a character, or `UNLABELLED` if none does."""
    return _BY_CHARACTER.get(character, UNLABELLED)

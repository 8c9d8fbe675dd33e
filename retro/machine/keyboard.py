"""The keyboard with its lights, and the BIOS's buffer and shift flags (HW-32, HW-33).

Left out: scan code sets 2 and 3, every command but the one for the lights, and typing by Alt and the keypad.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from retro.machine import keys
from retro.machine.inputs import KeyDown
from retro.machine.keys import CODES, EXTENDED
from vga import Registers
from vga.font import encode

DATA_PORT, STATUS_PORT = 0x60, 0x64
BUFFER_KEYS = 15
RIGHT_SHIFT, LEFT_SHIFT, CTRL, ALT, SCROLL_LOCK, NUM_LOCK, CAPS_LOCK, INSERT = (1 << bit for bit in range(8))

_SET_LIGHTS, _ACKNOWLEDGE = 0xED, 0xFA
_HELD_FLAGS = {
    CODES["RightShift"]: RIGHT_SHIFT,
    CODES["Shift"]: LEFT_SHIFT,
    **dict.fromkeys((CODES["Ctrl"], CODES["RightCtrl"]), CTRL),
    **dict.fromkeys((CODES["Alt"], CODES["RightAlt"]), ALT),
}
_LOCK_FLAGS = {CODES["ScrollLock"]: SCROLL_LOCK, CODES["NumLock"]: NUM_LOCK, CODES["CapsLock"]: CAPS_LOCK}
_FUNCTION_SCANS = {CODES[f"F{n + 1}"]: (0x3B + n, 0x54 + n, 0x5E + n, 0x68 + n) for n in range(10)}
"""The BIOS's codes for a function key: alone, and with Shift, Ctrl and Alt."""
_FUNCTION_SCANS |= {CODES["F11"]: (0x85, 0x87, 0x89, 0x8B), CODES["F12"]: (0x86, 0x88, 0x8A, 0x8C)}
_CTRL_SCANS = {"Left": 0x73, "Right": 0x74, "End": 0x75, "PageDown": 0x76, "Home": 0x77, "PageUp": 0x84}
_CTRL_SCANS |= {"Up": 0x8D, "Down": 0x91, "Insert": 0x92, "Delete": 0x93, "Tab": 0x94}
_CTRL_CHARACTERS = {"Enter": "\n", "Backspace": "\x7f", "Esc": "\x1b", "Space": " ", "6": "\x1e", "-": "\x1f"}
_CTRL_CHARACTERS |= {chr(0x40 + code): chr(code) for code in range(1, 0x20)}
_ALT_SCANS = {code: code + 0x76 for code in range(0x02, 0x0E)} | {CODES["Tab"]: 0xA5}
_ALT_SCANS |= {code | EXTENDED: code + 0x50 for code in keys.KEYPAD}


class Leds(NamedTuple):
    """The keyboard's three lights."""

    num: bool = False
    caps: bool = False
    scroll: bool = False

    @property
    def bits(self) -> int:
        """The lights as the byte that follows command EDh."""
        return sum(bit for bit, lit in ((1, self.scroll), (2, self.num), (4, self.caps)) if lit)

    @classmethod
    def from_bits(cls, bits: int) -> "Leds":
        """Decode the byte that follows command EDh."""
        return cls(num=bool(bits & 2), caps=bool(bits & 4), scroll=bool(bits & 1))


class Key(NamedTuple):
    """A key in the BIOS's buffer. `name` is as in scripts, with letters in capitals: "A", "Enter", "Ctrl+S"."""

    scan: int
    character: str
    name: str

    @property
    def word(self) -> int:
        """The scan code and the character's code, as INT 16h gives them."""
        code = ord(self.character or "\0")
        return self.scan << 8 | (code if code < 0x80 else encode(self.character)[0])


class Keyboard:
    """The keyboard and the BIOS's buffer of its keys. `beep` is called when the buffer is full."""

    def __init__(self, beep: Callable[[], None]) -> None:
        self.leds = Leds()
        self.buffer: deque[Key] = deque()
        self.held: dict[int, None] = {}
        self.due: int | None = None
        """The frame in which a held key repeats."""
        self.takes_password = False
        """Tells the host to pass on letters of any script, which it otherwise replaces with a US keyboard's."""
        self.on_poll: Callable[[], None] = lambda: None
        """Called when the program looks for a key, and there is none."""
        self._beep = beep
        self._locks = 0
        self._sent: deque[int] = deque(maxlen=16)
        self._last_sent = 0
        self._lights_are_next = False
        self._repeating: KeyDown | None = None
        self._repeats_since = self._repeats = 0

    @property
    def shift_flags(self) -> int:
        """The byte at 0040:0017."""
        flags = self._locks
        for code in self.held:
            flags |= _HELD_FLAGS.get(code, 0)
        return flags

    def read_key(self) -> Key | None:
        """Take the oldest key from the buffer, or return None if it is empty."""
        return self.buffer.popleft() if self.peek_key() else None

    def peek_key(self) -> Key | None:
        """Return the oldest key and leave it in the buffer, or return None if that is empty."""
        if self.buffer:
            return self.buffer[0]
        self.on_poll()
        return None

    @contextmanager
    def password(self) -> Iterator[None]:
        """Take a password meanwhile."""
        self.takes_password = True
        try:
            yield
        finally:
            self.takes_password = False

    def set_leds(self, leds: Leds) -> None:
        """Light the lamps. The locks themselves stay as they are, as with the real command."""
        self.out(_SET_LIGHTS)
        self.out(leds.bits)

    def int16(self, ax: int = 0) -> Registers:
        """Call the BIOS's functions 0 to 2, or 10h to 12h.

        With the buffer empty, 0 and 1 give AX = 0 and do not wait.
        """
        r = Registers(ax)
        match r.ah & 0xEF:
            case 0:
                r.ax = key.word if (key := self.read_key()) else 0
            case 1:
                r.ax = key.word if (key := self.peek_key()) else 0
            case 2:
                r.al = self.shift_flags
        return r

    def out(self, value: int) -> None:
        """Write a command or its data to port 60h."""
        value = int(value) & 0xFF
        if self._lights_are_next:
            self.leds = Leds.from_bits(value)
        self._lights_are_next = value == _SET_LIGHTS and not self._lights_are_next
        # The BIOS would have taken the codes before this long ago.
        self._sent.clear()
        self._sent.append(_ACKNOWLEDGE)

    def inp(self, port: int) -> int:
        """Read the next scan code from port 60h, or the status from 64h."""
        if not self._sent:
            self.on_poll()
        if port == STATUS_PORT:
            return 0x1D if self._sent else 0x1C
        if self._sent:
            self._last_sent = self._sent.popleft()
        return self._last_sent

    # Input from the host.

    def press(self, down: KeyDown, frame: int, rate: int) -> None:
        """Press a key in a frame. `rate` is the frames a second, by which its repeats are timed."""
        first = down.code not in self.held
        self.held[down.code] = None
        if first and down.code in _LOCK_FLAGS:
            self._locks ^= _LOCK_FLAGS[down.code]
            self.leds = Leds.from_bits(self._locks >> 4)
        elif first and (key := _translate(down, self.shift_flags)) and key.name == "Insert":
            self._locks ^= INSERT
        self._repeating = down
        self._repeats_since = frame + rate // 2
        self._repeats = 0
        self.due = self._repeats_since
        self._make(down)

    def release(self, code: int) -> None:
        """Release a key, which stops its repeats."""
        if code in self.held:
            del self.held[code]
            self._send(code, 0x80)
        if self._repeating and self._repeating.code == code:
            self._repeating = self.due = None

    def repeat(self, rate: int) -> None:
        """Repeat the held key. Call it in the frame that is `due`: after half a second, then 10.9 times a second."""
        if self._repeating:
            self._repeats += 1
            self.due = self._repeats_since + self._repeats * rate * 10 // 109
            self._make(self._repeating)

    def _send(self, code: int, released: int) -> None:
        if code & EXTENDED:
            self._sent.append(0xE0)
        self._sent.append(code & 0x7F | released)

    def _make(self, down: KeyDown) -> None:
        """Send a key's make code, and put what it types into the buffer."""
        self._send(down.code, 0)
        if down.code in _HELD_FLAGS or down.code in _LOCK_FLAGS:
            return
        key = _translate(down, self.shift_flags)
        if key is None:
            return
        if len(self.buffer) < BUFFER_KEYS:
            self.buffer.append(key)
        else:
            self._beep()


def _translate(down: KeyDown, flags: int) -> Key | None:
    """Return what the BIOS makes of a key under these shift flags, or None if it makes nothing of it."""
    shift, code = bool(flags & (LEFT_SHIFT | RIGHT_SHIFT)), down.code
    typed = down.typed
    if typed is None and code in keys.CHARACTERS:
        plain, shifted = keys.CHARACTERS[code]
        caps = plain.isalpha() and bool(flags & CAPS_LOCK)
        typed = shifted if shift != caps else plain
    elif typed is None and code in keys.KEYPAD and shift != bool(flags & NUM_LOCK):
        typed = keys.KEYPAD[code]
    printed = bool(typed and typed.isprintable() and typed != " ")
    name = typed.upper() if typed and printed else keys.NAMES.get(code)
    if name is None:
        return None
    scan = code & 0x7F
    character = typed if typed and printed else keys.CONTROL_CHARACTERS.get(name, "")
    alone, with_shift, with_ctrl, with_alt = _FUNCTION_SCANS.get(code) or (
        scan,
        scan,
        _CTRL_SCANS.get(name, scan),
        _ALT_SCANS.get(code, scan),
    )
    if flags & ALT:
        return Key(with_alt, "", f"Alt+{name}")
    if flags & CTRL:
        return Key(with_ctrl, _CTRL_CHARACTERS.get(name, ""), f"Ctrl+{name}")
    if shift and not printed and name not in ("Space", "Enter", "Backspace", "Esc"):
        return Key(with_shift, "", f"Shift+{name}")
    return Key(alone, character, name)

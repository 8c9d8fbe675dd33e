"""The keyboard with its lights, and the BIOS's buffer and shift flags (HW-32, HW-33, HW-36).

Left out: scan code sets 2 and 3, every command but the one for the lights, and typing by Alt and the keypad.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from retro.machine import key_words, keys
from retro.machine.inputs import KeyDown
from retro.machine.keys import CODES, EXTENDED
from vga import Registers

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
_HELD_BITS = ("Ctrl", "Alt", "RightCtrl", "RightAlt", "ScrollLock", "NumLock", "CapsLock")
"""The keys that function 12h reports as held, from bit 0 up."""
_CTRL_CHARACTERS = {"Enter": "\n", "Backspace": "\x7f", "Esc": "\x1b", "Space": " ", "6": "\x1e", "-": "\x1f"}
_CTRL_CHARACTERS |= {chr(0x40 + code): chr(code) for code in range(1, 0x20)}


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
    word: int = 0
    """What INT 16h's functions 00h and 01h give, or 0 if they drop the key."""
    enhanced_word: int = 0
    """The same for functions 10h and 11h."""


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
        self.admits: Callable[[Key], bool] = lambda key: True
        """Asked before a key goes into the buffer, as a program's own handler of INT 15h, function 4Fh, would be."""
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

    def stop_repeats(self) -> None:
        """Let the key that is held type nothing more until it is pressed again."""
        self._repeating = self.due = None

    def set_leds(self, leds: Leds) -> None:
        """Light the lamps. The locks themselves stay as they are, as with the real command."""
        self.out(_SET_LIGHTS)
        self.out(leds.bits)

    def int16(self, ax: int = 0) -> Registers:
        """Call the BIOS's functions 0 to 2, or 10h to 12h.

        With the buffer empty, 0 and 1 give AX = 0 and do not wait.
        """
        r = Registers(ax)
        match r.ah:
            case 0x00 | 0x01 | 0x10 | 0x11:
                r.ax = self._next_word(enhanced=r.ah >= 0x10, take=not r.ah & 1)
            case 0x02:
                r.al = self.shift_flags
            case 0x12:
                r.al = self.shift_flags
                r.ah = sum(1 << bit for bit, name in enumerate(_HELD_BITS) if CODES[name] in self.held)
        return r

    def _next_word(self, enhanced: bool, take: bool) -> int:
        """Return the oldest key's word, or 0 if there is none. Keys that have no word are thrown away."""
        while key := self.peek_key():
            word = key.enhanced_word if enhanced else key.word
            if take or not word:
                self.buffer.popleft()
            if word:
                return word
        return 0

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
        elif first and (key := translate(down, self.shift_flags)) and key.name == "Insert":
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
            self.stop_repeats()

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
        key = translate(down, self.shift_flags)
        if key is None or not self.admits(key):
            return
        if len(self.buffer) < BUFFER_KEYS:
            self.buffer.append(key)
        else:
            self._beep()


def translate(down: KeyDown, flags: int) -> Key | None:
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
    if name is None and code == keys.KEYPAD_5:
        name = "Keypad5"
    if name is None:
        return None
    character = typed if typed and printed else keys.CONTROL_CHARACTERS.get(name, "")
    if flags & ALT:
        words = key_words.with_alt(code, is_letter=printed and name.isalpha())
        character, name = "", f"Alt+{name}"
    elif flags & CTRL:
        character, name = _CTRL_CHARACTERS.get(name, ""), f"Ctrl+{name}"
        words = key_words.with_ctrl(code, character)
    else:
        if shift and not printed and name not in ("Space", "Enter", "Backspace", "Esc"):
            character, name = "", f"Shift+{name}"
        words = key_words.alone(code, character, shift)
    scan = (words.old or words.enhanced) >> 8 or code & 0x7F
    return Key(scan, character, name, *words)

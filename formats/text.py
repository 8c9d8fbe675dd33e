"""Text that people typed, however their editor saved it."""

import codecs
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from formats.errors import BadFile

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_END_OF_FILE = "\x1a"
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_INVISIBLE = re.compile("[\ufeff\u200b]")


class Line(NamedTuple):
    number: int
    text: str

    @property
    def place(self) -> str:
        return f"line {self.number}"


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or code page 437 as a string with LF line ends, up to a Ctrl-Z."""
    encoding = _wide_or_marked(data)
    if encoding in (None, "utf-8-sig"):
        # DOS left junk after the Ctrl-Z, which must not decide the encoding.
        data = data.partition(_END_OF_FILE.encode())[0].removeprefix(codecs.BOM_UTF8)
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp437")
    else:
        text = data.decode(encoding or "", errors="replace").partition(_END_OF_FILE)[0]
        # A one-byte Ctrl-Z after two-byte characters decodes as half a character.
        text = text.removesuffix("\ufffd")
    # Zeros after the text are padding, but a file of nothing else is binary.
    text = _INVISIBLE.sub("", text.rstrip("\0") or text)
    text = re.sub(r"\r+\n?" if "\n" in text else r"\r", "\n", text)
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        cause = f"expected text, found binary data (byte {ord(control[0]):02X}h)"
        raise BadFile(name, f"line {line}", cause)
    return text


def lines(data: bytes, name: str) -> list[Line]:
    """The lines that are not blank, without the white space around them."""
    numbered = enumerate(decode(data, name).split("\n"), 1)
    return [Line(number, text.strip()) for number, text in numbered if text.strip()]


def tidy(name: str) -> str:
    """A name for the screen: single spaces, and each accent joined to its letter."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def encode(lines: Iterable[str]) -> bytes:
    """Lines as DOS ended them, in UTF-8, which is plain ASCII unless they hold more."""
    return "".join(f"{line}\r\n" for line in lines).encode()


def quoted(text: str) -> str:
    """Some of a user's text, short enough for a message."""
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'


def _wide_or_marked(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark: in Western text nearly every other byte is zero.
    head = data[:200]
    even, odd, half = head[0::2].count(0), head[1::2].count(0), len(head) // 2
    if odd > half * 3 // 4 and not even:
        return "utf-16-le"
    if even > half * 3 // 4 and not odd:
        return "utf-16-be"
    return None


def printable(text: str) -> str:
    """Names come from other people's files, and must not steer the terminal."""
    return "".join(character if character.isprintable() else "?" for character in text)

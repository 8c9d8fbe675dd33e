"""Reads text files that people typed, however their editor saved them."""

import re
import unicodedata
import warnings
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from formats.errors import BadFile, Notice

_DOS_ENCODING = "cp437"
_NAME_ENCODINGS = ("utf-8", _DOS_ENCODING)
_UNMARKED_UTF16 = ("utf-16-le", "utf-16-be")
_FILE_ENCODINGS = (*_NAME_ENCODINGS, *_UNMARKED_UTF16, "ascii", "utf-8-sig", "utf-16", "utf-32")
_END_OF_FILE = "\x1a"
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_ASCII_PAIR = re.compile(r"[\n -~]{2}")
_INVISIBLE = re.compile("[\ufeff\u200b]")


class Line(NamedTuple):
    """A line of a file, with its number from 1."""

    number: int
    text: str

    @property
    def place(self) -> str:
        """The line's number as an error message gives it."""
        return f"line {self.number}"


def decode(data: bytes, name: str) -> str:
    """Return a file's text up to a Ctrl-Z, with LF line ends. Raise `BadFile` for binary data.

    A file that is read as code page 437 gets a `Notice`, unless `name` is empty.
    """
    encoding = encoding_of(data)
    text = data.decode(encoding, errors="replace").partition(_END_OF_FILE)[0]
    # A one-byte Ctrl-Z after two-byte characters decodes as half a character.
    text = text.removesuffix("\ufffd")
    # Zeros after the text are padding, but a file of nothing else is binary.
    text = _INVISIBLE.sub("", text.rstrip("\0") or text)
    text = re.sub(r"\r+\n?" if "\n" in text else r"\r", "\n", text)
    _refuse_control_codes(text, name)
    if encoding in _UNMARKED_UTF16 and not _ASCII_PAIR.search(text):
        # Binary data can pass for Chinese, but every file that we read has numbers or keywords.
        _refuse_control_codes(data.decode(_DOS_ENCODING), name)
    if name and encoding == _DOS_ENCODING and not text.isascii():
        advice = "if some letters look wrong, saving it as UTF-8 will settle that"
        warnings.warn(f"{name} was read as code page 437 (DOS); {advice}", Notice, stacklevel=1)
    return text


def _refuse_control_codes(text: str, name: str) -> None:
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        cause = f"expected text, found binary data (byte {ord(control[0]):02X}h)"
        raise BadFile(name, f"line {line}", cause)


def encoding_of(data: bytes) -> str:
    """Return Python's name for the encoding of a text file."""
    # DOS left junk after a Ctrl-Z, and copying left zeros. Neither must decide the encoding.
    content = data.partition(_END_OF_FILE.encode())[0].rstrip(b"\0")
    return _detect(data, len(content) or len(data), _FILE_ENCODINGS)


def decode_name(raw: bytes) -> str:
    """Return a file name from an archive that does not state its encoding."""
    return raw.decode(_detect(raw, len(raw), _NAME_ENCODINGS), errors="replace")


# One file is often tried as several formats in turn.
@lru_cache(maxsize=4)
def _detect(data: bytes, length: int, encodings: tuple[str, ...]) -> str:
    """Return the one of `encodings` that chardet finds in the first `length` bytes.

    It names none for binary data. Code page 437 has a character for every byte, so an error can then give the line.
    """
    content = data[:length]
    if b"\0" not in content:
        # Only for speed: loading chardet takes over 0.1 s and 25 MB, and the files that the games bring are ASCII.
        if content.isascii():
            return "ascii"
        # Without a line end, chardet takes a last letter of code page 437 for UTF-8 that was cut short.
        data, length = content + b"\n", length + 1
    import chardet

    found = chardet.detect(
        data, max_bytes=length, include_encodings=encodings, no_match_encoding=None, compat_names=False
    )
    return found["encoding"] or _DOS_ENCODING


def lines(data: bytes, name: str) -> list[Line]:
    """Return the lines that are not blank, without the white space around them."""
    numbered = enumerate(decode(data, name).split("\n"), 1)
    return [Line(number, text.strip()) for number, text in numbered if text.strip()]


def encode(lines: Iterable[str]) -> bytes:
    """Return lines as a UTF-8 file with DOS's line ends."""
    return "".join(f"{line}\r\n" for line in lines).encode()


def tidy(name: str) -> str:
    """Return a name with single spaces, and with each accent joined to its letter."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def quoted(text: str) -> str:
    """Return a user's text in quotes, cut short enough for a message."""
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'


def printable(text: str) -> str:
    """Replace unprintable characters by "?", so that a name from somebody's file cannot steer the terminal."""
    return "".join(character if character.isprintable() else "?" for character in text)


def printable_lines(text: str) -> str:
    """Return a text of several lines with each line made `printable`."""
    return "\n".join(map(printable, text.split("\n")))

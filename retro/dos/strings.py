"""Characters by their codes on the PC, and numbers as BASIC reads and prints them."""

import numbers
import re

from vga.font import encode

NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([ED][-+]?[0-9]+)?", re.IGNORECASE)


def char(code: int) -> str:
    """Return the character that has a code in code page 437. Those below 32 are control characters."""
    if not 0 <= code <= 255:
        raise ValueError(f"char takes a code from 0 to 255, not {code}")
    return bytes([int(code)]).decode("cp437")


def asc(text: str) -> int:
    """Return the code of a text's first character in code page 437."""
    if not text:
        raise ValueError("asc takes a character, not an empty text")
    return codes(text[0])[0]


def codes(text: str) -> bytes:
    """Return a text in code page 437, keeping its control characters."""
    return b"".join(character.encode() if character.isascii() else encode(character) for character in text)


def val(text: str) -> float:
    """Return the decimal number that a text begins with, or 0. Spaces do not count."""
    found = NUMBER.match("".join(text.split()))
    return float(found[0].upper().replace("D", "E")) if found else 0.0


def as_printed(item: object) -> str:
    """Return an item as PRINT shows it. A number has a sign or a space before it, and a space after."""
    if isinstance(item, numbers.Integral):
        return f"{int(item): d} "
    if isinstance(item, numbers.Real):
        # A single has 7 digits, and a fraction no 0 before its point.
        return re.sub(r"^(.)0\.", r"\1.", f"{float(item): z.7G} ")
    return str(item)

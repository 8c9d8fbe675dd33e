"""Python's values as the numbers, points, bytes and strings that BGI's calls took."""

from collections.abc import Iterable, Sequence
from typing import Any, SupportsInt

import numpy as np

from vga.font import CP437
from vga.shapes import Point

_CONTROL_PICTURES = {code: CP437[code] for code in (*range(32), 127)}

Number = SupportsInt
Data = bytes | bytearray | memoryview | Sequence[int] | str
"""Bytes, a list of them, or their hexadecimal."""
Points = Iterable[Number] | Iterable[Sequence[Number]]
"""x, y, x, y and so on, or pairs of them."""
Text = str | bytes
"""Bytes are in code page 437."""


def c_int(value: Number) -> int:
    """Return a number as Borland's C passed it to an `int`: cut towards zero, and wrapped round to 16 bits."""
    if type(value) is not int:
        if not hasattr(value, "__int__"):
            raise TypeError(f"BGI takes a number here, not {value!r}")
        try:
            value = int(value)
        except (ValueError, OverflowError):
            raise ValueError(f"BGI takes a finite number here, not {value!r}") from None
    return (value + 0x8000 & 0xFFFF) - 0x8000


def c_ints(*values: Any) -> Sequence[int]:
    """Return `c_int` of each number. Mostly they are that already, which is quicker to see than to convert them."""
    for value in values:
        if type(value) is not int or not -0x8000 <= value < 0x8000:
            return [c_int(value) for value in values]
    return values


def as_bytes(data: Data, what: str) -> bytes:
    """Return a pattern or a buffer as bytes. C's `char` may be negative."""
    try:
        if isinstance(data, str):
            return bytes.fromhex(data)
        if isinstance(data, bytes | bytearray | memoryview):
            return bytes(data)
        return bytes(c_int(byte) & 0xFF for byte in data)
    except (TypeError, ValueError):
        raise TypeError(f"{what} must be bytes, a list of numbers or hexadecimal, not {data!r:.40}") from None


def as_text(text: Text) -> str:
    """Return a string as Python's. BGI obeys no control code, and draws the picture that the PC has for it."""
    if isinstance(text, bytes | bytearray):
        return "".join(CP437[code] for code in text.partition(b"\0")[0])
    if not isinstance(text, str):
        raise TypeError(f"BGI takes a string here, not {text!r}")
    return text.translate(_CONTROL_PICTURES)


def as_points(first: Number | Points, second: Points | None) -> list[Point]:
    """Return a polygon's corners, from their number and a list as in C, or from the list alone."""
    listed: Any = first if second is None else second
    if not isinstance(listed, Iterable):
        raise TypeError(f"a polygon takes a list of points, not {listed!r}")
    numbers: list[Any] = []
    for item in listed:
        if not isinstance(item, tuple | list | np.ndarray):
            numbers.append(item)
        elif len(item) == 2:
            numbers.extend(item)
        else:
            raise ValueError(f"a polygon's point is an x and a y, not {item!r}")
    given: Any = first
    count = (len(numbers) + 1) // 2 if second is None else max(0, c_int(given))
    if len(numbers) < 2 * count:
        raise ValueError(f"a polygon of {count} points takes {2 * count} numbers, but has {len(numbers)}")
    whole = c_ints(*numbers[: 2 * count])
    return list(zip(whole[::2], whole[1::2], strict=True))

"""Numbers on a line, with a comment after them, as Turbo Pascal's ReadLn took them (SS-31)."""

import re
from typing import NamedTuple

from formats.errors import BadFile
from formats.text import Line

# A comma or a point must not start a comment: "1,5" and "1.5" would be read as 1.
_NUMBER = re.compile(r"\s*([-+]?[0-9]{1,9})(?=$|[\s\[({;#])")


class NumberRange(NamedTuple):
    """What a number stands for, and the values that it may have."""

    name: str
    low: int
    high: int

    def check(self, value: int, file: str, line: Line) -> int:
        """Return a value, or raise `BadFile` with its line if it is out of range."""
        if not self.low <= value <= self.high:
            raise BadFile(file, line.place, f"{self.name} must be {self.low} to {self.high}, not {value}")
        return value


def leading_numbers(text: str, most: int) -> tuple[list[int], str]:
    """Return up to `most` numbers from the start of a line, and the rest of the line."""
    numbers: list[int] = []
    at = 0
    while len(numbers) < most and (match := _NUMBER.match(text, at)):
        numbers.append(int(match[1]))
        at = match.end()
    return numbers, text[at:].strip()


def with_number(text: str, index: int, value: int) -> str:
    """Replace one of a line's leading numbers, in the same columns if there is room."""
    start = end = 0
    for _ in range(index + 1):
        match = _NUMBER.match(text, end)
        assert match
        start, end = match.span()
    written = f" {value}" if start else str(value)
    return text[:start] + written.rjust(end - start) + text[end:]


def is_mistyped(rest: str) -> bool:
    """Tell whether what follows a line's numbers was meant as one more, and so is no comment."""
    return bool(re.match(r"[-+.,]?[0-9]", rest))

"""Numbers on a line, with a comment after them, as Turbo Pascal's ReadLn took them (SS-31)."""

import re
from typing import NamedTuple

from formats.errors import BadFile
from formats.text import Line

# A comma or a point must not start a comment: "1,5" and "1.5" would be read as 1.
_NUMBER = re.compile(r"\s*([-+]?[0-9]{1,9})(?=$|[\s\[({;#])")


class Field(NamedTuple):
    """What a number stands for, and the values that it may have."""

    name: str
    low: int
    high: int

    def check(self, value: int, file: str, line: Line) -> int:
        if not self.low <= value <= self.high:
            raise BadFile(file, line.place, f"{self.name} must be {self.low} to {self.high}, not {value}")
        return value


def leading_numbers(text: str, most: int) -> tuple[list[int], str]:
    """Up to `most` numbers from the start of a line, and the rest of it."""
    numbers: list[int] = []
    at = 0
    while len(numbers) < most and (match := _NUMBER.match(text, at)):
        numbers.append(int(match[1]))
        at = match.end()
    return numbers, text[at:].strip()


def with_number(text: str, index: int, value: int) -> str:
    """A line with another of its leading numbers, in the same columns if there is room."""
    start = end = 0
    for _ in range(index + 1):
        match = _NUMBER.match(text, end)
        assert match
        start, end = match.span()
    return text[:start] + f"{' ' * bool(start)}{value}".rjust(end - start) + text[end:]


def is_mistyped(rest: str) -> bool:
    """Whether what follows a line's numbers was meant as one more, and so is no comment."""
    return bool(re.match(r"[-+.,]?[0-9]", rest))

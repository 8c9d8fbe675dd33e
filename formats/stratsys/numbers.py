"""Numbers on a line, with a comment after them, as Turbo Pascal's ReadLn took them (SS-31)."""

import re
from typing import NamedTuple

from formats.errors import BadFile
from formats.text import Line

# A comma or a point must not start a comment: "1,5" and "1.5" would be read as 1.
_NUMBER = re.compile(r"\s*([-+]?[0-9]{1,9})(?=$|[\s\[({;#])")
_MARKED_COMMENT = re.compile(r"(\[|\{|\s#|(;|//)\s*[^\W\d]).*")
_DIGITS = re.compile(r"[0-9]+")
# Numbers with signs between them, perhaps after a short word, as in "5 x 20" and "5 20 vs 36 21".
_NUMBER_LIST = re.compile(r"(?P<word>\s*[^\W\d]{1,3}\s)?(?P<numbers>(?:\W*[0-9]++(?!\w))+)\W*(?P<words>.*)")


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


def continues_numbers(line: str, rest: str, missing: int) -> bool:
    """Tell whether the `rest` of a line holds more of its numbers, after something other than a space.

    The line still lacks so many numbers. A comment may start with one too, as in "5 20 ; 2 ships".
    """
    tail = _tail(line, rest)
    found = _NUMBER_LIST.fullmatch(tail)
    if found is None:
        return False
    count = len(_DIGITS.findall(found["numbers"]))
    is_tight = bool(re.match(r"\S[0-9]", tail))
    if not missing:
        return is_tight and count > 1
    if found["word"]:
        return count == missing and not found["words"]
    if is_tight or count > 1:
        return True
    return not found["words"] and (count == missing or not tail[0].isspace())


def is_surplus(line: str, rest: str) -> bool:
    """Tell whether the `rest` of a line that has all its numbers is nothing but more numbers, and no marked comment."""
    tail = _tail(line, rest)
    found = _NUMBER_LIST.fullmatch(tail)
    is_comment = re.match(r"\s+[;(]|;\s", tail) and tail.count(";") < 2
    if found is None or found["word"] or is_comment:
        return False
    return not found["words"] or len(_DIGITS.findall(found["numbers"])) > 1


def _tail(line: str, rest: str) -> str:
    """Return the `rest` of a line with the spaces before it, and without what is marked as a comment."""
    return _MARKED_COMMENT.sub("", line[len(line.removesuffix(rest).rstrip()) :])

"""A text file as a stream of numbers and names, whatever its lines are like (SS-47)."""

import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from formats import text
from formats.stratsys.layout import FIGURES, AnyLayout, for_count
from formats.stratsys.numbers import NumberRange
from formats.text import Line

_WORD = re.compile(r"\S+")
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
_COMMENT = re.compile(r"(?<=\S)\s*[\[;].*")


class Span(NamedTuple):
    """Where something stands in a file. Lines count from 1, and columns from 0."""

    line: int
    start: int
    end: int


class Name(NamedTuple):
    """Words among the numbers, with how many numbers come before them."""

    text: str
    position: int
    span: Span


class Stream(NamedTuple):
    """A file's numbers, with a span for each, and its names."""

    numbers: tuple[int, ...]
    spans: tuple[Span, ...]
    names: tuple[Name, ...]

    def checked(self, position: int, limits: NumberRange, file: str) -> int:
        """Return one of the numbers, or raise `BadFile` with its line if it is out of range."""
        return limits.check(self.numbers[position], file, Line(self.spans[position].line, ""))


@lru_cache(maxsize=16)
def parse(data: bytes, name: str) -> Stream:
    """Split a file into numbers and names. Raises `BadFile` if it is not text."""
    numbers, spans, names = [], [], []
    for row, line in enumerate(text.decode(data, name).split("\n"), 1):
        if _NUMBER.fullmatch(line):  # Nearly every line, so it is worth a short way.
            numbers.append(int(line))
            spans.append(Span(row, 0, len(line)))
            continue
        words = list(_WORD.finditer(_COMMENT.sub("", line)))
        for is_number, run in groupby(zip(_are_numbers(words), words, strict=True), lambda pair: pair[0]):
            group = [word for _, word in run]
            if is_number:
                numbers += [int(word[0]) for word in group]
                spans += [Span(row, *word.span()) for word in group]
            else:
                span = Span(row, group[0].start(), group[-1].end())
                title = text.tidy(line[span.start : span.end].strip('[]"'))
                names.append(Name(title, len(numbers), span))
    return Stream(tuple(numbers), tuple(spans), tuple(names))


def layout_of(data: bytes, name: str, layouts: tuple[AnyLayout, ...]) -> AnyLayout | None:
    """Return the one of `layouts` that applies to a file, or None if the file is to be read in our own format."""
    return for_count(layouts, len(parse(data, name).numbers)) if layouts else None


def _are_numbers(words: list[re.Match[str]]) -> list[bool]:
    """Tell which words of a line are numbers of the stream. The 88 of "88 mm gun" is part of a name."""
    digits = [bool(_NUMBER.fullmatch(word[0])) for word in words]
    if all(digits):
        return digits
    result: list[bool] = []
    for is_number, run in groupby(digits):
        length = len(list(run))
        if not is_number or length < len(FIGURES):
            result += [False] * length
        elif length > len(FIGURES) + 1 or length == len(FIGURES):
            result += [True] * length
        elif result:  # Mark 2 12 8 2 2 1
            result += [False, *[True] * len(FIGURES)]
        else:  # 12 8 2 2 1 88 mm gun
            result += [*[True] * len(FIGURES), False]
    return result

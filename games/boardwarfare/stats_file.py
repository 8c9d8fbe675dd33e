"""Reads and rewrites a text file of stats: a version, then lines of a name and its numbers (BW-160)."""

import difflib
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from formats import text
from formats.errors import BadFile

VERSION = 1
Sheet = dict[str, tuple[int, ...]]
"""A file's contents: each line's stats by its name, in the whole parts that the rules count in."""

_COMMENT = re.compile(r"""\s*(?:#|//|(?<!\S);|^["']#).*""")
_NUMBER = re.compile(r"([+-]?)(?=[.,]?[0-9])0*([0-9]{0,6})(?:[.,]([0-9]{0,2})0*)?")
_NAME_COLUMNS = 20
_SWITCH = {"no": 0, "yes": 1, "false": 0, "true": 1}


class ForeignFile(BadFile):
    """The error for a file that was never one of ours. The original game has files of the same names."""


class Stat(NamedTuple):
    """One stat of a line, with its limits. `least`, `most` and `step` are counted in `parts` of 1."""

    title: str
    least: int
    most: int
    step: int = 1
    parts: int = 1
    switch: bool = False

    @property
    def fixed(self) -> bool:
        """Whether it can have only one value, so that it cannot be edited."""
        return self.least == self.most

    @property
    def limits(self) -> str:
        """The values that it may have, in words."""
        if self.parts > 1 and not self.fixed:
            return f"{self.range_text} in steps of {self.format(self.step)}"
        return self.range_text

    @property
    def range_text(self) -> str:
        """Its least and its greatest value, in words."""
        if self.fixed:
            return self.format(self.least)
        return "yes or no" if self.switch else f"{self.format(self.least)} to {self.format(self.most)}"

    def format(self, value: int) -> str:
        """Return a value as it is written in the file and shown in the editor."""
        if self.switch:
            return "yes" if value else "no"
        whole, hundredths = divmod(value * 100 // self.parts, 100)
        return f"{whole}.{hundredths:02}".rstrip("0").rstrip(".")

    def parse(self, word: str) -> int | None:
        """Return the value that a word stands for, or None unless it is one within the limits."""
        if self.switch and word.lower() in _SWITCH:
            value, rest = _SWITCH[word.lower()], 0
        elif number := _NUMBER.fullmatch(word):
            sign, whole, fraction = number.groups("")
            value, rest = divmod(int(f"{sign}{whole}{fraction:0<2}") * self.parts, 100)
        else:
            return None
        return value if not rest and not value % self.step and self.least <= value <= self.most else None


class Layout(NamedTuple):
    """The form of one file: its name, and the stats of each of its lines."""

    file: str
    lines: Mapping[str, Sequence[Stat]]
    width: int = 8
    """The characters of a column, as the file is written."""
    per_cent: bool = False
    """Whether a line's stats are shares of 100."""
    has_editor: bool = True

    def sum_error(self, values: Sequence[int]) -> str:
        """Return why a line's shares are too large together, or "" if they are not."""
        over = self.per_cent and sum(values) > 100
        return f"the chances add up to {sum(values)}, which is more than 100" if over else ""


def parse(layout: Layout, data: bytes) -> Sheet:
    """Return the stats in a file. Raise `BadFile`, with the line and the cause, if it breaks the layout."""
    lines, last = _stat_lines(layout, data)
    sheet: Sheet = {}
    places: dict[str, str] = {}
    for line in lines:
        name, words = _split_line(layout, line)
        if name in places:
            raise BadFile(layout.file, line.place, f'"{name}" is given twice, first in {places[name]}')
        places[name] = line.place
        sheet[name] = _values(layout, line, name, words)
    if lacking := [name for name in layout.lines if name not in sheet]:
        more = f" and {len(lacking) - 1} more" if len(lacking) > 1 else ""
        raise BadFile(layout.file, last.place, f'the file ends without a line for "{lacking[0]}"{more}')
    return sheet


def rewrite(layout: Layout, data: bytes, sheet: Sheet) -> bytes:
    """Return a sound file with other stats. Its comments stay, and so does each line whose stats are the same."""
    whole = text.decode(data, layout.file).rstrip("\n").split("\n")
    for line in _stat_lines(layout, data)[0]:
        name, words = _split_line(layout, line)
        if _values(layout, line, name, words) != sheet[name]:
            new_words = (stat.format(value) for stat, value in zip(layout.lines[name], sheet[name], strict=True))
            comment = line.text.removeprefix(_COMMENT.sub("", line.text))
            columns = "".join(word.rjust(layout.width) for word in new_words)
            whole[line.number - 1] = name.ljust(_NAME_COLUMNS) + columns + comment
    return text.encode(whole)


def _stat_lines(layout: Layout, data: bytes) -> tuple[list[text.Line], text.Line]:
    """Check the version, and return the lines of stats after it, and the file's last line."""
    original = "may be the original game's, whose layout is not known. Move it away"
    if layout.has_editor:
        original += ", or let its editor replace it"
    binary = ForeignFile(layout.file, "", f"it is binary, not our text; it {original}")
    try:
        every = text.lines(data, layout.file)
    except BadFile:
        if re.search(rb"(?i)version\W+\d|# Board Warfare", data.replace(b"\0", b"")):
            raise
        raise binary from None
    lines = [line for line in every if _words(line)]
    if not every and data.partition(b"\x1a")[2].strip(b"\0\x1a"):
        raise binary
    if not lines:
        raise BadFile(layout.file, every[-1].place if every else "line 1", "it holds no figures")
    first, *version = _words(lines[0])
    if first.lower() != "version":
        cause = f'expected "version {VERSION}", found {text.quoted(lines[0].text)}'
        if any(_find_name(layout, _words(line))[1] for line in lines):
            raise BadFile(layout.file, lines[0].place, f"{cause}; a comment starts with #")
        raise ForeignFile(layout.file, lines[0].place, f"{cause}; the file {original}")
    if version != [str(VERSION)]:
        cause = f"this release reads version {VERSION}, not {text.quoted(' '.join(version))}"
        raise BadFile(layout.file, lines[0].place, cause)
    return lines[1:], every[-1]


def _words(line: text.Line) -> list[str]:
    """Return a line's words, without its comment and separators."""
    said = _COMMENT.sub("", line.text)
    # A comma before the first number shows that commas are separators. Otherwise one in a number is its point.
    commas = "," if re.match(r"[^0-9]*,", said) else ""
    words = (word.strip(",") for word in re.split(rf'[\s;|="{commas}]', said))
    return [word for word in words if word]


def _find_name(layout: Layout, words: Sequence[str]) -> tuple[str, int]:
    """Return the name that a line starts with, and how many words it takes. That is 0 if there is no such name."""
    for count in (2, 1):
        given = re.sub("[ _-]", "", "".join(words[:count])).lower().rstrip(":")
        for name in layout.lines:
            if given == name.replace("_", "").replace(" ", ""):
                return name, count
    return "", 0


def _split_line(layout: Layout, line: text.Line) -> tuple[str, list[str]]:
    """Return a line's name and the words after it, or raise `BadFile` for an unknown name."""
    words = _words(line)
    name, count = _find_name(layout, words)
    if not count:
        given = " ".join([words[0], *filter(str.isalpha, words[1:2])])
        close = difflib.get_close_matches(given.lower(), list(layout.lines), 1)
        advice = f'did you mean "{close[0]}"?' if close else "a comment starts with #"
        raise BadFile(layout.file, line.place, f"no line is called {text.quoted(given)}; {advice}")
    if layout.per_cent:
        words = [word.removesuffix("%") for word in words if word != "%"]
    return name, words[count:]


def _values(layout: Layout, line: text.Line, name: str, words: Sequence[str]) -> tuple[int, ...]:
    """Return the stats that a line's words stand for, or raise `BadFile`."""
    stats = layout.lines[name]
    values = []
    if len(words) != len(stats):
        needed = f"{len(stats)} figures, {stats[0].title} to {stats[-1].title}" if len(stats) > 1 else "1 figure"
        raise BadFile(layout.file, line.place, f"{name} needs {needed}, but has {len(words)}")
    for stat, word in zip(stats, words, strict=True):
        if (value := stat.parse(word)) is None:
            whole = "a whole number from " if stat.parts == 1 and not stat.switch and not stat.fixed else ""
            cause = f"{name}: {stat.title} must be {whole}{stat.limits}, not {text.quoted(word)}"
            raise BadFile(layout.file, line.place, cause)
        values.append(value)
    if error := layout.sum_error(values):
        raise BadFile(layout.file, line.place, f"{name}: {error}")
    return tuple(values)

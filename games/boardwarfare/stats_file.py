"""The text of a file of figures: a version, then lines of a name and its figures (BW-160)."""

import difflib
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from formats import text
from formats.errors import BadFile

VERSION = 1
Sheet = dict[str, tuple[int, ...]]
"""Each line's figures, in the parts that the rules count in."""

_COMMENT = re.compile(r"""\s*(?:#|//|(?<!\S);|^["']#).*""")
_NUMBER = re.compile(r"([+-]?)(?=[.,]?[0-9])0*([0-9]{0,6})(?:[.,]([0-9]{0,2})0*)?")
_NAME_COLUMNS = 20
_SWITCH = {"no": 0, "yes": 1, "false": 0, "true": 1}


class Foreign(BadFile):
    """It was never one of our files. The original game has files of the same names."""


class Figure(NamedTuple):
    """The limits of one figure. All three are in `parts` of 1."""

    title: str
    least: int
    most: int
    step: int = 1
    parts: int = 1
    switch: bool = False

    @property
    def fixed(self) -> bool:
        return self.least == self.most

    @property
    def limits(self) -> str:
        if self.fixed or self.switch:
            return self.shown(self.least) if self.fixed else "yes or no"
        steps = f" in steps of {self.shown(self.step)}" * (self.parts > 1)
        return f"{self.shown(self.least)} to {self.shown(self.most)}{steps}"

    def shown(self, value: int) -> str:
        if self.switch:
            return "yes" if value else "no"
        whole, hundredths = divmod(value * 100 // self.parts, 100)
        return f"{whole}.{hundredths:02}".rstrip("0").rstrip(".")

    def value(self, word: str) -> int | None:
        """None unless the word is within the limits."""
        if self.switch and word.lower() in _SWITCH:
            value, rest = _SWITCH[word.lower()], 0
        elif number := _NUMBER.fullmatch(word):
            sign, whole, fraction = number.groups("")
            value, rest = divmod(int(f"{sign}{whole}{fraction:0<2}") * self.parts, 100)
        else:
            return None
        return value if not rest and not value % self.step and self.least <= value <= self.most else None


class Layout(NamedTuple):
    file: str
    lines: Mapping[str, Sequence[Figure]]
    width: int = 8
    """Of a column, as it is written."""
    per_cent: bool = False
    """A line's figures are shares of 100."""

    def excess(self, values: Sequence[int]) -> str:
        over = self.per_cent and sum(values) > 100
        return f"the chances add up to {sum(values)}, which is more than 100" if over else ""


def parse(layout: Layout, data: bytes) -> Sheet:
    lines, last = _body(layout, data)
    sheet: Sheet = {}
    places: dict[str, str] = {}
    for line in lines:
        name, words = _named(layout, line)
        if name in places:
            raise BadFile(layout.file, line.place, f'"{name}" is given twice, first in {places[name]}')
        places[name], sheet[name] = line.place, _values(layout, line, name, words)
    if lacking := [name for name in layout.lines if name not in sheet]:
        more = f" and {len(lacking) - 1} more" * (len(lacking) > 1)
        raise BadFile(layout.file, last.place, f'the file ends without a line for "{lacking[0]}"{more}')
    return sheet


def rewritten(layout: Layout, data: bytes, sheet: Sheet) -> bytes:
    """A sound file with other figures. Its comments stay, and so does each line whose figures are the same."""
    whole = text.decode(data, layout.file).rstrip("\n").split("\n")
    for line in _body(layout, data)[0]:
        name, words = _named(layout, line)
        if _values(layout, line, name, words) != sheet[name]:
            shown = (figure.shown(value) for figure, value in zip(layout.lines[name], sheet[name], strict=True))
            comment = line.text.removeprefix(_COMMENT.sub("", line.text))
            columns = "".join(word.rjust(layout.width) for word in shown)
            whole[line.number - 1] = name.ljust(_NAME_COLUMNS) + columns + comment
    return text.encode(whole)


def _body(layout: Layout, data: bytes) -> tuple[list[text.Line], text.Line]:
    """The lines that say something after the version, and the file's last."""
    original = "may be the original game's, whose layout is not known. Move it away, or let its editor replace it"
    binary = Foreign(layout.file, "", f"it is binary, not our text; it {original}")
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
        if any(_name(layout, _words(line))[1] for line in lines):
            raise BadFile(layout.file, lines[0].place, f"{cause}; a comment starts with #")
        raise Foreign(layout.file, lines[0].place, f"{cause}; the file {original}")
    if version != [str(VERSION)]:
        cause = f"this release reads version {VERSION}, not {text.quoted(' '.join(version))}"
        raise BadFile(layout.file, lines[0].place, cause)
    return lines[1:], every[-1]


def _words(line: text.Line) -> list[str]:
    said = _COMMENT.sub("", line.text)
    # A comma before the first figure shows that commas part the figures. Otherwise one inside a figure is its point.
    commas = "," if re.match(r"[^0-9]*,", said) else ""
    words = (word.strip(",") for word in re.split(rf'[\s;|="{commas}]', said))
    return [word for word in words if word]


def _name(layout: Layout, words: Sequence[str]) -> tuple[str, int]:
    """The line's name, and the number of words that it takes: 0 if there is no such line."""
    for count in (2, 1):
        given = re.sub("[ _-]", "", "".join(words[:count])).lower().rstrip(":")
        for name in layout.lines:
            if given == name.replace("_", "").replace(" ", ""):
                return name, count
    return "", 0


def _named(layout: Layout, line: text.Line) -> tuple[str, list[str]]:
    words = _words(line)
    name, count = _name(layout, words)
    if not count:
        given = " ".join([words[0], *filter(str.isalpha, words[1:2])])
        close = difflib.get_close_matches(given.lower(), list(layout.lines), 1)
        advice = f'did you mean "{close[0]}"?' if close else "a comment starts with #"
        raise BadFile(layout.file, line.place, f"no line is called {text.quoted(given)}; {advice}")
    if layout.per_cent:
        words = [word.removesuffix("%") for word in words if word != "%"]
    return name, words[count:]


def _values(layout: Layout, line: text.Line, name: str, words: Sequence[str]) -> tuple[int, ...]:
    figures, values = layout.lines[name], []
    if len(words) != len(figures):
        needed = f"{len(figures)} figures, {figures[0].title} to {figures[-1].title}" if figures[1:] else "1 figure"
        raise BadFile(layout.file, line.place, f"{name} needs {needed}, but has {len(words)}")
    for figure, word in zip(figures, words, strict=True):
        if (value := figure.value(word)) is None:
            whole = "a whole number from " * (figure.parts == 1 and not figure.switch and not figure.fixed)
            cause = f"{name}: {figure.title} must be {whole}{figure.limits}, not {text.quoted(word)}"
            raise BadFile(layout.file, line.place, cause)
        values.append(value)
    if excess := layout.excess(values):
        raise BadFile(layout.file, line.place, f"{name}: {excess}")
    return tuple(values)

"""Scripts: one step a line, each a verb of the `Driver`. All are checked before the first one runs."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from formats import text
from formats.errors import BadFile
from formats.files import read_file
from mouse import Stick
from retro.recording import gestures
from retro.recording.driver import Driver, NotOnScreen
from retro.rules.options import BadUsage

Arguments = tuple[int | str | bool, ...]

_QUOTED = r"""(?:"((?:\\"|[^"])*)"|'([^']*)'|[\u201c\u201e]([^\u201c\u201d]*)[\u201c\u201d])"""
_COMMENT = r"(?:\s*#.*)?"


class Step(NamedTuple):
    place: str
    verb: str
    arguments: Arguments


class Script:
    def __init__(self, path: Path) -> None:
        self.name = str(path)
        lines = text.lines(read_file(path), self.name)
        self.steps = [self._parse(line) for line in lines if not line.text.startswith("#")]

    def run(self, driver: Driver) -> None:
        for step in self.steps:
            try:
                getattr(driver, step.verb)(*step.arguments)
            except NotOnScreen as failure:
                raise NotOnScreen(f"{self.name}, {step.place}: {failure}") from None
            except BadUsage as error:
                raise BadFile(self.name, step.place, str(error)) from None

    def _parse(self, line: text.Line) -> Step:
        verb, rest = [*line.text.split(None, 1), ""][:2]
        try:
            if verb.lower() not in _VERBS:
                raise BadUsage(f"there is no step {text.quoted(verb)}; there are {', '.join(_VERBS)}")
            return Step(line.place, verb.lower(), _VERBS[verb.lower()](rest))
        except BadUsage as error:
            raise BadFile(self.name, line.place, str(error)) from None


def _expected(what: str, rest: str) -> BadUsage:
    return BadUsage(f"expected {what}, found {text.quoted(rest) if rest else 'nothing'}")


def _quoted(rest: str) -> str | None:
    match = re.fullmatch(_QUOTED + _COMMENT, rest)
    return next(group for group in match.groups() if group is not None).replace('\\"', '"') if match else None


def _text(rest: str) -> Arguments:
    if (found := _quoted(rest)) is None:
        raise _expected('text in "quotes"', rest)
    return (found,)


def _words(what: str, check: Callable[[str], object]) -> Callable[[str], Arguments]:
    def parse(rest: str) -> Arguments:
        words = _quoted(rest) or re.sub(r"\s+#.*", "", rest)
        if not words:
            raise _expected(what, rest)
        check(words)
        return (words,)

    return parse


def _place(rest: str) -> Arguments:
    if numbers := re.fullmatch(r"([0-9]{1,4})[\s,]+([0-9]{1,4})" + _COMMENT, rest):
        return int(numbers[1]), int(numbers[2])
    if found := _quoted(rest):
        return (found,)
    raise _expected('x and y, or text in "quotes"', rest)


def _frames(rest: str) -> Arguments:
    if number := re.fullmatch(r"([0-9]{1,8})" + _COMMENT, rest):
        return (int(number[1]),)
    raise _expected("a number of frames", rest)


def _expectation(rest: str) -> Arguments:
    negated = re.match(r"not\s+", rest, re.IGNORECASE)
    return *_text(rest[negated.end() :] if negated else rest), not negated


_HELD = _words("a key, click, rclick or joy with a direction", gestures.holdable)
_VERBS: dict[str, Callable[[str], Arguments]] = {
    "key": _words("a key", gestures.chord),
    "type": _text,
    "click": _place,
    "rclick": _place,
    "point": _place,
    "scroll": _words("a direction", gestures.direction),
    "joy": _words("a direction or fire", lambda what: gestures.pushed(Stick(), what, True)),
    "hold": _HELD,
    "release": _HELD,
    "wait": _frames,
    "expect": _expectation,
    "shot": _words("a file name", Path),
}

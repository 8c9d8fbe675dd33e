"""Scripts: one step a line, each a verb of the `Driver`. All are checked before the first one runs."""

import re
from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from formats import text
from formats.disks import mount
from formats.errors import BadFile
from mouse import Stick
from retro.recording.schema import MAX_FRAME
from retro.rules.options import BadUsage
from retro.runtime import gestures
from retro.runtime.driver import Driver, NotOnScreen

Arguments = tuple[int | str | bool, ...]

_QUOTED = r"""(?:"((?:\\"|[^"])*)"|'([^']*)'|[\u201c\u201e]([^\u201c\u201d]*)[\u201c\u201d])"""
_COMMENT = r"(?:\s*#.*)?"
_NUMBER = r"(-?[0-9]{1,5})"
_UNTIMED = ("joy", "wait", "expect", "shot")


class Step(NamedTuple):
    """One line of a script: its place in the file, its verb and its arguments."""

    place: str
    verb: str
    arguments: Arguments
    after: int | None = None
    """For a timed step, the frames since the step before."""


class Script:
    """A script file, read and checked. A wrong step raises `BadFile` with its line."""

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        lines = text.lines(mount.read_path(path), self.name)
        self.steps = [self._parse(line) for line in lines if not line.text.startswith("#")]
        frame = 0
        for before, step in zip([None, *self.steps], self.steps, strict=False):
            frame += step.after or 0
            if frame > MAX_FRAME:
                raise BadFile(self.name, step.place, f"a run cannot last more than {MAX_FRAME:,} frames")
            if before and before.verb == "stop":
                raise BadFile(self.name, step.place, "no step can follow stop")
            if step.after == 0 and step.verb != "stop" and (not before or before.after is None):
                raise BadFile(self.name, step.place, "+0 joins the frame of a timed step, and there is none before it")

    def run(self, driver: Driver) -> None:
        """Take the steps on a driver, which must not have settled if the first step is timed."""
        if not self.steps:
            driver.wait(0)
        elif self.steps[0].after is not None and driver.frames:
            cause = f"this step counts from the start, and the machine is already at frame {driver.frames}"
            raise BadFile(self.name, self.steps[0].place, cause)
        groups: list[list[Step]] = []
        for step in self.steps:
            if step.after == 0 and step.verb != "stop":
                groups[-1].append(step)
            else:
                groups.append([step])
        for group, following in zip_longest(groups, groups[1:]):
            runs_on = following[0].after is None if following else group[0].verb != "stop"
            with driver.timed(group[0].after, runs_on):
                for step in group:
                    self._take(step, driver)

    def _take(self, step: Step, driver: Driver) -> None:
        try:
            if step.verb != "stop":
                getattr(driver, step.verb)(*step.arguments)
        except NotOnScreen as failure:
            raise NotOnScreen(f"{self.name}, {step.place}: {failure}") from None
        except BadUsage as error:
            raise BadFile(self.name, step.place, str(error)) from None

    def _parse(self, line: text.Line) -> Step:
        timed = re.match(r"\+\s*([0-9]{1,13})\s+", line.text)
        verb, rest = [*line.text[timed.end() if timed else 0 :].split(None, 1), ""][:2]
        try:
            if verb.lower() not in _VERBS:
                raise BadUsage(f"there is no step {text.quoted(verb)}; there are {', '.join(_VERBS)}")
            verb = verb.lower()
            if timed and verb in _UNTIMED:
                raise BadUsage(f"{verb} cannot be timed; take away the {timed[0].strip()}")
            if verb == "stop" and not timed:
                raise BadUsage("stop needs a number of frames before it, as in +0 stop")
            arguments = _VERBS[verb](rest)
            if (
                not timed
                and _VERBS[verb] is _position
                and any(isinstance(n, int) and n not in range(10_000) for n in arguments)
            ):
                raise _expected("x and y on the screen", rest)
            return Step(line.place, verb, arguments, int(timed[1]) if timed else None)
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


def _numbers(count: int, rest: str) -> tuple[int, ...]:
    """Parse so many numbers, each of 16 bits as in a recording. Return none if they are not there."""
    match = re.fullmatch(r"[\s,]+".join([_NUMBER] * count) + _COMMENT, rest)
    numbers = tuple(map(int, match.groups())) if match else ()
    return numbers if all(-0x8000 <= number <= 0x7FFF for number in numbers) else ()


def _notches(rest: str) -> Arguments:
    if numbers := _numbers(2, rest):
        return numbers
    raise _expected("notches to the right and down", rest)


def _stick(rest: str) -> Arguments:
    which = re.match(r"([ABab])\s+(.*)", rest)
    numbers = _numbers(3, which[2]) if which else ()
    if not (which and numbers and numbers[2] in range(4)):
        raise _expected("A or B, x, y and buttons from 0 to 3", rest)
    return which[1], *numbers


def _nothing(rest: str) -> Arguments:
    if not re.fullmatch(_COMMENT, rest):
        raise _expected("nothing more", rest)
    return ()


def _position(rest: str) -> Arguments:
    if numbers := _numbers(2, rest):
        return numbers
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
    "click": _position,
    "rclick": _position,
    "point": _position,
    "scroll": _words("a direction", gestures.direction),
    "wheel": _notches,
    "joy": _words("a direction or fire", lambda what: gestures.pushed(Stick(), what, True)),
    "stick": _stick,
    "hold": _HELD,
    "release": _HELD,
    "wait": _frames,
    "expect": _expectation,
    "shot": _words("a file name", Path),
    "stop": _nothing,
}

"""Changes StratSys's text files, and leaves every other line as it is, comments and all."""

import re
from collections.abc import Mapping, Sequence

import msgspec
from msgspec.structs import replace

from formats import text
from formats.errors import BadFile
from formats.stratsys import figures, layout, scenario, stream
from formats.stratsys.layout import FIGURES, Layout
from formats.stratsys.numbers import leading_numbers, with_number
from formats.stratsys.scenario import UNIT_TYPES, Code, Step

_PLACING = {1: Code.PLACE_TEAM_1, 2: Code.PLACE_TEAM_2}
_FILE_COMMENTS = {
    Code.ICONS: "unit icons",
    Code.FIGURES: "unit figures",
    Code.ICONS_TEAM_1: "team 1's icons",
    Code.ICONS_TEAM_2: "team 2's icons",
    Code.FIGURES_TEAM_1: "team 1's figures",
    Code.FIGURES_TEAM_2: "team 2's figures",
    Code.FLIPPED_TEAM_1: "team 1's icons, flipped",
}


class _TextFile:
    """A file's lines, to be written back in its encoding and with its line ends. They count from 0."""

    def __init__(self, data: bytes, name: str) -> None:
        self._data = data
        self.lines = text.decode(data, name).removesuffix("\n").split("\n")

    def build(self) -> bytes:
        """Return the file's bytes. It becomes UTF-8 if its own encoding would not give the new text back."""
        end = "\n" if b"\n" in self._data and b"\r" not in self._data else "\r\n"
        whole = end.join(self.lines) + end
        data = whole.encode(text.encoding_of(self._data), "replace")
        return data if data.decode(text.encoding_of(data), "replace") == whole else whole.encode()

    def filled(self, first: int = 0) -> list[int]:
        """Return the indexes of the lines from `first` on that are not blank."""
        return [at for at in range(first, len(self.lines)) if self.lines[at].strip()]

    def replace(self, span: stream.Span, words: str) -> None:
        """Put other words in the place of a number or a name."""
        line = self.lines[span.line - 1]
        self.lines[span.line - 1] = line[: span.start] + words + line[span.end :]

    def set_numbers(self, values: Mapping[int, int], first: int = 0) -> None:
        """Change numbers. The keys of `values` are positions among the numbers from line `first` on."""
        passed = 0
        for at in self.filled(first):
            old = leading_numbers(self.lines[at], len(self.lines[at]))[0]
            for index, number in enumerate(old):
                if values.get(passed + index, number) != number:
                    self.lines[at] = with_number(self.lines[at], index, values[passed + index])
            passed += len(old)


def squares(data: bytes, name: str, layout: Layout, icons: Mapping[tuple[int, int], int]) -> bytes:
    """Give squares of a map, by x and y from 0, other icons."""
    other = stream.layout_of(data, name, layout.map_files)
    map_ = other or layout.own_map
    return _numbers(data, name, {map_.position(*at): icon + map_.base for at, icon in icons.items()}, bool(other))


def pixels(data: bytes, name: str, layout: Layout, icon: int, colours: Mapping[tuple[int, int], int]) -> bytes:
    """Give pixels of an icon, by x and y from 0, other colours."""
    other = stream.layout_of(data, name, layout.icon_files)
    icons = other or layout.own_icons
    values = {icons.position(icon, *at): colour + icons.base for at, colour in colours.items()}
    return _numbers(data, name, values, bool(other))


def figure(data: bytes, name: str, layout: Layout, kind: int, meaning: str, value: int) -> bytes:
    """Change one stat of a unit type."""
    column = layout.figures.index(meaning)
    if other := stream.layout_of(data, name, layout.figure_files):
        return _numbers(data, name, {other.position(kind - 1, column): value}, is_stream=True)
    # They are the last six lines, in a .UNT as in an icon file of the old format.
    file = _TextFile(data, name)
    file.set_numbers({column: value}, file.filled()[kind - 1 - UNIT_TYPES])
    return file.build()


def type_name(data: bytes, name: str, layout: Layout, kind: int, title: str) -> bytes:
    """Rename a unit type. Raises `BadFile` for a file in another layout that has no name for it."""
    file = _TextFile(data, name)
    title = title if title[:1].isalpha() else f"[{title}]"
    if other := stream.layout_of(data, name, layout.figure_files):
        old = figures.names(stream.parse(data, name), other)[kind - 1]
        if old is None:
            raise BadFile(name, "", f"{name} has no place for this type's name")
        file.replace(old.span, title)
        return file.build()
    at = file.filled()[kind - 1 - UNIT_TYPES]
    line = file.lines[at].rstrip()
    rest = leading_numbers(line, len(FIGURES))[1]
    comment = re.search(r"(?<=\S)\s*\[.*", rest)
    file.lines[at] = f"{line.removesuffix(rest).rstrip()} {title}{comment[0] if comment else ''}"
    return file.build()


def _numbers(data: bytes, name: str, values: Mapping[int, int], is_stream: bool) -> bytes:
    file = _TextFile(data, name)
    if is_stream:
        spans = stream.parse(data, name).spans
        # From the end, so that a longer number does not move those that are still to be changed.
        for at in sorted(values, reverse=True):
            file.replace(spans[at], str(values[at]))
    else:
        file.set_numbers(values)
    return file.build()


def title(data: bytes, name: str, words: str) -> bytes:
    """Give a scenario another title."""
    file = _TextFile(data, name)
    file.lines[file.filled()[0]] = words
    return file.build()


def file_names(data: bytes, name: str, new: Mapping[str, str]) -> bytes:
    """Replace the file names in a scenario that are keys of `new`."""
    file = _TextFile(data, name)
    steps = [step for step in scenario.parse(data, name).steps if step.file in new]
    for step in steps:
        at = step.line.number - 1
        file.lines[at] = file.lines[at].replace(step.file, new[step.file], 1)
    return file.build() if steps else data


def replace_step(data: bytes, name: str, step: Step, new: Sequence[tuple[Code, str]]) -> bytes:
    """Replace a scenario's code that names a file by any number of codes for unit files, each with its file."""
    file, end = _TextFile(data, name), step.line.number
    start = max(at for at in file.filled() if at < end - 1)
    file.lines[start:end] = [line for code, part in new for line in (_noted(code, _FILE_COMMENTS[code]), part)]
    return file.build()


def with_first_step(data: bytes, name: str, code: Code, part: str) -> bytes:
    """Add a code for a unit file to a scenario, before all other codes."""
    file = _TextFile(data, name)
    at = file.filled()[0] + 1
    file.lines[at:at] = [_noted(code, _FILE_COMMENTS[code]), part]
    return file.build()


def split_old_units(data: bytes, name: str) -> tuple[bytes, bytes]:
    """Divide a unit file from before 2.0, in our own format, into a file of icons and one of stats (SS-43)."""
    icons, stats = _TextFile(data, name), _TextFile(data, name)
    at = icons.filled()[-UNIT_TYPES]
    del icons.lines[at:], stats.lines[:at]
    return icons.build(), stats.build()


def colours(data: bytes, name: str, code: Code, values: tuple[int, ...]) -> bytes:
    """Set a palette colour or the window colours, in the code that counts for it or else in a new one."""
    file = _TextFile(data, name)
    for step in reversed(scenario.parse(data, name).steps):
        if step.code == code and (code != Code.PALETTE or step.numbers[0] == values[0]):
            file.set_numbers(dict(enumerate(values)), step.line.number)
            return file.build()
    if code == Code.PALETTE:
        file.lines += [_noted(code, "change a colour"), str(values[0]), " ".join(map(str, values[1:]))]
    else:
        file.lines += [_noted(code, "pop-ups: text, background, border"), *map(str, values)]
    return file.build()


def with_unit(data: bytes, name: str, team: int, kind: int, x: int, y: int) -> bytes:
    """Add a unit to the end of its team's list in a scenario."""
    file, entry = _TextFile(data, name), [str(kind), f"{x} {y}"]
    if lists := [step for step in scenario.parse(data, name).steps if step.code == _PLACING[team]]:
        end = _entry_ends(lists[-1])[-1]
        file.lines[end:end] = entry
    else:
        file.lines += [_noted(_PLACING[team], f"team {team}'s units: type, then x y"), *entry, "0"]
    return file.build()


def without_unit(data: bytes, name: str, x: int, y: int) -> bytes:
    """Remove the unit on a square from a scenario. The other unit of a pair moves to its own team's list."""
    for step in scenario.parse(data, name).steps:
        for unit in step.units:
            if (unit.x, unit.y) == (x, y):
                file = _TextFile(data, name)
                del file.lines[max(end for end in _entry_ends(step) if end < unit.line.number) : unit.line.number]
                data = file.build()
                for other in step.units:
                    if other.line == unit.line and other != unit:
                        data = with_unit(data, name, other.team, other.type, other.x, other.y)
                return data
    return data


def settings(data: bytes, name: str, wanted: Layout) -> bytes:
    """Return a NAME.TOML that says `wanted`. `data` is the old one, or empty."""
    import tomlkit  # It is slow to import, and most games never need it.

    old = layout.parse(data, name)
    if data and old == wanted:
        return data
    file = _TextFile(data or text.encode(["# How this scenario's map, icon and unit files are laid out."]), name)
    document = tomlkit.parse("\n".join(file.lines) + "\n")
    # Settings that need nothing of version 2 stay of version 1, which release 0.1.0 can read too.
    if any(getattr(wanted, key) for key in layout.VERSION_2_KEYS):
        wanted = replace(wanted, version=2)
    for key, value in msgspec.to_builtins(wanted).items():
        if key in layout.VERSION_2_KEYS and not value:
            document.pop(key, None)
        elif key not in document or getattr(old, key) != getattr(wanted, key):
            document[key] = list(value) if isinstance(value, tuple) else value
    file.lines = document.as_string().rstrip().split("\n")
    return file.build()


def _entry_ends(step: Step) -> list[int]:
    return [step.line.number, *(unit.line.number for unit in step.units)]


def _noted(code: Code, comment: str) -> str:
    return f"{code:<14}[{comment}]"

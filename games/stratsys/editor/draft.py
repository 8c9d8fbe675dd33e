"""A scenario being edited. It is the files themselves, so what the editor shows is what the game will load."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from formats.errors import BadFile, MissingFile
from formats.files import Files, Subfolder, dos_parts
from formats.stratsys import amend, grid, layout, scenario
from formats.stratsys.layout import Layout
from formats.stratsys.scenario import Code, Step
from games.stratsys.rules.scenario import load
from games.stratsys.rules.state import State
from retro.rules.dice import Dice

_ICON_CODES = {
    1: (Code.OLD_UNITS, Code.ICONS, Code.ICONS_TEAM_1, Code.FLIPPED_TEAM_1),
    2: (Code.OLD_UNITS, Code.ICONS, Code.ICONS_TEAM_2, Code.FLIPPED_TEAM_2),
}
_FIGURE_CODES = {1: Code.FIGURES_TEAM_1, 2: Code.FIGURES_TEAM_2}


def key_of(name: str) -> str:
    """The same for all spellings of a DOS name."""
    return "/".join(dos_parts(name)).upper()


@dataclass(frozen=True)
class Draft:
    script: str
    """The name of the .SCN."""
    files: dict[str, bytes]
    """By `key_of` their names. Never changed: an edit makes a new draft."""

    @classmethod
    def open(cls, drive: Files, file: str) -> "Draft":
        """A script and all that it names, whether or not those files fit."""
        folder, _, name = file.rpartition("/")
        script = drive.read(file)
        steps = scenario.parse(script, file).steps
        drive = Subfolder(drive, folder) if folder else drive
        files = {key_of(name): script}
        with suppress(MissingFile):
            files[key_of(layout.file_of(name))] = drive.read(layout.file_of(name))
        for step in steps:
            try:
                files |= {key_of(step.file): drive.read(step.file)} if step.file else {}
            except BadFile as error:
                cause = f"code {step.code} names {error.file}, but {error.cause}"
                raise BadFile(file, step.line.place, cause) from None
        return cls(name, files)

    def read(self, name: str) -> bytes:
        if key_of(name) not in self.files:
            raise MissingFile(name, "", "there is no such file")
        return self.files[key_of(name)]

    def holding(self, name: str, data: bytes) -> "Draft":
        return Draft(self.script, self.files | {key_of(name): data})

    def amended(self, name: str, change: Callable[..., bytes], *arguments: object) -> "Draft":
        """`change` is one of `formats.stratsys.amend`."""
        return self.holding(name, change(self.read(name), name, *arguments))

    def laid_out(self, wanted: Layout) -> "Draft":
        return self.holding(self.toml_name, amend.settings(self.toml, self.toml_name, wanted))

    def load(self) -> State:
        """Raises `BadFile` as the game would."""
        return load(self.script, self, Dice.seeded(0, "rules"))

    def as_read(self, script: str) -> dict[str, bytes]:
        """The files under the very names that loading it as `script` asks for."""
        folder = script.rpartition("/")[0]
        files = {script: self.read(self.script), layout.file_of(script): self.toml}
        return files | {
            "/".join([folder, *dos_parts(name)]) if folder else name: self.read(name) for name in self.parts
        }

    @property
    def stem(self) -> str:
        return self.toml_name.removesuffix(".TOML")

    @property
    def toml_name(self) -> str:
        return layout.file_of(self.script)

    @property
    def toml(self) -> bytes:
        return self.files.get(key_of(self.toml_name), b"")

    @cached_property
    def layout(self) -> Layout:
        return layout.parse(self.toml, self.toml_name)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return scenario.parse(self.read(self.script), self.script).steps

    @property
    def parts(self) -> list[str]:
        """The files that the script names, as it spells them."""
        return [step.file for step in self.steps if step.file]

    def last(self, *codes: Code) -> str:
        """The file that counts for these codes, if any."""
        return next((step.file for step in reversed(self.steps) if step.code in codes), "")

    def icon_file(self, team: int) -> str:
        return self.last(*_ICON_CODES[team])

    def figure_file(self, team: int) -> str:
        return self.last(_FIGURE_CODES[team]) or self.last(Code.OLD_UNITS, Code.FIGURES)

    def icons(self, name: str, laid: Layout) -> tuple[bytes, ...]:
        """As they are in the file, before recolouring and flipping."""
        if any(step.code == Code.OLD_UNITS and step.file == name for step in self.steps):
            return grid.parse_old_icons(self.read(name), name, laid)
        return grid.parse_icons(self.read(name), name, laid)

"""A scenario held in memory as its files, so that what an editor or a preview shows is what the game will load."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from formats.errors import BadFile, MissingFile
from formats.files import Files, Subfolder, dos_parts
from formats.names import name_key
from formats.stratsys import amend, grid, layout, scenario
from formats.stratsys.icons import Icons
from formats.stratsys.layout import Layout
from formats.stratsys.scenario import Code, Scenario
from games.stratsys.rules.scenario import load, unreadable
from games.stratsys.rules.state import State
from retro.rules.dice import Dice


def key_of(name: str) -> str:
    """Return a key that is the same for all spellings of a DOS file name."""
    return name_key("/".join(dos_parts(name)))


@dataclass(frozen=True)
class Draft:
    """A scenario in memory: its script, the files that it names, and its settings file."""

    script: str
    """The name of the .SCN."""
    files: dict[str, bytes]
    """The files' contents, by `key_of` their names. They never change: an edit makes a new draft."""

    @classmethod
    def open(cls, drive: Files, file: str) -> "Draft":
        """Read a script and all the files that it names, without parsing those."""
        folder, _, name = file.rpartition("/")
        script = drive.read(file)
        steps = scenario.parse(script, file).steps
        drive = Subfolder(drive, folder) if folder else drive
        files = {key_of(name): script}
        with suppress(MissingFile):
            files[key_of(layout.file_of(name))] = drive.read(layout.file_of(name))
        for step in steps:
            if not step.file:
                continue
            try:
                files[key_of(step.file)] = drive.read(step.file)
            except BadFile as error:
                raise unreadable(file, step, error) from None
        return cls(name, files)

    def read(self, name: str) -> bytes:
        """Return a file's contents, as a drive would."""
        if key_of(name) not in self.files:
            raise MissingFile(name, "", "there is no such file")
        return self.files[key_of(name)]

    def with_file(self, name: str, data: bytes) -> "Draft":
        """Return a copy in which one file is added or replaced."""
        return Draft(self.script, self.files | {key_of(name): data})

    def amended(self, name: str, change: Callable[..., bytes], *arguments: object) -> "Draft":
        """Return a copy in which a function of `formats.stratsys.amend` has changed one file."""
        return self.with_file(name, change(self.read(name), name, *arguments))

    def with_layout(self, wanted: Layout) -> "Draft":
        """Return a copy whose settings file gives the wanted layout."""
        return self.with_file(self.toml_name, amend.settings(self.toml, self.toml_name, wanted))

    def renamed(self, stem: str) -> "Draft":
        """Return a copy whose script and settings file have another name."""
        old_keys = key_of(self.script), key_of(self.toml_name)
        parts = {key: data for key, data in self.files.items() if key not in old_keys}
        draft = Draft(f"{stem}.SCN", parts).with_file(f"{stem}.SCN", self.read(self.script))
        return draft.with_file(draft.toml_name, self.toml) if self.toml else draft

    def without_settings(self) -> "Draft":
        """Return the script and its files alone."""
        return Draft(self.script, {key: data for key, data in self.files.items() if key != key_of(self.toml_name)})

    def load(self) -> State:
        """Return the starting state of a game, or raise `BadFile` as the game would."""
        return load(self.script, self, Dice.seeded(0, "rules"))

    def as_read(self, script: str) -> dict[str, bytes]:
        """Return the files under the exact names that loading the scenario as `script` asks for."""
        folder = script.rpartition("/")[0]
        files = {script: self.read(self.script), layout.file_of(script): self.toml}
        for name in self.parts:
            path = "/".join([folder, *dos_parts(name)]) if folder else name
            files[path] = self.read(name)
        return files

    @property
    def stem(self) -> str:
        """The script's name without its suffix."""
        return self.toml_name.removesuffix(".TOML")

    @property
    def toml_name(self) -> str:
        """The name of the settings file."""
        return layout.file_of(self.script)

    @property
    def toml(self) -> bytes:
        """The contents of the settings file, which are empty if there is none."""
        return self.files.get(key_of(self.toml_name), b"")

    @cached_property
    def layout(self) -> Layout:
        """The layout that the settings file gives."""
        return layout.parse(self.toml, self.toml_name)

    @cached_property
    def scenario(self) -> Scenario:
        """The parsed script."""
        return scenario.parse(self.read(self.script), self.script)

    @property
    def parts(self) -> list[str]:
        """The names of the files that the script uses, as it spells them."""
        return self.scenario.files()

    def icon_count(self, name: str) -> int:
        """Return the number of icons in a file, or 0 if it does not fit the layout."""
        try:
            return len(self.icons(name).pixels)
        except BadFile:
            return 0

    @property
    def background(self) -> str:
        """The name of the file of ground icons."""
        return self.scenario.last_file(Code.BACKGROUND)

    def icons(self, name: str) -> Icons:
        """Read an icon file as it is stored, before recolouring and flipping."""
        return grid.parse_icons(self.read(name), name, self.layout, name in self.scenario.files(Code.OLD_UNITS))

"""Extracts a volume's files into a folder: never outside it, never over anything, and alike on every system."""

import contextlib
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from formats.disks.volume import Member, Names, Volume
from formats.errors import BadFile
from formats.files import os_errors
from formats.names import is_device_name, name_key

# Hosts allow 255; the rest is room for an ending such as ~2.
MAX_NAME_BYTES = 240
_FORBIDDEN = re.compile(r'[<>:"|?*]|[. ]\Z')


class Extracted(NamedTuple):
    """What became of one member: the path to which it was written, or the error."""

    member: Member
    path: Path | None
    problem: BadFile | None


def extract(volume: Volume, folder: Path) -> list[Extracted]:
    """Write every member into a folder, and return what became of each, in the volume's order."""
    paths, target = _paths(volume.members), _Target(folder)
    results = []
    for member in volume.members:
        try:
            path = target.write(paths[member], volume.pieces(member), member.name)
        except BadFile as problem:
            # A fresh error, since the caught one's traceback would keep the member's bytes alive.
            results.append(Extracted(member, None, type(problem)(problem.file, problem.place, problem.cause)))
        else:
            results.append(Extracted(member, path, None))
    return results


def _portable(name: str) -> str:
    """Return a name that every system allows."""
    if len(raw := name.encode()) > MAX_NAME_BYTES:
        name = (raw[: MAX_NAME_BYTES - 16] + b"~" + raw[-15:]).decode(errors="ignore")
    name = _FORBIDDEN.sub("_", name)
    return f"_{name}" if is_device_name(name) else name


def _paths(members: list[Member]) -> dict[Member, list[str]]:
    """Return the steps to each member's file.

    They depend on the volume alone, so a second run finds the first one's files.
    """
    names = Names(name_key)
    folders: dict[str, str] = {}
    parents = {}
    for member in members:
        parent = ""
        for part in member.name.split("/")[:-1]:
            # As in DOS, folders that differ only by case are one.
            key = name_key(parent + part)
            if key not in folders:
                folders[key] = names.claim(parent + _portable(part))
            parent = f"{folders[key]}/"
        parents[member] = parent
    leaves = {member: member.name.rpartition("/")[2] for member in members}
    # A name that had to be changed must not displace one that was in order.
    in_turn = sorted(members, key=lambda member: _portable(leaves[member]) != leaves[member])
    return {member: names.claim(parents[member] + _portable(leaves[member])).split("/") for member in in_turn}


class _Target:
    """The folder that is extracted into."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._found: dict[Path, dict[str, str]] = {}

    def write(self, steps: list[str], pieces: Iterable[bytes], name: str) -> Path:
        """Create a file and its folders, and return its path. Errors call it `name`."""
        try:
            with os_errors(name, "written"):
                path = self._spelt(self._folder(steps[:-1], name), steps[-1])
                if os.path.lexists(path):
                    raise BadFile(name, "", f"{path} is there already, and is left as it is")
                _create(path, pieces)
        except UnicodeEncodeError:
            raise BadFile(name, "", "it cannot be written: this system cannot spell its name") from None
        return path

    def _folder(self, steps: list[str], name: str) -> Path:
        self._root.mkdir(parents=True, exist_ok=True)
        folder = self._root
        for step in steps:
            parent, folder = folder, self._spelt(folder, step)
            if not os.path.lexists(folder):
                folder.mkdir()
            # Windows's junctions are links that is_symlink does not know.
            elif folder.is_symlink() or folder.resolve().parent != parent.resolve():
                raise BadFile(name, "", f"{folder} is a link, and nothing is written through one")
            elif not folder.is_dir():
                raise BadFile(name, "", f"{folder} is there already, and is not a folder")
        return folder

    def _spelt(self, folder: Path, name: str) -> Path:
        """Return the path of a name, in the letter case of whatever had that name in the folder beforehand."""
        if folder not in self._found:
            self._found[folder] = {name_key(path.name): path.name for path in sorted(folder.iterdir())}
        return folder / self._found[folder].get(name_key(name), name)


def _create(path: Path, pieces: Iterable[bytes]) -> None:
    file = path.open("xb")
    try:
        with file:
            file.writelines(pieces)
    except BaseException:
        with contextlib.suppress(OSError):
            path.unlink()
        raise

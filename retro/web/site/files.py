"""Moves files into and out of the site's home folder. No file is ever replaced by a different one."""

import filecmp
import io
import os
import shutil
import time
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path, PurePosixPath

import msgspec

from formats import container
from formats.errors import BadFile
from formats.names import is_mac_metadata, name_key
from formats.pictures.advice import PICTURE_ADVICE, is_named_as_picture
from retro.runtime import catalogue, home

_TOP = "retro-wargames"
"""The one folder in a ZIP of the home folder. The desktop's home folder has this name too."""
_MAX_UNPACKED_BYTES = 2**29


class Outcome(msgspec.Struct):
    """What to tell the user about files that he brought in, and which to open, relative to the home folder."""

    notice: str
    open: str = ""


def zip_of(paths: Iterable[str]) -> bytes:
    """Return a ZIP of some files of the home folder, which `bring_in` puts back."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in paths:
            archive.write(home.folder() / path, f"{_TOP}/{path}")
    return buffer.getvalue()


def bring_in_as_json(folder: str, opening: bool) -> str:
    """Call `bring_in` for JavaScript."""
    return msgspec.json.encode(bring_in(Path(folder), opening)).decode()


def bring_in(folder: Path, opening: bool) -> Outcome:
    """Move the files of a folder to where they belong in the home folder, and delete the folder."""
    notices: list[str] = []
    placed: list[Path] = []
    others: list[Path] = []
    try:
        for file in sorted(folder.iterdir()):
            if file.name.startswith("."):
                notices.append(f"{file.name} is a hidden file, and was left out.")
            elif _is_zip_of_home(file):
                notices.append(_unpack(file))
            elif place := _own_folder(file):
                placed.append(_move(file, place / file.name))
                if name_key(placed[-1].name) != name_key(file.name):
                    notices.append(f"A different {file.name} is here already, so this one is {placed[-1].name}.")
            else:
                others.append(file)
        placed += _move_together(others)
    finally:
        shutil.rmtree(folder)
    chosen = _one_to_open(placed) if opening else None
    if placed and not chosen:
        notices.append(f"Added {', '.join(map(_relative, placed))}.")
        if opening:
            notices.append(f"{PICTURE_ADVICE}.")
    return Outcome("\n".join(notices), _relative(chosen) if chosen else "")


def _relative(path: Path) -> str:
    return path.relative_to(home.folder()).as_posix()


def _own_folder(file: Path) -> Path | None:
    """Return where a recording or a sound save belongs, and None for any other file."""
    with suppress(BadFile):
        kind = catalogue.kind_of(file)
        if kind == container.RECORDING:
            return home.recordings()
        if kind == container.SAVE and (game := catalogue.read_save(file).game) in catalogue.names():
            return home.of_game(game)
    return None


def _one_to_open(files: list[Path]) -> Path | None:
    """Choose among files that came together: a scenario before its parts, and never a picture, which is an editor's."""
    suffixes = {port.suffix.upper() for port in catalogue.ports()} | {".SAV", ".REC", ".ZIP", ".CUE"}
    playable = [file for file in files if not is_named_as_picture(file)]
    return min(playable, key=lambda file: file.suffix.upper() not in suffixes, default=None)


def _namesake(target: Path) -> Path | None:
    """Return the file that DOS, which ignores case, would take for `target`."""
    if not target.parent.is_dir():
        return None
    return next((path for path in target.parent.iterdir() if name_key(path.name) == name_key(target.name)), None)


def _fits(file: Path, target: Path) -> bool:
    """Tell whether `target` is free, or has the same content as `file`."""
    there = _namesake(target)
    filecmp.clear_cache()
    return there is None or filecmp.cmp(file, there, shallow=False)


def _move(file: Path, target: Path) -> Path:
    """Move a file to `target`, or to a numbered name if a different file is there, and return where it is."""
    numbered = (target.with_stem(f"{target.stem}{n}") for n in count(2))
    target = next(path for path in chain([target], numbered) if _fits(file, path))
    if there := _namesake(target):
        return there
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(file, target)
    return target


def _move_together(files: list[Path]) -> list[Path]:
    """Move files to files/, or all to a numbered folder in it, since a scenario's parts must keep their names."""
    top = home.folder() / "files"
    folders = chain([top], (top / str(n) for n in count(2)))
    folder = next(each for each in folders if not each.is_file() and all(_fits(f, each / f.name) for f in files))
    return [_move(file, folder / file.name) for file in files]


def _members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """Return the files of a ZIP, without hidden ones and a Mac's additions."""
    return [
        member
        for member in archive.infolist()
        if not member.is_dir()
        and not any(part.startswith(".") or is_mac_metadata(part) for part in member.filename.split("/"))
    ]


def _is_zip_of_home(file: Path) -> bool:
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError), zipfile.ZipFile(file) as archive:
        return {member.filename.partition("/")[:2] for member in _members(archive)} == {(_TOP, "/")}
    return False


def _unpack(file: Path) -> str:
    """Put the files of a ZIP of the home folder back, and say what became of them."""
    notices, new, same = [], 0, 0
    unpacked = file.with_name(".unpacked")
    with zipfile.ZipFile(file) as archive:
        members = _members(archive)
        if sum(member.file_size for member in members) > _MAX_UNPACKED_BYTES:
            return f"{file.name} holds more than {_MAX_UNPACKED_BYTES // 2**20} MB, which is too much for a browser."
        for member in members:
            target = home.folder().joinpath(*PurePosixPath(member.filename).parts[1:])
            try:
                unpacked.write_bytes(archive.read(member))
                # Continue goes on with the latest recording.
                os.utime(unpacked, (time.mktime((*member.date_time, 0, 0, -1)),) * 2)
                if _fits(unpacked, target):
                    is_new = _namesake(target) is None
                    _move(unpacked, target)
                    new, same = new + is_new, same + (not is_new)
                elif target.suffix == ".json":
                    notices.append(f"{_relative(target)} differs, and this browser's stays.")
                else:
                    kept = _move(unpacked, target)
                    notices.append(f"A different {_relative(target)} is here already, so the ZIP's is {kept.name}.")
            except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError) as error:
                notices.append(f"{member.filename} cannot be unpacked: {error}.")
    return "\n".join([f"{file.name}: {new} brought back, {same} here already.", *notices])

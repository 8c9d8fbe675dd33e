"""Where the NAME.TOML of somebody else's scenario goes: beside it if it can, else in the user's folder (SS-44)."""

import zlib
from contextlib import suppress

from formats.errors import BadFile, MissingFile
from formats.stratsys import layout
from games.stratsys.editor.draft import Draft
from retro.machine.disk import Disk
from retro.toolkit.session import Session


def open_draft(disk: Disk, file: str) -> Draft:
    draft = Draft.open(disk.given, file)
    kept = _kept(disk, file)
    return draft.holding(draft.toml_name, kept) if kept else draft


def prepare(session: Session) -> None:
    """Have the next games use the TOML file in the user's folder, if their scenario has one there."""
    if _kept(session.pc.disk, session.file):
        session.own = open_draft(session.pc.disk, session.file).as_read(session.file)


def is_ours(disk: Disk, file: str) -> bool:
    """Whether it is a bundled script, by whichever path the user came to it."""
    try:
        return disk.bundled.read(file.rpartition("/")[2]) == disk.given.read(file)
    except MissingFile:
        return False


def remember(disk: Disk, file: str, toml: bytes) -> str:
    """Writes it, and says where. Raises `BadFile`."""
    if not _kept(disk, file) and not is_ours(disk, file):
        with suppress(BadFile):
            disk.given.write(layout.file_of(file), toml)
            return f"{layout.file_of(file)} now lies beside the scenario."
    name = _home_name(disk, file)
    disk.home.write(name, toml)
    return f"It is kept as {name} in your own folder, where the game will find it."


def _home_name(disk: Disk, file: str) -> str:
    """Two archives may hold different scenarios of one name, so the script's checksum is part of it."""
    stem = layout.file_of(file.rpartition("/")[2]).upper().removesuffix(".TOML")
    return f"LAYOUTS/{stem}-{zlib.crc32(disk.given.read(file)):08X}.TOML"


def _kept(disk: Disk, file: str) -> bytes:
    name = _home_name(disk, file)
    try:
        data = disk.home.read(name)
    except MissingFile:
        return b""
    layout.parse(data, name)
    return data

"""Writes a draft, as plain files in the user's folder or as one ZIP."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import PurePosixPath

from formats import text
from formats.errors import BadFile, MissingFile
from formats.files import Files
from formats.names import name_key
from formats.stratsys import amend
from games.stratsys import briefing, foreign
from games.stratsys.draft import Draft, key_of
from games.stratsys.editor import checks, starter
from retro.machine.disk import Drive
from retro.rules.options import BadUsage, Value
from retro.sdk.port import ConvertResult


def save(home: Drive, draft: Draft, name: str) -> None:
    """Save a draft as NAME.SCN and its files.

    No file that any script names is written over, so everything stays as it was until the script is written.
    """
    listing = home.listing()
    stored_as = _write_parts(home, draft, name, listing)
    renamed = {part: stored_as[key_of(part)] for part in draft.parts if stored_as[key_of(part)] != key_of(part)}
    script = amend.file_names(draft.read(draft.script), draft.script, renamed)
    toml_name = f"{name}.TOML"
    old_toml = _read(home, toml_name) or b""
    if old_toml != draft.toml:
        if f"{name}.SCN" in map(str.upper, listing):
            _back_up(home, name)
        home.write(toml_name, draft.toml)
    try:
        home.write(f"{name}.SCN", script)
    except BadFile:
        if old_toml != draft.toml:
            with suppress(BadFile):
                home.write(toml_name, old_toml)
        raise


def _write_parts(home: Drive, draft: Draft, name: str, listing: Sequence[str]) -> dict[str, str]:
    """Write the map, icon and unit files, and return the name that each got, by its key.

    A file keeps its own name if that is free or has the same contents. Else it becomes NAME-1, NAME-2 and so on.
    """
    scripts = " ".join(_script_text(home.read(file)) for file in listing if file.upper().endswith(".SCN"))
    stored_as: dict[str, str] = {}
    for key in dict.fromkeys(map(key_of, draft.parts)):
        data = draft.files[key]
        own_names = [] if key in starter.PARTS else [key]
        numbered_names = (f"{name}-{n}{PurePosixPath(key).suffix}" for n in count(1))
        for candidate in chain(own_names, numbered_names):
            existing = _read(home, candidate)
            is_unused = candidate not in own_names and candidate not in scripts
            if candidate not in stored_as.values() and (existing in (None, data) or is_unused):
                break
        stored_as[key] = candidate
        if existing != data:
            home.write(candidate, data)
    return stored_as


def _back_up(home: Drive, name: str) -> None:
    """Pack the saved scenario into NAME.BAK.

    NAME.TOML and NAME.SCN cannot change as one, and between the two writes the scenario may not load.
    """
    try:
        earlier = Draft.open(home, f"{name}.SCN")
        earlier.load()
    except BadFile:
        return
    home.write(f"{name}.BAK", zipped(earlier))


def zipped(draft: Draft) -> bytes:
    """Return a draft as a ZIP. It has no dates and no compression, so that it is the same on every machine."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in sorted(draft.files.items()):
            member = zipfile.ZipInfo(name)
            member.create_system = 0
            archive.writestr(member, data)
    return packed.getvalue()


def with_briefing(draft: Draft, files: Files, script: str) -> Draft:
    """Return a draft with the briefing that lies beside a script, if there is one."""
    words = briefing.read(files, script)
    return draft.with_file(briefing.file_of(draft.script), f"{words}\r\n".encode()) if words else draft


def convert(files: Files, names: Sequence[str], options: Mapping[str, Value]) -> ConvertResult:
    """Pack the named scenario, or the starter one, into one ZIP, for `retro edit --output`."""
    if len(names) > 1:
        raise BadUsage(f"there are several scenarios: {', '.join(names)}; name one after the archive or folder")
    draft = Draft.open(files, names[0]) if names else starter.draft()
    warnings = []
    if guess := foreign.guess(draft):
        if guess.fault:
            raise guess.fault
        draft = draft.with_layout(guess.readings[0])
        warnings.append(f"{names[0]}: {foreign.NOTICE}")
    state = draft.load()
    warnings += checks.leaderless(state) + checks.out_of_reach(state)
    if names:
        draft = with_briefing(draft, files, names[0])
    return ConvertResult(zipped(draft), f"{state.art.title}, in {len(draft.files)} files", warnings)


def _read(home: Drive, name: str) -> bytes | None:
    try:
        return home.read(name)
    except MissingFile:
        return None


def _script_text(script: bytes) -> str:
    """Return a script's text in capitals, to search for file names. One that does not load still claims its files."""
    return name_key(script.decode(text.encoding_of(script), "replace"))

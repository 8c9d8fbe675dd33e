"""Writing a draft: as plain files in the user's folder, or as one ZIP."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import PurePosixPath

from formats import text
from formats.errors import BadFile, MissingFile
from formats.files import Files
from formats.stratsys import amend
from games.stratsys import foreign
from games.stratsys.draft import Draft, key_of
from games.stratsys.editor import starter
from games.stratsys.rules.state import LEADER, TEAMS, State
from retro.machine.disk import Drive
from retro.rules.options import BadUsage, Value
from retro.sdk.port import ConvertResult


def save(home: Drive, draft: Draft, name: str) -> None:
    """As NAME.SCN. No file that a script names is written over, so all stays as it was until the script is written."""
    listing = home.listing()
    scripts = " ".join(_words(home.read(file)) for file in listing if file.upper().endswith(".SCN"))
    places: dict[str, str] = {}
    for key in dict.fromkeys(map(key_of, draft.parts)):
        data = draft.files[key]
        own = [] if key in starter.PARTS else [key]
        for place in chain(own, (f"{name}-{n}{PurePosixPath(key).suffix}" for n in count(1))):
            there = _read(home, place)
            outworn = place not in own and place not in scripts
            if place not in places.values() and (there in (None, data) or outworn):
                break
        places[key] = place
        if there != data:
            home.write(place, data)
    renamed = {part: places[key_of(part)] for part in draft.parts if places[key_of(part)] != key_of(part)}
    script = amend.file_names(draft.read(draft.script), draft.script, renamed)
    toml_name = f"{name}.TOML"
    old = _read(home, toml_name) or b""
    if old != draft.toml:
        if f"{name}.SCN" in map(str.upper, listing):
            _back_up(home, name)
        home.write(toml_name, draft.toml)
    try:
        home.write(f"{name}.SCN", script)
    except BadFile:
        if old != draft.toml:
            with suppress(BadFile):
                home.write(toml_name, old)
        raise


def _back_up(home: Drive, name: str) -> None:
    """NAME.TOML and NAME.SCN cannot change as one, and between the two writes the scenario may not load."""
    try:
        earlier = Draft.open(home, f"{name}.SCN")
        earlier.load()
    except BadFile:
        return
    home.write(f"{name}.BAK", zipped(earlier))


def zipped(draft: Draft) -> bytes:
    """The same bytes on every machine: no date, and no compression."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in sorted(draft.files.items()):
            member = zipfile.ZipInfo(name)
            member.create_system = 0
            archive.writestr(member, data)
    return packed.getvalue()


def leaderless(state: State) -> list[str]:
    return [f"Team {team} has no leader (a unit of rank 1)." for team in TEAMS if not state.ranked(team, LEADER)]


def convert(files: Files, names: Sequence[str], options: Mapping[str, Value]) -> ConvertResult:
    """For --output: the scenario, or the starter set, as one ZIP."""
    if len(names) > 1:
        raise BadUsage(f"there are several scenarios: {', '.join(names)}; name one after the archive or folder")
    draft, warnings = Draft.open(files, names[0]) if names else starter.draft(), []
    if guess := foreign.guess(draft):
        if guess.fault:
            raise guess.fault
        draft = draft.laid_out(guess.readings[0])
        warnings.append(f"{names[0]}: {foreign.NOTICE}")
    state = draft.load()
    return ConvertResult(zipped(draft), f"{state.art.title}, in {len(draft.files)} files", warnings + leaderless(state))


def _read(home: Drive, name: str) -> bytes | None:
    try:
        return home.read(name)
    except MissingFile:
        return None


def _words(script: bytes) -> str:
    """Even a script that does not load keeps its claim on the files that it names."""
    try:
        return text.decode(script, "").upper()
    except BadFile:
        return script.decode("cp437").upper()

"""Guesses the layout of somebody else's scenario, and keeps the one that a person confirms (SS-44, SS-49).

The layout is kept as NAME.TOML beside the scenario if it can be, and else in the user's own folder.
"""

import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from msgspec.structs import replace

from formats.errors import BadFile, MissingFile, within
from formats.files import Files
from formats.names import name_key
from formats.stratsys import layout, single, stream
from formats.stratsys.guess import readings
from formats.stratsys.layout import Layout
from formats.stratsys.scenario import ICON_CODES, Code
from games.stratsys import grounds
from games.stratsys.draft import Draft, key_of
from games.stratsys.rules.scenario import LayoutMismatch
from retro.machine.disk import Disk
from retro.sdk.port import Prepared

NOTICE = (
    "its files are not in our format, so their layout and the kinds of ground are our best guess; "
    "retro edit stratsys shows it, and lets you correct it"
)
MAX_PACKAGE_SCENARIOS = 50
_MAX_MISCOUNT = 40
"""A file whose count of numbers is this near to a kept layout's has been damaged, and is not of another layout."""


class Guess(NamedTuple):
    """The layouts that a scenario's files could have, the likeliest first. A `fault` needs a person to confirm."""

    readings: tuple[Layout, ...]
    fault: BadFile | None = None


def open_draft(given: Files, home: Files, file: str) -> Draft:
    """Read a scenario with the settings that count for it: those in the user's folder, or else those beside it."""
    draft = Draft.open(given, file)
    kept = _read_settings(home, _home_name(draft)) or kept_for_script(given, home, file)
    return draft.with_file(draft.toml_name, kept) if kept else draft


def kept_for_script(given: Files, home: Files, file: str) -> bytes:
    """Return the settings that the user's folder has for a scenario in our own format, if any."""
    return _read_settings(home, _name_by_checksum(file.rpartition("/")[2], given.read(file)))


def guess(draft: Draft) -> Guess | None:
    """Work out how a scenario's files are laid out, or return None if it loads as it is.

    Raises `BadFile` for a slip in a file of ours, and for a file that has no reading.
    """
    return _guess(draft.script, tuple(draft.files.items()))


def alternatives(draft: Draft) -> tuple[Layout, ...]:
    """List the readings that the files could have, whatever their settings say."""
    foreign = readings.foreign_files(draft.scenario, draft, draft.layout, everything=True)
    try:
        return tuple(readings.rank(draft.scenario, draft, draft.layout, foreign))
    except BadFile:
        return ()


def decided_kinds(draft: Draft) -> dict[int, int]:
    """Return the kinds of ground that are not our guess, by icon."""
    icons = range(draft.icon_count(draft.background) or layout.OWN_ICON_COUNT)
    return {icon: grounds.kind_of(draft.layout, icon) for icon in icons if icon not in draft.layout.guessed}


def with_grounds(draft: Draft, reading: Layout, decided: Mapping[int, int]) -> Layout:
    """Return a reading with the `decided` kinds of ground, and our guess at the others."""
    bare = draft.with_layout(replace(reading, rough=(), impassable=(), guessed=()))
    icons = range(bare.icon_count(bare.background) or layout.OWN_ICON_COUNT)
    kinds = {icon: decided[icon] for icon in icons if icon in decided}
    with suppress(BadFile):
        kinds |= grounds.propose(bare.load(), decided)
    guessed = tuple(icon for icon in icons if icon not in decided)
    return grounds.with_kinds(replace(bare.layout, guessed=guessed), kinds)


def prepare(given: Files, home: Files, file: str) -> Prepared:
    """Choose the settings for play with nobody to ask: those that were kept, or else the best reading."""
    draft = open_draft(given, home, file)
    with within(PurePosixPath(file).parent):
        found = guess(draft)
        if found and found.fault:
            raise found.fault
    if found is None:
        return Prepared(draft.as_read(file))
    return Prepared(draft.with_layout(found.readings[0]).as_read(file), NOTICE)


def reread(given: Files, home: Files, file: str, beside: Sequence[str]) -> object:
    """Read a map, icon or unit file as the game would for a scenario `beside` it. Return None if none names it."""
    folder, _, name = file.rpartition("/")
    for script in [other for other in beside if other.upper().endswith(".SCN")][:MAX_PACKAGE_SCENARIOS]:
        with suppress(BadFile):
            draft = open_draft(given, home, f"{folder}/{script}" if folder else script)
            codes = [step.code for step in draft.scenario.steps if step.file and key_of(step.file) == key_of(name)]
            if not codes:
                continue
            found = guess(draft)
            settings = found.readings[0] if found else draft.layout
            data = draft.read(name)
            if codes[0] == Code.MAP:
                return single.read_map(data, name, settings)
            if codes[0] in ICON_CODES:
                return single.read_icons(data, name, settings, with_figures=codes[0] == Code.OLD_UNITS)
            return single.read_stats(data, name, settings)
    return None


def is_bundled(disk: Disk, file: str) -> bool:
    """Tell whether a script is a bundled one, by whichever path the user came to it."""
    try:
        return disk.bundled.read(file.rpartition("/")[2]) == disk.given.read(file)
    except MissingFile:
        return False


def keep(disk: Disk, file: str, confirmed: Layout) -> str:
    """Write a scenario's settings, and matching ones for the others of its package. Return where, as a sentence.

    Raises `BadFile` if the scenario's own settings cannot be written.
    """
    draft = open_draft(disk.given, disk.home, file).with_layout(confirmed)
    where = _write(disk, file, draft)
    folder, _, name = file.rpartition("/")
    scripts = [other for other in disk.given.listing(folder) if other.upper().endswith(".SCN")]
    for other in [each for each in scripts if name_key(each) != name_key(name)][:MAX_PACKAGE_SCENARIOS]:
        path = f"{folder}/{other}" if folder else other
        # One that cannot be read gives its own message when it is opened.
        with suppress(BadFile):
            if changed := _with_settings_of(open_draft(disk.given, disk.home, path), draft):
                _write(disk, path, changed)
    return where


def _with_settings_of(draft: Draft, model: Draft) -> Draft | None:
    """Return a scenario with what was confirmed for the `model`, or None if that has no bearing on it."""
    if not _is_foreign(draft) or not any(model.layout.file_layouts):
        return None
    own, theirs = draft.layout, model.layout
    shared = {key: layout.updated(getattr(own, key), getattr(theirs, key)) for key in layout.FILE_KEYS}
    known = replace(own, figures=theirs.figures, **shared)
    if _same_file(draft, model, draft.scenario.icon_file(1), model.scenario.icon_file(1)):
        known = replace(known, unit_icons=theirs.unit_icons)
    if found := guess(draft.with_layout(known)):
        if found.fault:
            return None
        known = found.readings[0]
    decided = decided_kinds(draft) if draft.toml else {}
    if _same_file(draft, model, draft.background, model.background):
        decided |= decided_kinds(model)
    changed = draft.with_layout(with_grounds(draft, known, decided))
    changed.load()
    return changed if changed != draft else None


def _same_file(draft: Draft, model: Draft, name: str, models_name: str) -> bool:
    return bool(name and models_name) and draft.read(name) == model.read(models_name)


# `retro match` opens the same scenario for each game.
@lru_cache(maxsize=8)
def _guess(script: str, files: tuple[tuple[str, bytes], ...]) -> Guess | None:
    draft = Draft(script, dict(files))
    try:
        draft.load()
    except LayoutMismatch as mismatch:
        foreign = readings.foreign_files(draft.scenario, draft, draft.layout)
        if not any(foreign):
            if mismatch.place or not any(draft.layout.file_layouts):
                raise
            return Guess((draft.layout, *alternatives(draft)), mismatch)
    else:
        return None
    known = draft.layout
    has_kinds = (known.rough, known.impassable) != (Layout().rough, Layout().impassable)
    is_own_ground = draft.background not in foreign.icons and not known.icon_files
    decided = decided_kinds(draft) if has_kinds or is_own_ground else {}
    best, *others = readings.rank(draft.scenario, draft, known, foreign)
    best = with_grounds(draft, best, decided)
    fault = _miscounted(draft, foreign) or readings.doubt(draft.scenario, draft, best)
    try:
        draft.with_layout(best).load()
    except LayoutMismatch as mismatch:
        if mismatch.place:
            raise
        fault = fault or mismatch
    return Guess((best, *others), fault)


def _miscounted(draft: Draft, foreign: readings.Foreign) -> BadFile | None:
    """Name a file that has lost or gained a few numbers since its layout was kept, if there is one."""
    counts = {name: len(stream.parse(draft.read(name), name).numbers) for name in draft.parts}
    for names, layouts in zip(foreign, draft.layout.file_layouts, strict=True):
        unused = [each.numbers for each in layouts if each.numbers not in counts.values()]
        for name in names:
            near = [count for count in unused if abs(count - counts[name]) <= _MAX_MISCOUNT]
            if near:
                return BadFile(name, "", f"{draft.toml_name} expects {near[0]:,} numbers, found {counts[name]:,}")
    return None


def _is_foreign(draft: Draft) -> bool:
    """Tell whether a scenario has files that are not in our own format."""
    try:
        draft.without_settings().load()
    except LayoutMismatch:
        return any(readings.foreign_files(draft.scenario, draft, Layout()))
    return False


def _write(disk: Disk, file: str, draft: Draft) -> str:
    """Write a draft's settings beside the scenario or in the user's folder, and return a sentence saying where."""
    name = _home_name(draft) if _is_foreign(draft) else _name_by_checksum(draft.script, draft.read(draft.script))
    is_at_home = _read_settings(disk.home, name) or kept_for_script(disk.given, disk.home, file)
    if not is_at_home and not is_bundled(disk, file):
        with suppress(BadFile):
            disk.given.write(layout.file_of(file), draft.toml)
            return f"It is kept as {layout.file_of(file)}, beside the scenario."
    disk.home.write(name, draft.toml)
    return f"It is kept as {name} in your own folder."


def _home_name(draft: Draft) -> str:
    """Name the settings of a foreign scenario. Two packages may have the same script, so all its files count."""
    files = draft.without_settings().files
    return _name_by_checksum(draft.script, b"".join(files[key] for key in sorted(files)))


def _name_by_checksum(script: str, data: bytes) -> str:
    stem = layout.file_of(script).upper().removesuffix(".TOML")
    return f"LAYOUTS/{stem}-{zlib.crc32(data):08X}.TOML"


def _read_settings(home: Files, name: str) -> bytes:
    try:
        data = home.read(name)
    except MissingFile:
        return b""
    layout.parse(data, name)
    return data

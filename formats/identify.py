"""Finds a file's format: by its content first, and its name second. A suffix alone proves nothing."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from formats import amsdos, blobbos, boardwarfare, container, mail, strego, text, wargame, wav
from formats import chr as chr_font
from formats.disks import cd, fat12, mount, unsupported
from formats.errors import BadFile, without_notices
from formats.guess import ranking
from formats.guess.text import is_numbers
from formats.names import name_key
from formats.pictures import bgi, bmp, degas, neo, pcx, png
from formats.signs import SIGNS
from formats.stratsys import layout, scenario, single
from formats.stratsys.guess import origin

_MAX_TEXT_BYTES = 2**20


class Format(NamedTuple):
    """A file format: its name for `--as` and `--json`, its title for a reader, and how it is recognised and read."""

    name: str
    title: str
    suffixes: tuple[str, ...] = ()
    """Those that, with a sign of the format in the content, are enough to call a file a damaged one of it."""
    recognise: Callable[[bytes], bool] = lambda data: False
    parse: Callable[[bytes, str], object] = lambda data, name: None
    game: str = ""
    """The game that uses such files."""


class Identified(NamedTuple):
    """A file's format, with its content."""

    format: Format
    content: object = None
    """What the format's reader gave; None if it has no reader."""
    read_by: Format | None = None
    """The format whose reader gave the content, where the file goes by the name of another."""


def _text_starts(pattern: str) -> Callable[[bytes], bool]:
    """Make a test for text whose first lines, blank ones left out, match a pattern."""

    def recognise(data: bytes) -> bool:
        try:
            lines = text.lines(data, "") if len(data) <= _MAX_TEXT_BYTES else []
        except BadFile:
            return False
        return bool(re.match(pattern, "".join(f"{line.text[:400]}\n" for line in lines[:1700])))

    return recognise


def _is_own_grid(data: bytes) -> bool:
    """Recognise a StratSys map or icon file in our own format, whole or with a slip."""
    return _is_run_of_numbers(data) and not origin.is_foreign_grid(data, "", among_foreign=False)


def _container(kind: bytes) -> Callable[[bytes], bool]:
    """Make a test for one kind of `formats.container` file."""
    return lambda data: container.kind_of(data[:16]) == kind


_ST_DISK = Format("st", "Atari ST floppy disk (FAT12)", parse=fat12.parse)
_PC1 = Format("pc1", "DEGAS picture, packed", parse=degas.parse)
_MAP = Format("map", "StratSys map", parse=single.parse_map, game="stratsys")
_is_run_of_numbers = _text_starts(r"(?:[0-9]+(?:[ \t]+|(?:[ \t]*[\[;#].*)?\n)){100}")
_CONTAINERS = (
    Format("save", "saved game", (), _container(container.SAVE), lambda data, name: data, "retro"),
    Format("recording", "recording", (".rec",), _container(container.RECORDING), lambda data, name: data, "retro"),
    Format("mail", "turn of a game by mail", (), mail.recognise, mail.parse, "retro"),
)
_OTHERS = (
    Format("wgm", "WAR GAME map", (".wgm",), wargame.recognise, wargame.parse, "wargame"),
    Format("sgm", "Strego map", (".sgm",), strego.recognise, strego.parse, "strego"),
    Format("bwm", "Board Warfare map", (), boardwarfare.recognise, boardwarfare.parse, "boardwarfare"),
    Format("wav", "WAV sound", (".wav",), wav.recognise, wav.parse),
    Format("png", "PNG picture", (".png",), png.recognise, png.parse),
    Format("bmp", "BMP picture", (".bmp", ".dib", ".rle"), bmp.recognise, bmp.parse),
    Format("pcx", "PCX picture", (".pcx",), pcx.recognise, pcx.parse),
    Format("chr", "Borland stroked font", (".chr",), chr_font.recognise, chr_font.parse),
    *(Format(kind.name, kind.title, kind.suffixes, kind.recognise, kind.parse) for kind in mount.KINDS),
    Format("neo", "NEOchrome picture", (".neo",), neo.recognise, neo.parse),
    Format("pi1", "DEGAS picture", (".pi1", ".pc1"), degas.recognise, degas.parse),
    Format("amsdos", "Amstrad CPC file", (), amsdos.recognise, amsdos.parse),
    Format("blobbos", "Blobbos world", (), _text_starts(r"1\n\S+\s\S+\n(\w\w?\s+){21}"), blobbos.parse, "blobbos"),
    Format("dat", "StratSys icons", (), _is_own_grid, single.parse_icons, "stratsys"),
    Format(
        "unt",
        "StratSys unit figures",
        (".unt",),
        _text_starts(r"(?:(?:[0-9]+[ \t]+){4}[0-9]+\b.*\n){6}\Z"),
        single.parse_stats,
        "stratsys",
    ),
    Format(
        "scn", "StratSys scenario", (".scn",), _text_starts(r"(?is)(?=.*\.map\b).*?\n1\b"), scenario.parse, "stratsys"
    ),
    Format("bgi", "BGI image", parse=bgi.parse_all),
    Format("layout", "StratSys layout corrections", parse=layout.parse, game="stratsys"),
    _ST_DISK,
    _PC1,
    _MAP,
)
_FORMATS = (*_CONTAINERS, *_OTHERS)
BY_NAME = {format_.name: format_ for format_ in _FORMATS}
UNKNOWN = Format("unknown", "not a format that is known here")

_UNREAD = "; its layout is not known, so it cannot be opened"
_IMPORTED = _UNREAD + " as it is, but retro edit imports a guess at it"
_OUR_SUFFIXES = (".SGM", ".WGM", ".SAV", ".REC")
"""No original has these. `.BWM` is the original Board Warfare's too."""

IMPORT_ADVICE = "To adjust one and make a map of it: retro edit strego FILE (or boardwarfare, or wargame)."
"""What follows a list of guessed layouts. It names the games whose map formats can be made from one."""
_CUE = Format("cue", "cue sheet of a CD image; it opens when both are files in one folder")
_ORIGINALS = {
    "war_game.gam": Format("wargame-save", "by its name, a saved game of the original WAR GAME" + _UNREAD),
    "war_game.map": Format("wargame-map", "by its name, a map of the original WAR GAME" + _IMPORTED),
    "war_game.prg": Format(
        "wargame-program", "by its name, the program of the original WAR GAME; it cannot be opened without an ST"
    ),
    "feld.bin": Format("feld.bin", "by its name, the map and pictures of the original Strego" + _IMPORTED),
}
_SIGNS = SIGNS | {kind.name: kind.resembles for kind in mount.KINDS}
# Prose can pass for one of these, so a file needs the format's sign as well.
_EASILY_MISTAKEN = (BY_NAME["scn"],)


def identify(data: bytes, name: str, extra: Sequence[Format] = ()) -> Identified:
    """Find a file's format and read it. Raise `BadFile` for a file that is plainly of a format, and broken.

    `extra` are the formats of other people's games. They are tried early, since one may be a special case of a general
    format, such as a ZIP or a run of numbers.
    """
    short = PurePosixPath(name.replace("\\", "/")).name.lower()
    if named := identify_unsupported(data):
        return named
    failure = None
    for format_ in (*_CONTAINERS, *extra, *_OTHERS):
        if format_.recognise(data) and (format_ not in _EASILY_MISTAKEN or _SIGNS[format_.name](data)):
            try:
                found = read_as(_refined(format_, data, short), data, name)
            except BadFile as error:
                # A weak sign, such as a run of numbers, may mislead; another format may yet fit.
                failure = failure or error
            else:
                return Identified(_ORIGINALS[short], found.content, found.format) if short == "feld.bin" else found
    if len(data) <= _MAX_TEXT_BYTES and (kind := single.foreign_kind(data, short)):
        return read_as(BY_NAME[kind], data, name)
    if failure:
        raise failure
    for format_ in _FORMATS:
        if short.endswith(format_.suffixes) and format_.name in _SIGNS and _SIGNS[format_.name](data):
            return read_as(_refined(format_, data, short), data, name)
    if short == "game.dat" and _text_starts(r"[01]\n")(data):
        return read_as(BY_NAME["blobbos"], data, name)
    return Identified(_CUE if cd.is_cue(data) else _ORIGINALS.get(short, UNKNOWN))


def identify_unsupported(head: bytes) -> Identified | None:
    """Name an archive or image that is not read here, from its first `unsupported.HEAD_BYTES` bytes."""
    format_ = unsupported.recognise(head)
    return Identified(Format(format_.name, format_.title)) if format_ else None


def is_strangers(data: bytes, name: str, game: str) -> bool:
    """Tell whether a file shows no sign of being a game's, whole or damaged. False for an unknown game."""
    own = [format_ for format_ in _FORMATS if format_.game == game]
    if not own:
        return False
    try:
        with without_notices():
            return identify(data, name).format.game != game
    except BadFile:
        return not any(_SIGNS.get(format_.name, format_.recognise)(data) for format_ in own)


def needs_guessing(data: bytes, name: str) -> bool:
    """Tell whether a file is of no format that has a reader here, and may hold a grid."""
    if ranking.is_blank(data) or name.upper().endswith(_OUR_SUFFIXES) or container.kind_of(data[:16]):
        return False
    # A Strego map of ours that has lost its AMSDOS header or its signature still has the other.
    if data.startswith(strego.MAGIC) or data[1:12] == b"MAP     SGM":
        return False
    # StratSys's maps are numbers too, and can be imported as any others.
    if is_numbers(data):
        return True
    try:
        content = identify(data, name).content
    except BadFile:
        return False
    return content is None or isinstance(content, amsdos.File)


def known_by_neighbours(names: Iterable[str]) -> dict[str, Format]:
    """Return, by name, the formats of those of a drive's files that only the file beside them tells.

    NAME.TOML beside NAME.SCN holds the corrections to a StratSys scenario's layout.
    """
    listed = list(names)
    layouts = {name_key(name).removesuffix(".SCN") + ".TOML" for name in listed if name.upper().endswith(".SCN")}
    return {name: BY_NAME["layout"] for name in listed if name_key(name) in layouts}


def read_as(format_: Format, data: bytes, name: str) -> Identified:
    """Read a file as a format, without asking whether it is one. Raise `BadFile` if it cannot be."""
    return Identified(format_, format_.parse(data, name))


def _refined(format_: Format, data: bytes, short: str) -> Format:
    """Return which format a file has, where two share a reader. `short` is its name in small letters."""
    if format_ is BY_NAME["img"]:
        atari = fat12.is_atari(data)
        return _ST_DISK if atari or (atari is None and short.endswith(".st")) else format_
    if format_ is BY_NAME["pi1"] and degas.is_packed(data):
        return _PC1
    return _MAP if format_ is BY_NAME["dat"] and short.endswith(".map") else format_

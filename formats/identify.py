"""What a file is: by its content first, and its name second. A suffix alone proves nothing."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import NamedTuple

from formats import amsdos, blobbos, boardwarfare, container, mail, strego, text, wargame, wav
from formats.disks import cd, fat12, mount, unsupported
from formats.errors import BadFile
from formats.pictures import bgi, bmp, degas, neo, pcx, png
from formats.signs import SIGNS
from formats.stratsys import layout, scenario, single
from formats.stratsys.guess import origin

_MAX_TEXT_BYTES = 2**20


class Format(NamedTuple):
    name: str
    title: str
    suffixes: tuple[str, ...] = ()
    """Those that, with a sign of the format in the content, are enough to call a file a damaged one of it."""
    recognise: Callable[[bytes], bool] = lambda data: False
    parse: Callable[[bytes, str], object] = lambda data, name: None
    game: str = ""
    """The game that uses such files."""


class Identified(NamedTuple):
    format: Format
    content: object = None
    """What the format's reader gave; None if it has no reader."""


def _starts(pattern: str) -> Callable[[bytes], bool]:
    """Recognises text whose first lines, blank ones left out, match a pattern."""

    def recognise(data: bytes) -> bool:
        try:
            lines = text.lines(data, "") if len(data) <= _MAX_TEXT_BYTES else []
        except BadFile:
            return False
        return bool(re.match(pattern, "".join(f"{line.text[:400]}\n" for line in lines[:1700])))

    return recognise


def _own_grid(data: bytes) -> bool:
    """Recognise a StratSys map or icon file in our own format, whole or with a slip."""
    return _NUMBERS(data) and not origin.is_foreign_grid(data, "", among_foreign=False)


def _ours(kind: bytes) -> Callable[[bytes], bool]:
    return lambda data: container.kind_of(data[:16]) == kind


_ST_DISK = Format("st", "Atari ST floppy disk (FAT12)", parse=fat12.parse)
_PC1 = Format("pc1", "DEGAS picture, packed", parse=degas.parse)
_MAP = Format("map", "StratSys map", parse=single.parse_map, game="stratsys")
_NUMBERS = _starts(r"(?:[0-9]+(?:[ \t]+|(?:[ \t]*[\[;#].*)?\n)){100}")
_FORMATS = (
    Format("save", "saved game", (), _ours(container.SAVE), lambda data, name: data, "retro"),
    Format("recording", "recording", (".rec",), _ours(container.RECORDING), lambda data, name: data, "retro"),
    Format("mail", "turn of a game by mail", (), mail.recognise, mail.parse, "retro"),
    Format("wgm", "WAR GAME map", (".wgm",), wargame.recognise, wargame.parse, "wargame"),
    Format("sgm", "Strego map", (".sgm",), strego.recognise, strego.parse, "strego"),
    Format("bwm", "Board Warfare map", (), boardwarfare.recognise, boardwarfare.parse, "boardwarfare"),
    Format("wav", "WAV sound", (".wav",), wav.recognise, wav.parse),
    Format("png", "PNG picture", (".png",), png.recognise, png.parse),
    Format("bmp", "BMP picture", (".bmp", ".dib", ".rle"), bmp.recognise, bmp.parse),
    Format("pcx", "PCX picture", (".pcx",), pcx.recognise, pcx.parse),
    *(Format(kind.name, kind.title, kind.suffixes, kind.recognise, kind.parse) for kind in mount.KINDS),
    Format("neo", "NEOchrome picture", (".neo",), neo.recognise, neo.parse),
    Format("pi1", "DEGAS picture", (".pi1", ".pc1"), degas.recognise, degas.parse),
    Format("amsdos", "Amstrad CPC file", (), amsdos.recognise, amsdos.parse),
    Format("blobbos", "Blobbos world", (), _starts(r"1\n\S+\s\S+\n(\w\w?\s+){21}"), blobbos.parse, "blobbos"),
    Format("dat", "StratSys icons", (), _own_grid, single.parse_icons, "stratsys"),
    Format(
        "unt",
        "StratSys unit figures",
        (".unt",),
        _starts(r"(?:(?:[0-9]+[ \t]+){4}[0-9]+\b.*\n){6}\Z"),
        single.parse_stats,
        "stratsys",
    ),
    Format("scn", "StratSys scenario", (".scn",), _starts(r"(?is)(?=.*\.map\b).*?\n1\b"), scenario.parse, "stratsys"),
    Format("bgi", "BGI image", parse=bgi.parse_all),
    Format("layout", "StratSys layout corrections", parse=layout.parse, game="stratsys"),
    _ST_DISK,
    _PC1,
    _MAP,
)
BY_NAME = {format_.name: format_ for format_ in _FORMATS}
UNKNOWN = Format("unknown", "not a format that is known here")

_UNREAD = "; its layout is not known, so it cannot be opened"
_IMPORTED = _UNREAD + " as it is, but retro edit imports a guess at it"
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
_EASILY_MISTAKEN = ("scn",)


def identify(data: bytes, name: str) -> Identified:
    """Find a file's format and read it. Raise `BadFile` for a file that is plainly of a format, and broken."""
    short = PurePosixPath(name.replace("\\", "/")).name.lower()
    if named := identify_unsupported(data):
        return named
    failure = None
    for format_ in _FORMATS:
        if format_.recognise(data) and (format_.name not in _EASILY_MISTAKEN or _SIGNS[format_.name](data)):
            try:
                found = read_as(_refined(format_, data, short), data, name)
            except BadFile as error:
                # A weak sign, such as a run of numbers, may mislead; another format may yet fit.
                failure = failure or error
            else:
                return Identified(_ORIGINALS[short], found.content) if short == "feld.bin" else found
    if len(data) <= _MAX_TEXT_BYTES and (kind := single.foreign_kind(data, short)):
        return read_as(BY_NAME[kind], data, name)
    if failure:
        raise failure
    for format_ in _FORMATS:
        if short.endswith(format_.suffixes) and format_.name in _SIGNS and _SIGNS[format_.name](data):
            return read_as(_refined(format_, data, short), data, name)
    if short == "game.dat" and _starts(r"[01]\n")(data):
        return read_as(BY_NAME["blobbos"], data, name)
    return Identified(_CUE if cd.is_cue(data) else _ORIGINALS.get(short, UNKNOWN))


def identify_unsupported(head: bytes) -> Identified | None:
    """Name an archive or image that is not read here, from its first `unsupported.HEAD_BYTES` bytes."""
    format_ = unsupported.recognise(head)
    return Identified(Format(format_.name, format_.title)) if format_ else None


def is_strangers(data: bytes, name: str, game: str) -> bool:
    """Tell whether a file shows no sign of being a game's, whole or damaged. False for an unknown game."""
    if not any(format_.game == game for format_ in _FORMATS):
        return False
    try:
        return identify(data, name).format.game != game
    except BadFile:
        own = [format_ for format_ in _FORMATS if format_.game == game]
        return not any(_SIGNS.get(format_.name, format_.recognise)(data) for format_ in own)


def read_as(format_: Format, data: bytes, name: str) -> Identified:
    return Identified(format_, format_.parse(data, name))


def _refined(format_: Format, data: bytes, short: str) -> Format:
    """Where two formats share a reader, which of them it is."""
    if format_.name == "img":
        atari = fat12.is_atari(data)
        return _ST_DISK if atari or (atari is None and short.endswith(".st")) else format_
    if format_.name == "pi1" and degas.is_packed(data):
        return _PC1
    return _MAP if format_.name == "dat" and short.endswith(".map") else format_

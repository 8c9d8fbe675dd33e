"""Describes a file's content. A game's own files are described by its port, through `Port.formats`."""

import hashlib
import warnings
from typing import Any, NamedTuple

from formats import amsdos, wav
from formats.chr import StrokedFont
from formats.errors import Notice
from formats.identify import BY_NAME, Format, Identified
from formats.picture import Picture
from formats.pictures import cpc
from retro.inspection.fonts import of_font
from retro.rules import saves
from retro.rules.options import BadUsage
from retro.runtime import catalogue
from retro.sdk.inspection import Description, FileFormat, of_picture


class PortFormat(NamedTuple):
    """A format that a port lists, with the port's name."""

    game: str
    file_format: FileFormat


def port_formats() -> list[PortFormat]:
    """Return the formats of all installed games."""
    found = []
    for game in catalogue.names():
        try:
            found += [PortFormat(game, file_format) for file_format in catalogue.port(game).formats()]
        except BadUsage as error:
            warnings.warn(str(error), Notice, stacklevel=1)
        except (Exception, SystemExit) as error:
            # Somebody else's package may be broken in any way, and must not take the others with it.
            warnings.warn(f"The formats of the game {game} cannot be loaded: {error!r}", Notice, stacklevel=1)
    return found


def added_formats() -> list[Format]:
    """Return the formats that installed games add to those that `formats.identify` knows."""
    return [listed.file_format.format for listed in port_formats() if listed.file_format.format not in BY_NAME.values()]


def port_format_of(found: Identified) -> PortFormat | None:
    """Return the game's format that a file was read as, or None if no installed game lists it."""
    format_ = found.read_by or found.format
    return next((listed for listed in port_formats() if listed.file_format.format == format_), None)


def describe(found: Identified, name: str) -> Description:
    """Describe the content of a file. The description is empty if nothing is known of it."""
    if listed := port_format_of(found):
        return listed.file_format.describe(found.content)
    match found.format.name, found.content:
        case _, Picture() as picture:
            return of_picture(picture)
        case _, wav.Sound() as sound:
            return _sound(sound)
        case _, StrokedFont() as font:
            return of_font(font)
        case _, amsdos.File() as file:
            return _amsdos(file, name)
        case "bgi", [Picture() as first, *others]:
            count = len(others) + 1
            lines = [f"The first of {count} in a row:"] if others else []
            return Description({"images": count}, lines) | of_picture(first)
        case "save", bytes(data):
            return _save(saves.unpack(data, name), name)
    return Description()


def _sound(sound: wav.Sound) -> Description:
    facts = {"rate": sound.rate, "channels": sound.channels, "bits": sound.bits, "frames": sound.frames}
    channels = {1: "mono", 2: "stereo"}.get(sound.channels, f"{sound.channels} channels")
    line = f"{sound.frames / sound.rate:.2f} s at {sound.rate:,} Hz, {sound.bits} bits, {channels}"
    return Description(facts | {"samples_sha256": hashlib.sha256(sound.data).hexdigest()}, [line])


def _amsdos(file: amsdos.File, name: str) -> Description:
    facts = {
        "name": file.name,
        "type": int(file.kind),
        "load": file.load,
        "entry": file.entry,
        "length": len(file.data),
    }
    kind = {0: "BASIC", 1: "protected BASIC", 2: "binary"}.get(file.kind, f"type {file.kind}")
    line = (
        f"AMSDOS header: {file.name}, {kind}, {len(file.data):,} bytes, load &{file.load:04X}, entry &{file.entry:04X}"
    )
    if not cpc.is_screen(file):
        return Description(facts, [line])
    guess = "A screen. The file names neither its mode nor its colours; this is mode 0, and --as screen1 gives mode 1."
    return Description(facts, [line, guess]) | of_picture(cpc.screen(file.data, 0, name))


def _save(save: saves.Save, name: str) -> Description:
    facts: dict[str, Any] = {"game": save.game, "state_version": save.state_version, "players": save.players}
    if save.game not in catalogue.names():
        return Description(facts, [f"Of {save.game}, which is not installed."])
    game = catalogue.port(save.game).rules.restore(save, name)
    facts |= {"round": game.round, "to_move": game.to_move, "winners": game.result.winners if game.result else None}
    standing = game.result or f"seat {game.to_move} to move"
    players = f"; played by {', '.join(save.players)}" if save.players else ""
    return Description(facts, [f"{save.game}, round {game.round}: {standing}{players}"])

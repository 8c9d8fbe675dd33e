"""What there is to say about a file's content, as facts for `--json` and as lines for a reader."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import msgspec
import numpy as np

from formats import amsdos, blobbos, boardwarfare, strego, wargame, wav
from formats.identify import Identified
from formats.mail import Letter
from formats.picture import PC_COLOURS, Picture
from formats.pictures import cpc
from formats.stratsys import grid
from formats.stratsys.figures import UnitType
from formats.stratsys.icons import Icons
from formats.stratsys.layout import FileLayout, Layout
from formats.stratsys.scenario import Scenario
from formats.stratsys.single import FigureFile, IconFile, MapFile
from retro.rules import saves
from retro.runtime import catalogue


@dataclass
class Description:
    facts: dict[str, Any] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    picture: Picture | None = None

    def __or__(self, other: "Description") -> "Description":
        return Description(self.facts | other.facts, self.lines + other.lines, self.picture or other.picture)


def describe(found: Identified, name: str) -> Description:
    match found.format.name, found.content:
        case _, Picture() as picture:
            return of_picture(picture)
        case _, wav.Sound() as sound:
            return _sound(sound)
        case _, amsdos.File() as file:
            return _amsdos(file, name)
        case _, blobbos.World() as world:
            return _world(world)
        case _, Scenario() as scenario:
            return _scenario(scenario)
        case _, wargame.Map() as map_:
            return _zones(map_)
        case _, strego.Map(terrain, palace, castle):
            tiles = np.frombuffer(terrain, np.uint8).reshape(strego.HEIGHT, strego.WIDTH)
            places = Description({"palace": palace, "castle": castle}, [f"Palace at {palace}, castle at {castle}"])
            return places | of_picture(Picture(tiles, PC_COLOURS[[1, 9, 10, 2, 7, 14]]))
        case _, boardwarfare.Map(terrain=terrain, title=title, labels=labels):
            hexes = np.frombuffer(terrain, np.uint8).reshape(boardwarfare.ROWS, boardwarfare.COLUMNS)
            named = Description({"title": title, "labels": labels}, [f'"{title}", with {len(labels)} labels'])
            return named | of_picture(Picture(hexes, PC_COLOURS[[10, 14, 3, 1, 2, 2, 2, 6, 8, 7, 15, 14, 4]]))
        case _, Layout() as layout:
            return Description(lines=[f"{key} = {getattr(layout, key)}" for key in layout.__struct_fields__])
        case "bgi", [Picture() as first, *others]:
            count = len(others) + 1
            return Description({"images": count}, [f"The first of {count} in a row:"] * bool(others)) | of_picture(
                first
            )
        case _, MapFile(squares, layout):
            rows = [list(squares[at : at + grid.SIDE]) for at in range(0, len(squares), grid.SIDE)]
            return _layout(layout) | Description({"squares": rows}) | _grid(squares)
        case _, IconFile(icons, types, layout):
            old = Description(lines=["In the format before 2.0 (code 3)."]) if types else Description()
            return old | _layout(layout) | _icons(icons) | (_types(types) if types else Description())
        case _, FigureFile(types, layout):
            return _layout(layout) | _types(types)
        case _, Letter(envelope):
            facts = {name: getattr(envelope, name) for name in ("game", "match", "step", "writer", "reader")}
            line = f"{envelope.game}, game {envelope.match}: saved by seat {envelope.writer} for seat {envelope.reader}"
            return Description(facts, [line])
        case "save", bytes(data):
            return _save(saves.unpack(data, name), name)
    return Description()


def of_picture(picture: Picture) -> Description:
    digest = hashlib.sha256(picture.pixels.tobytes()).hexdigest()
    used = np.count_nonzero(np.bincount(picture.pixels.ravel()))
    facts = {"width": picture.width, "height": picture.height, "colours": len(picture.palette), "pixels_sha256": digest}
    return Description(
        facts, [f"{picture.width} x {picture.height}, using {used} of {len(picture.palette)} colours"], picture
    )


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


def _world(world: blobbos.World) -> Description:
    each = [(blobbo, blobbos.Traits.of(blobbo.genome)) for blobbo in world.blobbos]
    facts = [
        {"x": blobbo.x, "y": blobbo.y, "genome": blobbo.genome.hex()} | traits._asdict() for blobbo, traits in each
    ]
    lines = [f"Blobbos: {len(each)}"]
    for blobbo, traits in each:
        words = ", ".join("-".join(map(str, word)) for word in traits.words)
        padded = "" if traits.padded_pitch is None else f" ({traits.padded_pitch} if the genome is padded)"
        looks = f"body #{bytes(traits.body).hex()}, pattern {traits.pattern} in #{bytes(traits.pattern_colour).hex()}"
        lines.append(f"at {blobbo.x:g},{blobbo.y}: {looks}; words {words}; pitch {traits.pitch}{padded}")
    return Description({"blobbos": facts}, lines)


def _scenario(scenario: Scenario) -> Description:
    named = list(dict.fromkeys(step.file for step in scenario.steps if step.file))
    teams = Counter(unit.team for step in scenario.steps for unit in step.units)
    codes = sorted({int(step.code) for step in scenario.steps})
    facts = {"name": scenario.name, "needs": named, "units": [teams[1], teams[2]], "codes": codes}
    lines = [f'"{scenario.name}": {teams[1]} units against {teams[2]}', f"Needs: {', '.join(named) or 'no file'}"]
    return Description(facts, [*lines, f"Codes: {', '.join(map(str, codes)) or 'none'}"])


def _zones(map_: wargame.Map) -> Description:
    lanes = sum(len(zone.lanes) for zone in map_.zones) // 2
    palette = PC_COLOURS[np.arange(256) % 14 + 2]
    palette[[wargame.SEA, wargame.BORDER]] = PC_COLOURS[[1, 0]]
    pixels = np.frombuffer(map_.pixels, np.uint8).reshape(wargame.HEIGHT, wargame.WIDTH)
    facts = {"title": map_.title, "zones": [zone._asdict() for zone in map_.zones]}
    return Description(facts, [f'"{map_.title}": {len(map_.zones)} zones, {lanes} sea lanes']) | of_picture(
        Picture(pixels, palette)
    )


def _layout(layout: FileLayout | None) -> Description:
    if layout is None:
        return Description()
    settings = msgspec.structs.asdict(layout)
    shown = ", ".join(f"{key} = {value}" for key, value in msgspec.to_builtins(layout).items())
    return Description({"layout": settings}, [f"Not in our format, so its layout is a guess: {shown}"])


def _grid(squares: bytes) -> Description:
    palette = PC_COLOURS[np.arange(max(len(PC_COLOURS), max(squares) + 1)) % len(PC_COLOURS)]
    return of_picture(Picture(np.frombuffer(squares, np.uint8).reshape(grid.SIDE, grid.SIDE), palette))


def _icons(icons: Icons) -> Description:
    """Describe StratSys's icons. Their picture has four to a row."""
    width, height, pixels = icons
    facts = {"count": len(pixels), "width": width, "height": height, "pixels": [icon.hex() for icon in pixels]}
    padded = b"".join(pixels) + bytes(-len(pixels) % 4 * width * height)
    sheet = np.frombuffer(padded, np.uint8).reshape(-1, 4, height, width).swapaxes(1, 2).reshape(-1, 4 * width)
    line = f"{len(pixels)} icons of {width} x {height}"
    return Description({"icons": facts}, [line]) | of_picture(Picture(sheet, PC_COLOURS))


def _types(types: tuple[UnitType, ...]) -> Description:
    rows = [[str(cell) for cell in row] for row in (UnitType._fields, *types)]
    lines = [f"{row[0]:<20}" + "".join(f"{cell:>9}" for cell in row[1:]) for row in rows]
    return Description({"types": [kind._asdict() for kind in types]}, lines)


def _save(save: saves.Save, name: str) -> Description:
    facts: dict[str, Any] = {"game": save.game, "state_version": save.state_version, "players": save.players}
    if save.game not in catalogue.names():
        return Description(facts, [f"Of {save.game}, which is not installed."])
    game = catalogue.port(save.game).rules.restore(save, name)
    facts |= {"round": game.round, "to_move": game.to_move, "winners": game.result and game.result.winners}
    standing = game.result or f"seat {game.to_move} to move"
    players = f"; played by {', '.join(save.players)}" if save.players else ""
    return Description(facts, [f"{save.game}, round {game.round}: {standing}{players}"])

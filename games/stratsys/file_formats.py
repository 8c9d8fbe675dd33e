"""How `retro inspect` describes StratSys's scenarios, maps, icons, unit types and layout corrections."""

from collections import Counter

import msgspec
import numpy as np

from formats.identify import BY_NAME
from formats.picture import PC_COLOURS, Picture
from formats.stratsys import grid
from formats.stratsys.figures import UnitType
from formats.stratsys.icons import Icons
from formats.stratsys.layout import FileLayout, Layout
from formats.stratsys.scenario import Scenario
from formats.stratsys.single import IconFile, MapFile, StatsFile
from retro.sdk.inspection import Description, FileFormat, of_picture


def formats() -> list[FileFormat]:
    """Return the formats of the game's own files."""
    return [
        FileFormat(BY_NAME["scn"], _scenario),
        FileFormat(BY_NAME["layout"], _corrections),
        *(FileFormat(BY_NAME[name], _data_file) for name in ("map", "dat", "unt")),
    ]


def _scenario(scenario: Scenario) -> Description:
    named = list(dict.fromkeys(step.file for step in scenario.steps if step.file))
    teams = Counter(unit.team for step in scenario.steps for unit in step.units)
    codes = sorted({int(step.code) for step in scenario.steps})
    facts = {"name": scenario.name, "needs": named, "units": [teams[1], teams[2]], "codes": codes}
    lines = [f'"{scenario.name}": {teams[1]} units against {teams[2]}', f"Needs: {', '.join(named) or 'no file'}"]
    return Description(facts, [*lines, f"Codes: {', '.join(map(str, codes)) or 'none'}"])


def _corrections(layout: Layout) -> Description:
    return Description(lines=[f"{key} = {getattr(layout, key)}" for key in layout.__struct_fields__])


def _data_file(file: MapFile | IconFile | StatsFile) -> Description:
    """Describe a file that a scenario names. The scenario may use it as another kind than it looks like by itself."""
    match file:
        case MapFile(squares, layout):
            return _guessed_layout(layout) | _squares(squares)
        case IconFile(icons, types, layout) if types:
            old = Description(lines=["In the format before 2.0 (code 3)."])
            return old | _guessed_layout(layout) | _icons(icons) | _types(types)
        case IconFile(icons, _, layout):
            return _guessed_layout(layout) | _icons(icons)
        case StatsFile(types, layout):
            return _guessed_layout(layout) | _types(types)


def _guessed_layout(layout: FileLayout | None) -> Description:
    if layout is None:
        return Description()
    settings = msgspec.structs.asdict(layout)
    shown = ", ".join(f"{key} = {value}" for key, value in msgspec.to_builtins(layout).items())
    return Description({"layout": settings}, [f"Not in our format, so its layout is a guess: {shown}"])


def _squares(squares: bytes) -> Description:
    rows = [list(squares[at : at + grid.SIDE]) for at in range(0, len(squares), grid.SIDE)]
    palette = PC_COLOURS[np.arange(max(len(PC_COLOURS), max(squares) + 1)) % len(PC_COLOURS)]
    pixels = np.frombuffer(squares, np.uint8).reshape(grid.SIDE, grid.SIDE)
    return Description({"squares": rows}) | of_picture(Picture(pixels, palette))


def _icons(icons: Icons) -> Description:
    """Describe icons. Their picture has four to a row."""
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

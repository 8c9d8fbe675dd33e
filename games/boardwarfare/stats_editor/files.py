"""The user's own figures in the home folder (BW-160)."""

from contextlib import suppress
from itertools import count

from formats.errors import MissingFile
from formats.files import Files
from games.boardwarfare.rules.figures import TERRAINS, UNITS, WEATHER


def own_files(home: Files) -> dict[str, bytes]:
    """Those that he has, by their names in capitals."""
    found = {layout.file: held(home, layout.file) for layout in (UNITS, TERRAINS, WEATHER)}
    return {name: data for name, data in found.items() if data is not None}


def held(home: Files, name: str) -> bytes | None:
    with suppress(MissingFile):
        return home.read(name)
    return None


def spare_name(home: Files, name: str) -> str:
    """For a copy of a file that is to be replaced. No earlier copy is written over."""
    names = (f"{name.partition('.')[0]}.{f'{n:03}' if n else 'OLD'}" for n in count())
    return next(name for name in names if held(home, name) is None)

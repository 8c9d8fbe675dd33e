"""The user's own figures in the home folder (BW-160)."""

from contextlib import suppress

from formats.errors import MissingFile
from formats.files import Files


def own_files(home: Files) -> dict[str, bytes]:
    found = {}
    for name in ("UNITPARM.DAT", "TERNPARM.DAT", "WEATHER.DAT"):
        with suppress(MissingFile):
            found[name] = home.read(name)
    return found

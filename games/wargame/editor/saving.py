"""The pop-ups for saving a map by name."""

import re
import string

from formats.errors import BadFile
from retro.toolkit.popups import Popups
from retro.toolkit.session import Session

_MOST_LETTERS = 12
_LETTERS = string.ascii_uppercase + string.digits + "-_"


async def save_map(session: Session, popups: Popups, data: bytes, offer: str) -> str | None:
    """The name that it was saved under, if it was."""
    disk, suffix = session.pc.disk, session.port.suffix
    # `retro play` would find the bundled map, and never the user's.
    bundled = [name.upper().removesuffix(suffix) for name in disk.bundled.listing() if name.upper().endswith(suffix)]
    offer = "".join(letter for letter in offer if letter in _LETTERS)[:_MOST_LETTERS] or "MAP"
    offer = "MY" * (offer in bundled) + offer
    try:
        while name := await popups.ask_text("Save", "Name for this map:", offer, _MOST_LETTERS, _LETTERS):
            offer, file = name, name + suffix
            if name in bundled or re.fullmatch(r"CON|PRN|AUX|NUL|(COM|LPT)\d", name):
                owner = "a map that comes with the game" if name in bundled else "a device of DOS and Windows"
                await popups.tell("Not saved", f"{name} is the name of {owner}. Choose another.")
            elif file not in map(str.upper, disk.home.listing()) or await popups.confirm(
                "Save", f"{file} exists. Replace it?"
            ):
                disk.home.write(file, data)
                return name
    except BadFile as error:
        await popups.tell("Not saved", f"{error}.\n\nNothing was lost. You can try again.")
    return None

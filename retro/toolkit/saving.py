"""The pop-ups for saving and loading by name."""

import re
import string

from formats.errors import BadFile
from retro.toolkit.popups import Popups
from retro.toolkit.session import Session

_NAME_LENGTH = 12
_NAME_CHARACTERS = string.ascii_uppercase + string.digits + "-_"
_DEVICES = re.compile(r"CON|PRN|AUX|NUL|(COM|LPT)\d")


async def save_game(session: Session, popups: Popups, offer: str) -> str | None:
    """The name that the game was saved under, if it was."""
    offer = "".join(c for c in offer.upper() if c in _NAME_CHARACTERS)[:_NAME_LENGTH] or "GAME"
    name = await popups.ask_text("Save", "Name for this game:", offer, _NAME_LENGTH, _NAME_CHARACTERS)
    if name is None:
        return None
    try:
        if _DEVICES.fullmatch(name):
            raise BadFile(name, "", "DOS and Windows keep this name for a device")
        if name in map(str.upper, session.saves()) and not await popups.confirm("Save", f"{name} exists. Replace it?"):
            return None
        session.save(name)
    except BadFile as error:
        await popups.tell("Not saved", f"{error}.\nNothing was lost, and you can play on.")
        return None
    return name


async def load_game(session: Session, popups: Popups, warning: str = "") -> None:
    """Raises `Loaded`, or returns if nothing was. A `warning` is asked before the load counts."""
    try:
        names = session.saves()
        if not names:
            await popups.tell("Load", "There are no saved games yet.")
        elif (place := await popups.pick("Load", names)) is not None:
            loaded = session.load(names[place])
            if not warning or await popups.confirm("Load", warning):
                raise loaded
    except BadFile as error:
        await popups.tell("Not loaded", f"{error}.")

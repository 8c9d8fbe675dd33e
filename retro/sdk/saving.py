"""The pop-ups for saving and loading by name."""

import re
import string
from collections.abc import Awaitable, Callable

from formats.errors import BadFile
from retro.sdk.session import SAVE_SUFFIX, Loaded, Session
from retro.ui.controls import Quit
from retro.ui.popups import Popups

UNSAVED = "What has not been saved will be lost. Are you sure?"
# Quitting loses nothing: the game goes on from its recording.
LEAVING = "Do you want to leave this game?"

_NAME_LENGTH = 12
_NAME_CHARACTERS = string.ascii_uppercase + string.digits + "-_"
_DEVICES = re.compile(r"CON|PRN|AUX|NUL|(COM|LPT)\d")


async def save_game(session: Session, popups: Popups, offer: str) -> str | None:
    """The name that the game was saved under, if it was."""
    return await save_by_name(session, popups, "game", SAVE_SUFFIX, offer, session.save)


async def save_map(session: Session, popups: Popups, data: bytes, offer: str) -> str | None:
    """For an editor. The name that the map was saved under, if it was."""
    home, suffix = session.pc.disk.home, session.port.suffix
    return await save_by_name(session, popups, "map", suffix, offer, lambda name: home.write(name + suffix, data))


# LEGACY
async def quit_editor(popups: Popups, is_saved: Callable[[], bool], save: Callable[[], Awaitable[None]]) -> None:
    """Raises `Quit`, unless there is unsaved work that the user wants to keep."""
    if not is_saved():
        choices = [("Save", "S"), ("Discard", "D"), ("Cancel", "C")]
        choice = await popups.choose("Quit", "Your work has not been saved.", choices)
        if choice == 1:
            raise Quit
        if choice == 0:
            await save()
    if is_saved():
        raise Quit


async def save_by_name(
    session: Session, popups: Popups, what: str, suffix: str, offer: str, write: Callable[[str], None]
) -> str | None:
    # `retro play` would find the bundled file of such a name, and never the user's.
    listing = map(str.upper, session.pc.disk.bundled.listing())
    bundled = [name.removesuffix(suffix) for name in listing if name.endswith(suffix)]
    offer = "".join(c for c in offer.upper() if c in _NAME_CHARACTERS)[:_NAME_LENGTH] or what.upper()
    if offer in bundled:
        offer = f"MY{offer}"
    try:
        while name := await popups.ask_text("Save", f"Name for this {what}:", offer, _NAME_LENGTH, _NAME_CHARACTERS):
            exists = name in map(str.upper, session.saves(suffix))
            if _DEVICES.fullmatch(name):
                await popups.tell("Not saved", f"DOS and Windows keep the name {name} for a device. Choose another.")
            elif name in bundled:
                await popups.tell("Not saved", f"{name} is a {what} that comes with the game. Choose another name.")
            elif not exists or await popups.confirm("Save", f"{name} exists. Replace it?"):
                write(name)
                return name
            offer = name
    except BadFile as error:
        await popups.tell("Not saved", f"{error}.\n\nNothing was lost. You can try again.")
    return None


async def load_game(session: Session, popups: Popups, warning: str = "", own_suffix: str = "") -> None:
    """Raises `Loaded`, or returns if nothing was. A `warning` is asked before the load counts.

    Saves with the game's `own_suffix` are listed first, and with it.
    """
    try:
        own = sorted(session.saves(own_suffix), key=_natural) if own_suffix else []
        names = [name + own_suffix for name in own] + sorted(session.saves(), key=_natural)
        if not names:
            await popups.tell("Load", "There are no saved games yet.")
        elif (place := await popups.pick("Load", names)) is not None:
            is_own = place < len(own)
            game = session.read_save(own[place], own_suffix) if is_own else session.read_save(names[place])
            if not warning or await popups.confirm("Load", warning):
                raise Loaded(game)
    except BadFile as error:
        await popups.tell("Not loaded", f"{error}.")


def _natural(name: str) -> str:
    """A key that puts GAME2 before GAME10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(_NAME_LENGTH), name.upper())

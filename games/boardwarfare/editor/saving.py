"""Saving the editor's map as USER.BWM, and copying that file (BW-150)."""

from itertools import count

from formats import boardwarfare
from formats.boardwarfare import Map
from formats.errors import BadFile, MissingFile
from games.boardwarfare.mapgen.playable import why_not
from games.boardwarfare.ui.context import Context
from retro.machine.disk import Drive
from retro.sdk.saving import save_map

USER, SUFFIX = "USER", ".BWM"
USER_FILE = USER + SUFFIX


async def save_user(context: Context, map_: Map, origin: Map | None) -> bool:
    """Write a map to USER.BWM, and return whether that was done.

    It asks first if the map is unplayable, or if another map would be lost other than `origin`, its earlier version.
    """
    popups, home = context.popups, context.session.pc.disk.home
    data = boardwarfare.build(map_)
    if fault := why_not(map_):
        text = f"{fault}\n\nThe map can be saved and played all the same."
        if await popups.choose("Save", text, [("Save", "S"), ("Go back", "B")], 44) == 1:
            return False
    try:
        if earlier := _map_at_risk(home, data, boardwarfare.build(origin) if origin else data):
            spare = _free_name(home)
            text = f"{USER_FILE} holds another map, which has no copy. Keep that one as {spare}?"
            choice = await popups.choose("Save", text, [("Keep it", "K"), ("Replace", "R"), ("Cancel", "C")], 40)
            if choice == 2:
                return False
            if choice == 0:
                home.write(spare, earlier)
        home.write(USER_FILE, data)
    except BadFile as error:
        await popups.tell("Not saved", f"{error}.\n\nNothing was lost. You can try again.")
        return False
    return True


async def copy_user(context: Context) -> str | None:
    """Copy USER.BWM under a name that the user types. Return the copy's file name, or None if none was made."""
    try:
        data = context.session.pc.disk.home.read(USER_FILE)
        title = boardwarfare.parse(data, USER_FILE).title
    except MissingFile:
        await context.popups.tell("Copy User", f"There is no {USER_FILE} yet. The map editor saves its map as that.")
    except BadFile as error:
        await context.popups.tell("Not copied", f"{error}.")
    else:
        name = await save_map(context.session, context.popups, data, title)
        return name + SUFFIX if name else None
    return None


def _free_name(home: Drive) -> str:
    """Return the first of USER1.BWM, USER2.BWM and so on that does not exist."""
    taken = [name.upper() for name in home.listing()]
    names = (f"{USER}{n}{SUFFIX}" for n in count(1))
    return next(name for name in names if name not in taken)


def _map_at_risk(home: Drive, *known: bytes) -> bytes:
    """Return what USER.BWM holds if that is none of the known maps and is in no other file, or else nothing."""
    try:
        earlier = home.read(USER_FILE)
    except MissingFile:
        return b""
    others = (name for name in home.listing() if name.upper().endswith(SUFFIX) and name.upper() != USER_FILE)
    return b"" if earlier in known or any(_holds(home, name, earlier) for name in others) else earlier


def _holds(home: Drive, name: str, data: bytes) -> bool:
    try:
        return home.read(name) == data
    except BadFile:
        return False

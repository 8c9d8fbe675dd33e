"""USER.BWM, and copies of it (BW-150)."""

from itertools import count

from formats import boardwarfare
from formats.boardwarfare import Map
from formats.errors import BadFile, MissingFile
from games.boardwarfare.rules.playable import why_not
from games.boardwarfare.ui.context import Context
from retro.machine.disk import Drive
from retro.sdk.saving import save_map

USER, SUFFIX = "USER", ".BWM"
USER_FILE = USER + SUFFIX


async def save_user(context: Context, map_: Map, origin: Map | None) -> bool:
    """True if it was saved. `origin` is the map that this one is a new version of."""
    popups, home, data = context.popups, context.session.pc.disk.home, boardwarfare.build(map_)
    if fault := why_not(map_):
        text = f"{fault}\n\nThe map can be saved and played all the same."
        if await popups.choose("Save", text, [("Save", "S"), ("Go back", "B")], 44):
            return False
    try:
        if earlier := _only_copy(home, data, boardwarfare.build(origin) if origin else data):
            taken = [name.upper() for name in home.listing()]
            spare = next(name for n in count(1) if (name := f"{USER}{n}{SUFFIX}") not in taken)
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
    """The name of the copy's file, if one was made."""
    try:
        data = context.session.pc.disk.home.read(USER_FILE)
        title = boardwarfare.parse(data, USER_FILE).title
    except MissingFile:
        await context.popups.tell("Copy User", f"There is no {USER_FILE} yet. The map editor saves its map as that.")
    except BadFile as error:
        await context.popups.tell("Not copied", f"{error}.")
    else:
        name = await save_map(context.session, context.popups, data, title)
        return name and name + SUFFIX
    return None


def _only_copy(home: Drive, *known: bytes) -> bytes:
    """What USER.BWM holds, if that is none of the known maps and is in no other file."""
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

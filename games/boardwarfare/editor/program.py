"""The map editor as a program of its own, for `retro edit`."""

from games.boardwarfare.art.theme import set_mode
from games.boardwarfare.editor import loading
from games.boardwarfare.editor.editor import edit_map
from games.boardwarfare.editor.saving import SUFFIX, USER, copy_user
from games.boardwarfare.options import RANDOM
from games.boardwarfare.ui.context import Context
from retro.sdk.session import Session
from retro.ui.importing.foreign import foreign_file, read_once
from retro.ui.importing.grid import GridImport
from retro.ui.importing.screen import import_grid


async def run(session: Session) -> None:
    """Open or import the map that the user named, edit it, and after a save say how to play it."""
    names, options = session.launch.editing or (), session.launch.options
    files = read_once(session.pc.disk.given, names)
    foreign = None if RANDOM.name in options else foreign_file(files, names)
    if foreign:
        map_ = await import_grid(session, GridImport(foreign, names[0], loading.IMPORT_TARGET), loading.map_from_grid)
    else:
        map_ = loading.open_map(files, names, options)
    set_mode(session)
    context = Context(session)
    if await edit_map(context, map_, "Quit m", imported=bool(foreign)):
        choices = [("OK", "Esc"), ("Copy User", "C")]
        choice = await context.popups.choose("Saved", _how_to_play(session, USER), choices, 52)
        if choice == 1 and (file := await copy_user(context)):
            await context.popups.tell("Copied", _how_to_play(session, file.removesuffix(SUFFIX)), 52)


def _how_to_play(session: Session, name: str) -> str:
    return f"The map is saved as {name}{SUFFIX}. Play it with:\n\nretro play {session.port.name} {name}"

"""The ways into the editor: from the main menu, and from `retro edit`."""

from formats.boardwarfare import Map
from games.boardwarfare.art.look import set_mode
from games.boardwarfare.editor import importing
from games.boardwarfare.editor.convert import open_map
from games.boardwarfare.editor.editor import Editor
from games.boardwarfare.editor.options import RANDOM
from games.boardwarfare.editor.saving import SUFFIX, USER, copy_user
from games.boardwarfare.ui.context import Context
from retro.sdk.session import Session
from retro.ui.importing.foreign import foreign_file, read_once
from retro.ui.importing.grid import GridImport
from retro.ui.importing.screen import import_grid

__all__ = ["copy_user", "edit_map", "run"]


async def edit_map(context: Context, map_: Map) -> bool:
    """True if it saved USER.BWM in the home folder. The caller then draws its screen anew."""
    return await Editor(context, map_, "Menu").run()


async def run(session: Session) -> None:
    names, options = session.launch.editing or (), session.launch.options
    files = read_once(session.pc.disk.given, names)
    foreign = None if RANDOM.name in options else foreign_file(files, names)
    if foreign:
        map_ = await import_grid(session, GridImport(foreign, names[0], importing.TARGET), importing.to_map)
    else:
        map_ = open_map(files, names, options)
    set_mode(session)
    context = Context(session)
    if await Editor(context, map_, "Quit m", imported=bool(foreign)).run():
        choice = await context.popups.choose("Saved", _advice(session, USER), [("OK", "Esc"), ("Copy User", "C")], 52)
        if choice == 1 and (file := await copy_user(context)):
            await context.popups.tell("Copied", _advice(session, file.removesuffix(SUFFIX)), 52)


def _advice(session: Session, name: str) -> str:
    return f"The map is saved as {name}{SUFFIX}. Play it with:\n\nretro play {session.port.name} {name}"

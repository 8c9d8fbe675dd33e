"""BW.EXE, top to bottom: the menu, a game, its end, and round again."""

from typing import cast

from games.boardwarfare.art.look import set_mode
from games.boardwarfare.rules.game import BoardWarfare
from games.boardwarfare.screens.kit import Kit
from games.boardwarfare.screens.menu import Menu, NewGame
from games.boardwarfare.screens.play import Play
from retro.rules.game import ONLOOKER, AnyGame
from retro.toolkit.program import play_games
from retro.toolkit.session import Session


async def run(session: Session) -> None:
    set_mode(session)
    session.controls.start_mouse()
    if session.launch.save is None:
        session.check_file(session.file)
    kit = Kit(session)

    async def play(session: Session, game: AnyGame | None, unattended: bool) -> bool:
        while True:
            try:
                if game is None:
                    await Menu(kit, playing=False).run(unattended)
                screens = Play(kit, cast("BoardWarfare", game).view(ONLOOKER))
                await screens.finish(await session.play(cast("BoardWarfare", game), screens))
                return True
            except NewGame:
                game, kit.unsaved = session.new_game(**kit.preferences.rules), False

    await play_games(session, play)

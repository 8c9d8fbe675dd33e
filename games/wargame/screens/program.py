"""WAR_GAME.PRG, top to bottom: the title, a game, its rankings, and round again."""

from contextlib import suppress
from typing import cast

from games.wargame.look import set_mode
from games.wargame.rules.game import WarGame
from games.wargame.screens import title
from games.wargame.screens.commands import Abandoned
from games.wargame.screens.play import PlayScreens
from retro.rules.game import ONLOOKER, AnyGame
from retro.sdk.program import play_games
from retro.sdk.session import Session


async def run(session: Session) -> None:
    set_mode(session)
    if session.launch.save is None:
        session.check_file()
    await play_games(session, _play)


async def _play(session: Session, loaded: AnyGame | None, unattended: bool) -> bool:
    game = cast("WarGame", loaded or await title.new_game(session, unattended))
    screens = PlayScreens(session, game.view(ONLOOKER))
    with suppress(Abandoned):
        await screens.finish(await session.play(game, screens))
    return True

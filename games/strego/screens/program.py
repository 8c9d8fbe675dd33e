"""STREGO.BIN, top to bottom: the title, a game, its last screen, and round again."""

from games.strego.palette import set_mode
from games.strego.screens import title
from games.strego.screens.play import Play
from retro.rules.game import ONLOOKER, AnyGame
from retro.sdk.program import play_games
from retro.sdk.session import Session


async def run(session: Session) -> None:
    set_mode(session)
    if session.launch.save is None:
        session.check_file()
    with session.controls.stick():
        await play_games(session, _play)


async def _play(session: Session, loaded: AnyGame | None, unattended: bool) -> bool:
    game = loaded or await title.new_game(session, unattended)
    screens = Play(session, game.view(ONLOOKER))
    await screens.finish(await session.play(game, screens))
    return True

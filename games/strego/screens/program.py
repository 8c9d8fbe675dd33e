"""Strego's program: the title screen, a game, its last screen, and round again."""

from games.strego.palette import set_mode
from games.strego.screens import title
from games.strego.screens.mouse import reading_mouse
from games.strego.screens.play import Play
from retro.rules.game import ONLOOKER, AnyGame
from retro.sdk.program import play_games
from retro.sdk.session import Session


async def run(session: Session) -> None:
    """Run Strego on a session's PC until the player quits."""
    set_mode(session)
    session.controls.guards_popups = True
    if not session.has_game:
        session.preview()  # A bad map or bad figures are refused before anything is drawn.
    with session.controls.stick(), reading_mouse(session):
        await play_games(session, _play)


async def _play(session: Session, loaded: AnyGame | None, unattended: bool) -> bool:
    game = loaded or await title.new_game(session, unattended)
    session.start(game)
    screens = Play(session, session.view(ONLOOKER))
    await screens.finish(await session.play(game, screens))
    return True

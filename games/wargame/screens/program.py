"""WAR_GAME.PRG from top to bottom: the title, a game, its rankings, and round again."""

from contextlib import suppress

from games.wargame.look import set_mode
from games.wargame.screens import title
from games.wargame.screens.commands import Abandoned
from games.wargame.screens.play import PlayScreens
from retro.rules.game import ONLOOKER, AnyGame
from retro.rules.players import COMPUTER, HUMAN
from retro.sdk.program import play_games
from retro.sdk.session import Loaded, Session
from retro.ui.controls import Quit

_TRIAL_FILE = "TRIAL.WGM"


async def run(session: Session) -> None:
    """Play one game after another, until the user quits."""
    set_mode(session)
    if not session.has_game:
        # A bad map is to be refused before anything shows.
        session.preview()
    await play_games(session, _play)


async def try_map(session: Session, map_file: bytes) -> None:
    """Play the Map Maker's map against the easy computer, until the player leaves that game in any way."""
    game = session.new_game(file=_TRIAL_FILE, own={_TRIAL_FILE: map_file}, players=(HUMAN, f"{COMPUTER}:easy"))
    with suppress(Quit, Loaded):
        await _play(session, game, unattended=False)


async def _play(session: Session, loaded: AnyGame | None, unattended: bool) -> bool:
    game = loaded or await title.new_game(session, unattended)
    session.start(game)
    screens = PlayScreens(session, session.view(ONLOOKER))
    with suppress(Abandoned):
        await screens.finish(await session.play(game, screens))
    return True

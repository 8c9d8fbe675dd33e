"""The outer loop of a game's program: one game after another, each new or loaded."""

from collections.abc import Awaitable, Callable

from retro.rules.game import AnyGame
from retro.rules.players import HUMAN
from retro.sdk.session import Loaded, Session
from retro.ui.controls import Hover

_TITLE_FRAMES = 180


async def play_games(session: Session, play: Callable[[Session, AnyGame | None, bool], Awaitable[bool]]) -> None:
    """`play` gets the game to go on with, if any, and whether the machine is unattended. It says if more is wanted."""
    unattended = HUMAN not in session.players
    loaded = session.first_game()
    while True:
        try:
            if not await play(session, loaded, unattended):
                return
            loaded = None
        except Loaded as load:
            loaded, session.players = load.game, load.players
        unattended = False


async def nobody_comes(session: Session) -> bool:
    """Leave an unattended title screen up for a moment. False as soon as there is a key or a click to read."""
    return not await session.controls.pause(_TITLE_FRAMES, lambda control: not isinstance(control, Hover))

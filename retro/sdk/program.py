"""The outer loop of a game's program: one game after another, each new or loaded."""

from collections.abc import Awaitable, Callable

from retro.rules.game import AnyGame
from retro.sdk.session import Loaded, Session
from retro.ui.controls import Hover

_TITLE_FRAMES = 180


async def play_games(session: Session, play: Callable[[Session, AnyGame | None, bool], Awaitable[bool]]) -> None:
    """Await `play` until it returns False, or once if the PC has joined a match.

    It gets the session, the game to go on with if there is one, and whether no person plays.
    """
    unattended = not session.people and not session.is_joined
    loaded = session.first_game()
    while True:
        try:
            if not await play(session, loaded, unattended) or session.is_joined:
                return
            loaded = None
        except Loaded as load:
            loaded = load.game
            if load.players:  # LEGACY
                session.players = load.players
        unattended = False


async def nobody_comes(session: Session) -> bool:
    """Leave an unattended title screen up for a moment. Return False as soon as there is a key or a click to read."""
    return not await session.controls.pause(_TITLE_FRAMES, lambda control: not isinstance(control, Hover))

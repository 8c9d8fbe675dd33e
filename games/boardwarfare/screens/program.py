"""The game's program from top to bottom: the intro, the menu, a game, its end, and the menu again."""

from typing import cast

from formats import container, mail
from games.boardwarfare import mail_game
from games.boardwarfare.art.theme import set_mode
from games.boardwarfare.mail_game import MailGame
from games.boardwarfare.options import GUIDED, NODEMO
from games.boardwarfare.rules.game import BoardWarfare
from games.boardwarfare.screens import intro
from games.boardwarfare.screens.battle.commands import Abandoned
from games.boardwarfare.screens.battle.play import BattleScreens, TurnIsForMail
from games.boardwarfare.screens.menu import slots
from games.boardwarfare.screens.menu.main_menu import MainMenu
from games.boardwarfare.ui.context import Context
from retro.rules.game import AnyGame
from retro.sdk.program import play_games
from retro.sdk.session import Session


async def run(session: Session) -> None:
    """Run Board Warfare until the player quits."""
    letter = None if session.has_game or session.launch.bundled else _read_letter(session)
    from_the_start = not session.has_game and letter is None
    if from_the_start:
        # A bad map stops the program before anything is shown.
        session.preview()
    context = Context(session, named_a_map=letter is None and not session.is_joined)
    context.slot = slots.slot_of(session.launch.file) or context.slot
    skips_intro = context.preferences[NODEMO] or context.preferences[GUIDED] or session.skips_title
    if from_the_start and session.people and not skips_intro:
        await intro.show(session)
    set_mode(session)

    async def play(session: Session, game: AnyGame | None, unattended: bool) -> bool:
        nonlocal letter
        if game is None:
            received = letter
            letter = None
            game = await MainMenu(context, in_play=False).run(unattended, received)
        while game is not None:
            game = await _play_game(context, cast("BoardWarfare", game))
        return True

    await play_games(session, play)


async def _play_game(context: Context, game: BoardWarfare) -> AnyGame | None:
    """Play a game until it ends or must be mailed. If the player gives it up for a new game, return that one."""
    session, by_mail = context.session, context.mail
    session.start(game, mail_game.PLAYERS if by_mail else None, secret=by_mail is not None)
    context.game_map = game.first_map()
    context.unsaved = False
    screens = BattleScreens(context)
    try:
        await screens.finish(await session.play(game, screens))
    except Abandoned as abandoned:
        return abandoned.new_game
    except TurnIsForMail:
        pass
    context.unsaved = by_mail is not None and by_mail.for_opponent
    if not context.unsaved:
        context.game_map = None
    return None


def _read_letter(session: Session) -> tuple[bytes, str] | None:
    """Return the contents and the name of the launch's file, if it is a turn by mail and not a map.

    Raise `BadFile` for a letter that no password would open, and for a damaged save.
    """
    name = session.launch.file
    data = session.pc.disk.given.read(name)
    if container.resembles(data, container.MAIL):
        mail_game.check_host(session, name)
        session.stop_recording()
        envelope = mail.parse(data, name).envelope
        MailGame(session, envelope.match).check(envelope, name)
        return data, name
    if slots.slot_of(name):
        slots.check(data, name)
    return None

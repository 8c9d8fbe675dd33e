"""BW.EXE, top to bottom: the intro, the menu, a game, its end, and round again."""

from contextlib import suppress
from typing import cast

from formats import container, mail
from games.boardwarfare.art.look import set_mode
from games.boardwarfare.mail_game import MailGame
from games.boardwarfare.options import NODEMO
from games.boardwarfare.rules.game import BoardWarfare
from games.boardwarfare.screens import intro
from games.boardwarfare.screens.battle.play import HandOver, Play
from games.boardwarfare.screens.menu import slots
from games.boardwarfare.screens.menu.main_menu import Menu
from games.boardwarfare.ui.context import Context
from retro.rules.game import ONLOOKER, AnyGame
from retro.rules.players import HUMAN
from retro.sdk.program import play_games
from retro.sdk.session import Session


async def run(session: Session) -> None:
    launch = session.launch
    letter = None if launch.save or launch.bundled else _letter(session)
    if not (launch.save or letter):
        session.check_file()
    context = Context(session, named_a_map=not letter)
    context.slot = slots.slot_of(session.file) or context.slot
    if not (launch.save or letter or context.preferences[NODEMO]) and HUMAN in session.players:
        await intro.show(session)
    set_mode(session)

    async def play(session: Session, game: AnyGame | None, unattended: bool) -> bool:
        nonlocal letter
        if game is None:
            received, letter = letter, None
            await Menu(context, playing=False).run(unattended, received)
        context.game = battle = cast("BoardWarfare", game)
        session.hold(battle, trail=True)
        screens = Play(context, battle.view(ONLOOKER))
        with suppress(HandOver):
            await screens.finish(await session.play(battle, screens))
        context.unsaved = context.post is not None and context.post.over_to_you
        context.game = battle if context.unsaved else None
        return True

    await play_games(session, play)


def _letter(session: Session) -> tuple[bytes, str] | None:
    """The mail turn that the user named in place of a map. One that no password would open stops the program."""
    name = session.file
    data = session.pc.disk.given.read(name)
    if container.resembles(data, container.MAIL):
        session.stop_recording()
        envelope = mail.parse(data, name).envelope
        MailGame(session, envelope.match).check(envelope, name)
        return data, name
    if slots.slot_of(name):
        slots.check(data, name)
    return None

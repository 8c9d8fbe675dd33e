"""BW.EXE, top to bottom: the intro, the menu, a game, its end, and round again."""

from contextlib import suppress
from typing import cast

from formats import container, mail
from games.boardwarfare.art.look import set_mode
from games.boardwarfare.options import NODEMO
from games.boardwarfare.post import Post
from games.boardwarfare.rules.game import BoardWarfare
from games.boardwarfare.screens import intro, slots
from games.boardwarfare.screens.kit import Kit
from games.boardwarfare.screens.menu import Menu
from games.boardwarfare.screens.play import HandOver, Play
from retro.rules.game import ONLOOKER, AnyGame
from retro.rules.players import HUMAN
from retro.sdk.program import play_games
from retro.sdk.session import Session


async def run(session: Session) -> None:
    launch = session.launch
    letter = None if launch.save or launch.bundled else _letter(session)
    if not (launch.save or letter):
        session.check_file()
    kit = Kit(session, named_a_map=not letter)
    kit.slot = slots.slot_of(session.file) or kit.slot
    if not (launch.save or letter or kit.preferences[NODEMO]) and HUMAN in session.players:
        await intro.show(session)
    set_mode(session)

    async def play(session: Session, game: AnyGame | None, unattended: bool) -> bool:
        nonlocal letter
        if game is None:
            received, letter = letter, None
            await Menu(kit, playing=False).run(unattended, received)
        kit.game = battle = cast("BoardWarfare", game)
        session.hold(battle, trail=True)
        screens = Play(kit, battle.view(ONLOOKER))
        with suppress(HandOver):
            await screens.finish(await session.play(battle, screens))
        kit.unsaved = kit.post is not None and kit.post.over_to_you
        kit.game = battle if kit.unsaved else None
        return True

    await play_games(session, play)


def _letter(session: Session) -> tuple[bytes, str] | None:
    """The mail turn that the user named in place of a map. One that no password would open stops the program."""
    name = session.file
    data = session.pc.disk.given.read(name)
    if container.resembles(data, container.MAIL):
        session.stop_recording()
        envelope = mail.parse(data, name).envelope
        Post(session, envelope.match).check(envelope, name)
        return data, name
    if slots.slot_of(name):
        slots.check(data, name)
    return None

"""STRATEGY.EXE, top to bottom: the title, a game, its result, and round again."""

from contextlib import AbstractContextManager, nullcontext
from itertools import cycle
from pathlib import PurePosixPath

from formats.errors import within
from games.stratsys import foreign
from games.stratsys.options import ALL_COLOURS, SILENT, UNREGISTERED
from games.stratsys.rules.scenario import LayoutMismatch
from games.stratsys.rules.state import View
from games.stratsys.screens import layouts, title
from games.stratsys.screens.battle import Battle
from games.stratsys.screens.look import Look, set_palette
from retro.machine.keyboard import Leds
from retro.machine.pc import PC
from retro.rules.game import ONLOOKER, AnyGame
from retro.sdk.program import play_games
from retro.sdk.session import Session
from retro.ui.controls import Quit

_BLINK_FRAMES = 15


async def run(session: Session) -> None:
    session.pc.adapter.set_mode(0x12)
    session.controls.start_mouse()
    session.pc.speaker.enabled = not session.launch.options.get(SILENT.name)
    disk, file = session.pc.disk, session.file
    if not session.launch.bundled and foreign.kept_for_script(disk.given, disk.home, file):
        session.own = foreign.open_draft(disk.given, disk.home, file).as_read(file)
    await play_games(session, play)


async def play(session: Session, loaded: AnyGame | None, unattended: bool) -> bool:
    """One game from its title on. True if another is wanted."""
    pc, options = session.pc, session.launch.options
    game = loaded or await _new_game(session, unattended)
    view: View = game.view(ONLOOKER)
    look = Look(view.art)
    set_palette(pc, view.art, bool(options.get(ALL_COLOURS.name)))
    with _blinkies(pc, view.art.blinkies or bool(options.get(UNREGISTERED.name))):
        is_foreign = not session.launch.bundled and session.launch.editing is None
        if not loaded and not await title.show(session, view, look, unattended, is_foreign):
            await layouts.correct(session)
            return True
        battle = Battle(session, view, look, resumed=loaded is not None)
        return await battle.finish(await session.play(game, battle))


async def _new_game(session: Session, unattended: bool) -> AnyGame:
    """Make a game. If its files are not in our format, a person first confirms how they are read (SS-49)."""
    disk, file = session.pc.disk, session.file
    try:
        return session.new_game()
    except LayoutMismatch:
        if session.launch.bundled or session.launch.editing is not None:
            raise
    if unattended:
        session.own = foreign.prepare(disk.given, disk.home, file).own
        return session.new_game()
    draft = foreign.open_draft(disk.given, disk.home, file)
    with within(PurePosixPath(file).parent):
        guess = foreign.guess(draft)
    if guess:
        confirmed = await layouts.confirm(session, draft, guess, file)
        if confirmed is None:
            raise Quit
        draft = confirmed
    session.own = draft.as_read(file)
    return session.new_game()


def _blinkies(pc: PC, on: bool) -> AbstractContextManager[None]:
    """The keyboard's lights, one after another (SS-26, code 12)."""

    async def blink() -> None:
        try:
            for leds in cycle((Leds(num=True), Leds(caps=True), Leds(scroll=True))):
                pc.keyboard.set_leds(leds)
                await pc.sleep(_BLINK_FRAMES)
        finally:
            pc.keyboard.set_leds(Leds.from_bits(pc.keyboard.shift_flags >> 4))

    return pc.background(blink()) if on else nullcontext()

"""The program from top to bottom: the title screen, a game, its result, and round again."""

from contextlib import AbstractContextManager, nullcontext
from itertools import cycle
from pathlib import PurePosixPath

from formats.chr import StrokedFont
from formats.errors import within
from games.stratsys import foreign
from games.stratsys.draft import Draft
from games.stratsys.options import ALL_COLOURS, SILENT, UNREGISTERED
from games.stratsys.rules.scenario import LayoutMismatch
from games.stratsys.rules.state import TEAMS, View
from games.stratsys.screens import layouts, title
from games.stratsys.screens.battle import Battle
from games.stratsys.screens.look import Look, set_palette
from retro.machine.keyboard import Leds
from retro.machine.pc import PC
from retro.rules.game import ONLOOKER, AnyGame
from retro.sdk.program import play_games
from retro.sdk.seating import Seating
from retro.sdk.session import Session
from retro.ui.controls import Quit
from retro.ui.devices import start_devices

_BLINK_FRAMES = 15


async def run(session: Session) -> None:
    """Play the scenario or the saved game that the program was launched with, until the player quits."""
    session.pc.adapter.set_mode(0x12)
    start_devices(session)
    session.pc.speaker.enabled = not session.launch.options.get(SILENT.name)
    disk, file = session.pc.disk, session.launch.file
    own = {}
    if not session.launch.bundled and not session.is_joined and foreign.kept_for_script(disk.given, disk.home, file):
        own = foreign.open_draft(disk.given, disk.home, file).as_read(file)
    await play_games(session, _Program(file, own).play)


async def run_test(session: Session, draft: Draft) -> None:
    """Play the editor's scenario as it stands. Raises `Quit` if the player quits a game or its title screen."""
    await play_games(session, _Program(draft.script, draft.as_read(draft.script), is_test=True).play)


class _Program:
    """Plays one scenario again and again. `own` holds files that are read in place of those on the disk."""

    def __init__(self, file: str, own: dict[str, bytes], is_test: bool = False) -> None:
        self._file = file
        self._own = own
        self._is_test = is_test
        self._seating: Seating | None = None
        """Who has been chosen to play, until the game starts."""
        self._font: StrokedFont | None = None
        self._is_font_loaded = False

    async def play(self, session: Session, loaded: AnyGame | None, unattended: bool) -> bool:
        """Play one game, from its title screen unless it was loaded. Return True if another is wanted."""
        pc, options = session.pc, session.launch.options
        game = loaded or await self._new_game(session, unattended)
        view: View = game.view(ONLOOKER)
        look = Look(view.art)
        set_palette(pc, view.art, bool(options.get(ALL_COLOURS.name)))
        with _blinkies(pc, view.art.blinkies or bool(options.get(UNREGISTERED.name))):
            players = None
            if not loaded:
                seating = self._seating or _first_seating(session)
                self._seating = seating
                font = await self._title_font(session, view, look, unattended)
                if not await title.show(session, view, look, font, seating, unattended, self._may_be_foreign(session)):
                    await self._correct_layout(session)
                    return True
                players = seating.players
            self._seating = None
            # A test game is secret so that it does not take the place of the player's AUTOSAVE.
            session.start(game, players, secret=self._is_test)
            is_resumed = view.round > 1 if session.is_joined else loaded is not None
            battle = Battle(session, view, look, is_resumed)
            return await battle.finish(await session.play(game, battle))

    async def _title_font(self, session: Session, view: View, look: Look, unattended: bool) -> StrokedFont | None:
        """Return the title's font. It is loaded only once, so that a damaged one gets only one message."""
        if not self._is_font_loaded:
            self._font = await title.load_font(session, view, look, unattended)
            self._is_font_loaded = True
        return self._font

    def _may_be_foreign(self, session: Session) -> bool:
        return not session.launch.bundled and not self._is_test

    async def _new_game(self, session: Session, unattended: bool) -> AnyGame:
        """Make a game. If its files are not in our format, a person first confirms how they are read (SS-49)."""
        try:
            return session.new_game(file=self._file, own=self._own)
        except LayoutMismatch:
            if not self._may_be_foreign(session):
                raise
        if unattended:
            self._own = foreign.prepare(session.pc.disk.given, session.pc.disk.home, self._file).own
        else:
            self._own = (await self._confirmed_draft(session)).as_read(self._file)
        return session.new_game(file=self._file, own=self._own)

    async def _confirmed_draft(self, session: Session) -> Draft:
        """Return the scenario in the layout that was kept for it, or that the person now confirms."""
        draft = foreign.open_draft(session.pc.disk.given, session.pc.disk.home, self._file)
        with within(PurePosixPath(self._file).parent):
            guess = foreign.guess(draft)
        if not guess:
            return draft
        confirmed = await layouts.confirm(session, draft, guess, self._file)
        if confirmed is None:
            raise Quit
        return confirmed

    async def _correct_layout(self, session: Session) -> None:
        if corrected := await layouts.correct(session, self._file):
            self._own = corrected.as_read(self._file)


def _first_seating(session: Session) -> Seating:
    """Seat the players of the last game, or else those of the launch, or else the default ones."""
    players = session.players or session.port.default_players(len(TEAMS))
    return Seating(session.port, players, session.launch.players)


def _blinkies(pc: PC, on: bool) -> AbstractContextManager[None]:
    """Return a context in which the keyboard's lights blink one after another, if `on` (SS-26, code 12)."""

    async def blink() -> None:
        try:
            for leds in cycle((Leds(num=True), Leds(caps=True), Leds(scroll=True))):
                pc.keyboard.set_leds(leds)
                await pc.sleep(_BLINK_FRAMES)
        finally:
            pc.keyboard.set_leds(Leds.from_bits(pc.keyboard.shift_flags >> 4))

    return pc.background(blink()) if on else nullcontext()

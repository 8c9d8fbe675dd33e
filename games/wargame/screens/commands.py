"""The buttons that give no order: Player Info, Zoom, Save, Help, Quit and the message box (WG-7, WG-8, WG-43)."""

from formats.errors import BadFile
from games.wargame import look
from games.wargame.rules.state import NEUTRAL
from games.wargame.screens import help, layout, map_view, panel, rankings, title
from games.wargame.screens.display import Display
from retro.sdk import saving
from retro.sdk.session import Session
from retro.ui import widgets
from retro.ui.controls import Click, Control, Quit, is_hurry, is_key
from retro.ui.popups import Popups
from retro.ui.widgets import Button


class Abandoned(Exception):
    """The players leave this game for a new one."""


class Commands:
    def __init__(self, session: Session, display: Display) -> None:
        self._session = session
        self._display = display
        self._popups = Popups(session, look.STYLE)

    async def handle(self, control: Control) -> bool:
        """False if it means none of them. If it does, the screen needs drawing afterwards."""
        display = self._display
        x, y = control[:2] if isinstance(control, Click) else (-1, -1)
        if layout.ZOOM.holds(x, y):
            await self._zoom()
        elif layout.SAVE.holds(x, y):
            await self._save()
        elif layout.PLAYER_INFO.holds(x, y):
            await self._player_info()
        elif layout.HELP.holds(x, y) or is_key(control, "F1"):
            await help.show(self._popups)
        elif layout.QUIT.holds(x, y):
            if await self._popups.confirm("Quit", saving.LEAVING):
                raise Quit
        elif layout.MESSAGE.holds(x, y):
            display.can_save = False
            if await title.visit(self._session, self._popups):
                raise Abandoned
        else:
            return False
        return True

    async def show_rankings(self, onwards: str) -> None:
        """Show the rankings until the button of that name is clicked. Done leaves the program."""
        display, screen = self._display, self._session.pc.screen
        buttons = [Button(onwards, "Enter", rankings.ONWARDS), Button("Done", "", layout.DONE)]
        leaving = [buttons[1], Button("Quit", "", layout.QUIT)]
        while True:
            display.draw(can_end=True)
            rankings.draw(screen, display.view.standings, display.view.victory)
            panel.button(screen, rankings.ONWARDS, onwards)
            display.write_hint("Zoom shows the map, and Done leaves the game.")
            while not is_hurry(control := await self._session.controls.next()):
                pass
            if widgets.chosen(leaving, control):
                raise Quit
            if widgets.chosen(buttons, control):
                return
            if isinstance(control, Click) and any(r.holds(control.x, control.y) for r in (layout.ZOOM, layout.HELP)):
                await self.handle(control)

    async def _go_back(self, text: str) -> None:
        self._display.write_hint(f"{text}\nClick to go back.")
        while not is_hurry(await self._session.controls.next()):
            pass

    async def _zoom(self) -> None:
        display = self._display
        map_view.draw_by_owner(self._session.pc.screen, display.view, display.heading)
        await self._go_back("The zones of each player.")

    async def _player_info(self) -> None:
        display, view = self._display, self._display.view
        if not display.private:
            display.warn("Player Info is for the player at his turn.")
            return
        display.can_save = False
        map_view.draw_by_strength(self._session.pc.screen, view)
        await self._go_back(f"Units {sum(len(zone.units) for zone in view.zones)}, credits {view.credits}.")

    async def _save(self) -> None:
        display = self._display
        if not display.can_save:
            display.warn("You can save only just after TURNS LEFT.")
            return
        try:
            self._session.save(title.SAVE_NAME, title.SAVE_SUFFIX)
        except BadFile as error:
            await self._popups.tell("Not saved", f"{error}.\n\nNothing was lost. You can play on.")
            return
        before = display.messages.parts
        display.messages.show((f"SAVED AS {title.SAVE_NAME}{title.SAVE_SUFFIX}", NEUTRAL))
        await self.show_rankings("Go on")
        display.messages.show(*before)

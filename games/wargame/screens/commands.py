"""The buttons that give no order: Player Info, Zoom, Save, Help, Quit and the message box (WG-7, WG-8, WG-43)."""

from games.wargame import look
from games.wargame.rules.state import NEUTRAL
from games.wargame.screens import layout, map_view, menu, panel, rankings, title
from games.wargame.screens.display import Display
from games.wargame.screens.saving import Saver
from retro.sdk.game_menu import MenuCommand
from retro.sdk.session import Session
from retro.ui import widgets
from retro.ui.controls import Click, Control, Quit, is_hurry, is_key
from retro.ui.popups import Popups
from retro.ui.widgets import Button
from vga import Rect


class Abandoned(Exception):
    """Raised when the players leave this game for a new one."""


class Commands:
    """Carries out the buttons that work whoever is to move."""

    def __init__(self, session: Session, display: Display) -> None:
        self._session = session
        self._display = display
        self._popups = Popups(session, look.STYLE)
        self._menu = menu.game_menu(session, self._popups)
        self._saver = Saver(session, self._popups)

    async def handle(self, control: Control) -> bool:
        """Carry out the command that a click or a key stands for, and return whether there is one.

        If there is, the screen needs drawing afterwards.
        """
        button = layout.button_of(control)
        if button == layout.ZOOM:
            await self._zoom()
        elif button == layout.SAVE:
            await self._save()
        elif button == layout.PLAYER_INFO:
            await self._player_info()
        elif button == layout.HELP:
            await self._menu.run(MenuCommand.HELP)
        elif button == layout.QUIT:
            await self._menu.run(MenuCommand.QUIT)
        elif button == layout.MESSAGE:
            self._display.can_save = False
            if await title.show_in_game(self._session, self._popups):
                raise Abandoned
        else:
            return False
        return True

    async def show_rankings(self, onwards: str | None, *, can_save_as: bool = False) -> None:
        """Show the rankings until the button labelled `onwards`, if there is one, is clicked. Done raises `Quit`."""
        display, screen = self._display, self._session.pc.screen
        leaving = [Button("Done", "", layout.DONE), Button("Quit", "", layout.QUIT)]
        while True:
            display.draw(can_end=True)
            rankings.draw(screen, display.view.standings, display.view.victory)
            if onwards:
                panel.button(screen, rankings.ONWARDS, onwards)
            if can_save_as:
                panel.button(screen, rankings.SAVE_AS, "Save as")
            display.write_hint("Zoom shows the map, and Done leaves the game.")
            control = await self._next_click()
            if widgets.chosen(leaving, control):
                raise Quit
            if onwards and widgets.chosen([Button(onwards, "Enter", rankings.ONWARDS)], control):
                return
            if can_save_as and _clicked(control, rankings.SAVE_AS) and await self._saver.save_as():
                self._show_saved()
            if _clicked(control, layout.ZOOM) or _clicked(control, layout.HELP):
                await self.handle(control)

    async def _next_click(self) -> Control:
        """Wait for a click, Enter, Space or Esc."""
        while not is_hurry(control := await self._session.controls.next()):
            pass
        return control

    async def _leave_overview(self, text: str) -> None:
        """Wait for a click or a key. With the aids, a player sees where his view is, and a click takes it to a zone."""
        display = self._display
        can_go = display.has_aids and display.private
        if can_go and not display.map_view.is_whole:
            map_view.draw_view_frame(self._session.pc.screen, display.map_view.part)
        display.write_hint(text + ("\nClick a zone to go there." if can_go else "\nClick to go back."))
        while not (is_hurry(control := await self._session.controls.next()) or is_key(control, "Z", "I")):
            pass
        if can_go and isinstance(control, Click):
            zone = map_view.overview_zone_at(display.view, control.x, control.y)
            if zone is not None:
                display.select(zone)

    async def _zoom(self) -> None:
        display = self._display
        map_view.draw_by_owner(self._session.pc.screen, display.view, display.heading)
        await self._leave_overview("The zones of each player.")

    async def _player_info(self) -> None:
        display, view = self._display, self._display.view
        if not display.private:
            display.warn("Player Info is for the player at his turn.")
            return
        display.can_save = False
        map_view.draw_by_strength(self._session.pc.screen, view)
        await self._leave_overview(f"Units {sum(len(zone.units) for zone in view.zones)}, credits {view.credits}.")

    async def _save(self) -> None:
        """Save as the manual prescribes: only between turns, and followed by the rankings (WG-7)."""
        display = self._display
        if not self._menu.offers(MenuCommand.SAVE):
            # The menu says why not.
            await self._menu.run(MenuCommand.SAVE)
            return
        if not display.can_save:
            display.warn("You can save only just after TURNS LEFT.")
            return
        if await self._saver.save():
            before = display.messages.parts
            self._show_saved()
            await self.show_rankings("Go on", can_save_as=True)
            display.messages.show(*before)

    def _show_saved(self) -> None:
        self._display.messages.show((f"SAVED AS {self._saver.file}", NEUTRAL))


def _clicked(control: Control, rect: Rect) -> bool:
    return isinstance(control, Click) and rect.holds(control.x, control.y)

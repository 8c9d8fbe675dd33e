"""The buttons that give no order: Player Info, Zoom, Save, Log, Help, Quit and the message box (WG-7, WG-8, WG-43)."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from games.wargame import look
from games.wargame.rules.state import NEUTRAL, SEAT_NAMES
from games.wargame.screens import art, layout, map_view, menu, rankings, report, title
from games.wargame.screens.display import Display
from games.wargame.screens.saving import Saver
from retro.sdk.ending import Ending
from retro.sdk.game_menu import MenuCommand
from retro.sdk.session import Screens, Session
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, Quit, is_hurry, is_key
from retro.ui.popups import Popups
from retro.ui.report import show_log
from retro.ui.widgets import Button

_GO_ON, _SAVE_AS = Button("Go on", "Enter", rankings.ONWARDS), Button("Save as", "S", rankings.SAVE_AS)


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
        elif button == layout.SAVE and not self._session.is_joined:
            await self._save()
        elif button == layout.PLAYER_INFO:
            await self._player_info()
        elif button == layout.HELP:
            await self._menu.run(MenuCommand.HELP)
        elif button == layout.QUIT:
            await self._menu.run(MenuCommand.QUIT)
        elif button == layout.LOG:
            await self._log()
        elif button == layout.MESSAGE and not self._session.is_watching:
            self._display.can_save = False
            if await title.show_in_game(self._session, self._popups):
                raise Abandoned
        else:
            return False
        return True

    async def quit_or_resign(self) -> bool:
        """Ask the person who is to move whether he quits, which raises `Quit`. Return whether he resigns instead."""
        choices = [("Yes", "Y"), ("Resign", "R"), ("No", "N")]
        choice = await self._popups.choose("Quit", self._menu.quit_question, choices)
        if choice == 0:
            raise Quit
        name = art.name_of(self._display.view.to_move)
        return choice == 1 and await self._popups.confirm("Resign", f"Give up as {name}? Your zones turn neutral.")

    async def show_ending(self, new_screens: Callable[[], Screens[Any, Any, Any]]) -> None:
        """Show the rankings and the losses of a finished game, until another game is wanted or `Quit` is raised."""
        session, popups, losses = self._session, self._popups, self._session.losses()
        ending = Ending(session, popups, new_screens, self._display.draw, SEAT_NAMES)
        new_game = Button("New game", "Enter", rankings.ONWARDS, not session.is_joined)
        rematch = Button("Rematch", "R", rankings.REMATCH, session.can_rematch)
        watch = Button("Watch", "W", rankings.WATCH, ending.can_watch)
        by_type = Button("By type", "B", rankings.BY_TYPE, bool(losses))
        buttons = [button for button in (new_game, rematch, watch, by_type) if button.enabled]
        while (button := await self._rankings(buttons, losses)) is not new_game:
            if button is rematch:
                await ending.rematch()
            elif button is watch:
                await ending.watch()
            else:
                lines = ending.losses_table(popups.max_columns, popups.max_lines)
                await popups.tell("Units lost", "\n".join(lines), popups.max_columns)

    async def _rankings(self, buttons: Sequence[Button], losses: Mapping[int, Counter[str]]) -> Button:
        """Show the rankings until one of some buttons is chosen, and return it. Done raises `Quit`."""
        display, screen = self._display, self._session.pc.screen
        leaving = [Button("Done", "D", layout.DONE), Button("Quit", "Q", layout.QUIT)]
        self._session.controls.guard()
        while True:
            display.draw(can_end=True)
            rankings.draw(screen, display.view.standings, display.view.victory)
            if losses:
                rankings.draw_losses(screen, losses)
            widgets.draw_buttons(screen, buttons, look.STYLE)
            display.write_hint("Zoom shows the map, and Done leaves the game.")
            while isinstance(control := await self._session.controls.next(), Hover):
                pass
            if widgets.chosen(leaving, control):
                raise Quit
            if button := widgets.chosen(buttons, control):
                self._session.controls.guard()
                return button
            if layout.button_of(control) in (layout.ZOOM, layout.HELP):
                await self.handle(control)

    async def _log(self) -> None:
        display = self._display
        if not display.private or display.is_onlooker:
            display.warn("The log is for the player at his turn.")
        elif place := await show_log(self._popups, self._session.log(display.view.seat).lines, report.COLOURS):
            display.select(place[0])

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
        if not display.private or display.is_onlooker:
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
            while await self._rankings([_GO_ON, _SAVE_AS], {}) is _SAVE_AS:
                if await self._saver.save_as():
                    self._show_saved()
            display.messages.show(*before)

    def _show_saved(self) -> None:
        self._display.messages.show((f"SAVED AS {self._saver.file}", NEUTRAL))

"""The commands that concern no unit: chart, help, save, load, sound, zoom and quit (SS-23 to SS-27)."""

from collections.abc import Sequence
from functools import partial

from games.stratsys.options import UNREGISTERED
from games.stratsys.rules import state as rules
from games.stratsys.rules.state import View
from games.stratsys.screens import chart, sounds
from games.stratsys.screens.board import MAP, Board
from games.stratsys.screens.panel import Command, Panel, command_buttons, overview_square_at
from retro.rules.options import has_aids
from retro.sdk.game_menu import GameMenu, MenuCommand, Questions, listed_controls
from retro.sdk.session import Session
from retro.ui.controls import Click, Control, Scroll, way
from retro.ui.help import controls_table
from retro.ui.popups import Popups
from retro.ui.widgets import Button

_CHART_KEY = "C"
_ZOOM_KEY = "Z"
_SCROLL_SQUARES = 4
_COMMANDS = {
    "H": MenuCommand.HELP,
    "F1": MenuCommand.HELP,
    "V": MenuCommand.SAVE,
    "L": MenuCommand.LOAD,
    "O": MenuCommand.SOUND,
    "Q": MenuCommand.QUIT,
}
_HELP_COLUMNS = 72
_RULES = f"""\
Destroy every enemy leader (rank 1), and protect your own.
A turn gives {rules.BASE_MP} move points (MP), plus {rules.COMMANDER_MP} for each commander (rank 2).
A step costs {rules.SLOWEST_STEP} less the unit's speed, and twice that off a rough square.
An attack costs {rules.ATTACK_MP} MP, and each unit has {rules.ATTACKS_A_TURN} a turn. One hit destroys.
The chance to hit is attack less defence, out of {rules.DIE}.
A leader can be attacked only from one of the 8 squares around it.
A crown marks a leader, a chevron a commander, and a cross a lost unit.
Dots show where a unit can go, and the dotted box is its range."""
_ORIGINAL_CONTROLS = {"Click a dot": ("Cursor keys", "Move it; Enter when done"), "U": None}
"""The entries of the port's controls that `controls=original` replaces or drops."""
_JOINED_CONTROLS = {"V, L, O": ("O", "Sound on or off")}
# SS-24: the manual quotes the question.
_QUESTIONS = Questions("Quit the game", "Are you sure?", "This ends the game in play. Are you sure?")


def game_menu(session: Session, popups: Popups) -> GameMenu:
    """Return the shared game menu with StratSys's help, for the title screen or a battle."""
    return GameMenu(session, popups, partial(_show_help, session, popups), questions=_QUESTIONS)


async def _show_help(session: Session, popups: Popups) -> None:
    """Show the rules and the keys on one page."""
    changes = {} if has_aids(session.launch.options) else _ORIGINAL_CONTROLS
    listed = listed_controls(session, _JOINED_CONTROLS)
    controls = [entry for usual in listed if (entry := changes.get(usual[0], usual))]
    lines = [_RULES, "", *controls_table(controls, _HELP_COLUMNS)]
    await popups.tell("How to play", "\n".join(lines), columns=_HELP_COLUMNS)


class Menu:
    """The menu of the battle screen: the shared commands under StratSys's keys, the chart and the zoom."""

    def __init__(self, session: Session, board: Board, panel: Panel) -> None:
        self.session = session
        self.look = board.look
        self.board = board
        self.panel = panel
        self.popups = Popups(session, self.look.style, MAP)
        self._game_menu = game_menu(session, self.popups)
        self._is_registered = not session.launch.options.get(UNREGISTERED.name)
        self.is_original = not has_aids(session.launch.options)
        """Whether the controls are to be only those that the manual describes."""

    def draw(
        self, unit_commands: Sequence[Command | None] = (), *, is_own_turn: bool = False, is_idle: bool = True
    ) -> list[Button]:
        """Draw the buttons, and return them. A selected unit's commands take the place of the first two rows."""
        sound = "Sound: on" if self.session.pc.speaker.enabled else "Sound: off"
        files = [
            Command("Save", "V", self._is_registered and self._game_menu.offers(MenuCommand.SAVE)),
            Command("Load", "L", self._game_menu.offers(MenuCommand.LOAD)),
        ]
        upper = unit_commands or [
            Command("Chart", _CHART_KEY, self._is_registered),
            Command("Help", "H"),
            Command(sound, "O"),
            *([None, None] if self.session.is_joined else files),
            Command("Next unit", "N", is_own_turn),
        ]
        zoom, log = Command("Zoom", _ZOOM_KEY), Command("Log", "G", is_own_turn)
        resign = Command("Resign", "E", is_own_turn)
        if self.is_original:
            lower = [zoom, log, resign]
        else:
            undo = Command("Undo", "U", is_own_turn and self.session.can_undo)
            lower = [zoom, log, undo, Command("Quit", "Q"), resign, Command("Skip turn", "S", is_own_turn)]
        buttons = command_buttons([*upper, *lower])
        self.panel.draw_commands(buttons)
        if self.is_original:
            self.panel.draw_keys_only(can_skip=is_own_turn and is_idle, can_quit=is_idle)
        return buttons

    def scroll(self, control: Control, has_unit: bool) -> bool:
        """Scroll the zoomed map if a control asks for that, and tell whether it did.

        The wheel always does. The cursor keys and the small map do unless the panel `has_unit`.
        """
        if not self.board.is_zoomed:
            return False
        if isinstance(control, Scroll):
            self.board.scroll(control.right * _SCROLL_SQUARES, control.down * _SCROLL_SQUARES)
        elif has_unit:
            return False
        elif isinstance(control, Click) and (square := overview_square_at(control.x, control.y)):
            self.board.centre_on(square)
        elif any(way(control)):
            right, down = way(control)
            self.board.scroll(right * _SCROLL_SQUARES, down * _SCROLL_SQUARES)
        else:
            return False
        return True

    async def handle(self, key: str, view: View) -> None:
        """Carry out the command that has a key, if there is one."""
        command = _COMMANDS.get(key)
        if key == _CHART_KEY:
            await self._show_chart(view)
        elif key == _ZOOM_KEY:
            self.board.switch_zoom()
        elif command is MenuCommand.SAVE and not self._is_registered:
            await self._refuse_unregistered("save a game")
        elif command:
            message = await self._game_menu.run(command, save_name=view.art.title.partition(" ")[0])
            if message:
                self.panel.log(message)

    async def _show_chart(self, view: View) -> None:
        if not self._is_registered:
            await self._refuse_unregistered("open the chart in play")
            return
        with self.popups.window("Chart", chart.WIDTH, chart.HEIGHT, [("OK", _CHART_KEY)]) as (room, buttons):
            chart.draw(self.session.pc.screen, room.left, room.top, view, self.look)
            await self.popups.button(buttons)

    async def _refuse_unregistered(self, what: str) -> None:
        self.session.pc.speaker.play(sounds.REFUSAL)
        await self.popups.tell("Unregistered", f"Only a registered copy\ncan {what}.")

"""Turns a person's keys and clicks into actions (SS-7, SS-22, SS-23)."""

from enum import Enum, auto

from games.stratsys.rules import play
from games.stratsys.rules.actions import Action, Attack, Move, Skip
from games.stratsys.rules.state import ATTACK_MP, DIE, LEADER, Square, Unit, View, enemy_of
from games.stratsys.screens import sounds
from games.stratsys.screens.board import Board
from games.stratsys.screens.look import RED, WHITE
from games.stratsys.screens.menu import Menu
from games.stratsys.screens.panel import KEYS_ONLY, Panel, command_buttons
from retro.machine.keyboard import Key
from retro.sdk.session import Session
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, is_back
from retro.ui.widgets import Button, fit

_ARROWS = {"Up": "north", "Down": "south", "Left": "west", "Right": "east"}
CYCLE_KEYS = {"Tab": 1, "N": 1, "Shift+Tab": -1}
_CYCLE_TARGETS = CYCLE_KEYS | {"Right": 1, "Down": 1, "Left": -1, "Up": -1}


class Mode(Enum):
    """What the person is doing: choosing a unit, looking at one, moving it or aiming it."""

    CHOOSING = auto()
    SELECTED = auto()
    MOVING = auto()
    AIMING = auto()


def cycled(units: list[Unit], unit: Unit | None, step: int) -> Unit | None:
    """Return the unit after (step 1) or before (step -1) one in a list. With none in it, start from an end."""
    if not units:
        return None
    if unit in units:
        return units[(units.index(unit) + step) % len(units)]
    return units[0] if step > 0 else units[-1]


def _can_fire(view: View, unit: Unit) -> bool:
    return bool(play.targets(view, unit)) and not play.why_no_attack(view, unit)


class Orders:
    """The input of one person's turn. It lasts the whole turn, since a unit stays selected between actions."""

    def __init__(self, session: Session, board: Board, panel: Panel, menu: Menu) -> None:
        self.session = session
        self.board = board
        self.panel = panel
        self.menu = menu
        self.mode = Mode.CHOOSING
        self.selected: Square | None = None
        self._aim: Square | None = None
        self._refusal = ""

    def refuse(self, reason: str) -> None:
        """Beep, and show why in the instruction box until the next input (SS-13)."""
        self.session.pc.speaker.play(sounds.REFUSAL)
        self._refusal = reason

    async def ask(self, view: View) -> Action:
        """Take input until it gives an action, and return that."""
        unit = self._unit(view)
        if unit and self.mode is Mode.AIMING and not self._refusal and not _can_fire(view, unit):
            self.mode = Mode.SELECTED
        while True:
            buttons = self._draw(view)
            control = await self._next_press(view)
            self._refusal = ""
            action = None
            if button := widgets.chosen(buttons, control):
                action = await self._handle_key(view, button.key)
            elif is_back(control):
                self._back()
            elif isinstance(control, Key):
                action = await self._handle_key(view, control.name)
            elif isinstance(control, Click):
                action = self._handle_click(view, control)
            if action:
                return action

    async def _next_press(self, view: View) -> Control:
        """Follow the mouse until there is some other input, and return that."""
        pointed = self._pointed()
        while isinstance(control := await self.session.controls.next(), Hover):
            if self._pointed() != pointed:
                pointed = self._pointed()
                self._handle_hover(view, pointed)
        return control

    def _unit(self, view: View) -> Unit | None:
        return view.unit_at(*self.selected) if self.selected else None

    def _target(self, view: View) -> Unit | None:
        """Return the enemy that is aimed at: the one last chosen if it is in range, and else the first that is."""
        unit = self._unit(view)
        if not unit or self.mode is not Mode.AIMING:
            return None
        targets = play.targets(view, unit)
        for target in targets:
            if target.square == self._aim:
                return target
        return targets[0] if targets else None

    def _pointed(self) -> Square | None:
        return self.board.square_at(*self.session.pc.mouse.pixel)

    def _select(self, unit: Unit | None) -> None:
        self.selected = unit.square if unit else None
        self.mode = Mode.SELECTED if unit else Mode.CHOOSING

    def _back(self) -> None:
        if self.mode in (Mode.MOVING, Mode.AIMING):
            self.mode = Mode.SELECTED
        else:
            self._select(None)

    def _handle_click(self, view: View, click: Click) -> Action | None:
        unit, square = self._unit(view), self.board.square_at(click.x, click.y)
        if square:
            there = view.unit_at(*square)
            if unit and self.mode is Mode.AIMING and not (there and there.team == unit.team):
                self._aim = square
                return Attack(unit.x, unit.y, *square)
            if there or not unit or unit.team != view.to_move:
                self._select(there)
            else:
                self.refuse("Units are moved with the cursor keys.")
        elif KEYS_ONLY.holds(click.x, click.y):
            self.refuse("Skip and Quit work by key only: press S or Q.")
        return None

    async def _handle_key(self, view: View, key: str) -> Action | None:
        unit, target = self._unit(view), self._target(view)
        if unit and self.mode is Mode.AIMING and key in (*_CYCLE_TARGETS, "F", "Enter", "Space"):
            if not target:
                self.refuse("No enemy is within this unit's range.")
            elif key in _CYCLE_TARGETS:
                self._aim = (cycled(play.targets(view, unit), target, _CYCLE_TARGETS[key]) or target).square
            else:
                return Attack(unit.x, unit.y, target.x, target.y)
        elif key in (*_ARROWS, "M", "A"):
            return self._handle_unit_key(view, unit, key)
        elif key in CYCLE_KEYS:
            self._select(cycled(view.team(view.to_move), unit, CYCLE_KEYS[key]))
        elif self.mode is Mode.MOVING and key in ("S", "Q"):
            self.refuse("Skip and Quit do not work while a unit is being moved. Press Enter first.")
        elif self.mode is Mode.MOVING and key in ("D", "Enter", "Space"):
            self._back()
        elif unit and key == "C":
            self._select(None)
        elif key == "S":
            if await self.menu.popups.confirm("Skip your turn", f"You have {view.mp} MP left. Are you sure?"):
                return Skip()
        else:
            await self.menu.handle(key, view)
        return None

    def _handle_unit_key(self, view: View, unit: Unit | None, key: str) -> Action | None:
        """Handle a cursor key, Move or Attack, which all need one of the person's own units."""
        if not unit or unit.team != view.to_move:
            self.refuse("First select one of your own units: click it, or press Tab.")
        elif key != "A":
            self.mode = Mode.MOVING
            return Move(unit.x, unit.y, _ARROWS[key]) if key in _ARROWS else None
        elif reason := play.why_no_attack(view, unit):
            self.refuse(reason)
        else:
            self.mode = Mode.AIMING
        return None

    def _draw(self, view: View) -> list[Button]:
        unit = self._unit(view)
        self._draw_orders(view, unit)
        self.panel.draw_status(view)
        if unit:
            self.panel.draw_unit(view, unit)
        else:
            self.panel.draw_magnifier(self._pointed() or view.team(view.to_move)[0].square)
        self.panel.draw_square_info(view, self._pointed())
        buttons = command_buttons(self._commands(view, unit))
        is_idle = self.mode is not Mode.MOVING
        self.panel.draw_commands(buttons, can_skip=is_idle, can_quit=is_idle)
        return buttons

    def _draw_orders(self, view: View, unit: Unit | None) -> None:
        self.board.draw(view.units, unit)
        if unit:
            if self.mode is not Mode.AIMING:
                self.board.draw_reach(view, unit)
            self.board.draw_range(view, unit, self._target(view))
        self.panel.instruct(self._refusal or self._instructions(view, unit), RED if self._refusal else WHITE)

    def _handle_hover(self, view: View, square: Square | None) -> None:
        self.panel.draw_square_info(view, square)
        unit = self._unit(view)
        if square and not unit:
            self.panel.draw_magnifier(square)
        elif unit and self.mode is Mode.AIMING and square in [target.square for target in play.targets(view, unit)]:
            self._aim = square
            self._refusal = ""
            self._draw_orders(view, unit)

    def _commands(self, view: View, unit: Unit | None) -> list[tuple[str, str, bool]]:
        if not unit:
            return [*self.menu.commands, ("Next unit", "N", True)]
        is_own = unit.team == view.to_move
        move = ("Move", "M", is_own)
        attack = ("Attack", "A", is_own and not play.why_no_attack(view, unit))
        if self.mode is Mode.MOVING:
            move = ("Done", "D", True)
        elif self.mode is Mode.AIMING:
            attack = ("Fire", "F", self._target(view) is not None)
        return [move, attack, ("Cancel", "C", True), ("Next" if self.mode is Mode.AIMING else "Next unit", "N", True)]

    def _instructions(self, view: View, unit: Unit | None) -> str:
        if not unit:
            whom = "all enemy leaders" if len(view.ranked(enemy_of(view.to_move), LEADER)) > 1 else "the enemy leader"
            aim = f"Destroy {whom}, and protect your own."
            return f"Team {view.to_move}, select a unit:\nclick it, or press Tab.\n\n{aim}"
        if unit.team != view.to_move:
            return "An enemy. The dots show where it can go next turn, and the box how far it fires from here."
        in_range = len(play.targets(view, unit))
        enemies = f"Enemies in range: {in_range or 'none'}."
        if self.mode is Mode.MOVING:
            cost = play.step_cost(view, unit, unit.square)
            return f"Move with the cursor keys.\nA step here costs {cost} MP.\nPress Enter when done.\n\n{enemies}"
        if self.mode is Mode.SELECTED:
            otherwise = "press A to attack" if _can_fire(view, unit) else "choose a command"
            return f"Move with the cursor keys, or {otherwise}.\n\n{enemies}"
        if target := self._target(view):
            odds = f"{play.chance(view, unit, target) * 100 // DIE}% to hit, for {ATTACK_MP} MP."
            how = "Click a framed enemy, or press Enter to fire and Tab for the next."
            return f"Target: {fit(view.name_of(target), 18)}\n{odds}\n{how}"
        return "No enemy is in range.\nA leader can be attacked only from a square next to it."

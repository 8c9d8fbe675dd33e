"""A person's turn: keys and clicks become actions (SS-7, SS-22, SS-23)."""

from enum import Enum, auto

from games.stratsys.rules import play
from games.stratsys.rules.actions import Action, Attack, Move, Skip
from games.stratsys.rules.state import ATTACK_MP, DIE, LEADER, Square, Unit, View
from games.stratsys.screens import panel, sounds
from games.stratsys.screens.board import Board
from games.stratsys.screens.look import RED, WHITE
from games.stratsys.screens.menu import Menu
from games.stratsys.screens.panel import Panel
from retro.machine.keyboard import Key
from retro.sdk.session import Session
from retro.ui import widgets
from retro.ui.controls import Click, Hover, is_back
from retro.ui.widgets import Button, fit

_ARROWS = {"Up": "north", "Down": "south", "Left": "west", "Right": "east"}
_CYCLE = {"Tab": 1, "N": 1, "Shift+Tab": -1}
_CYCLE_TARGETS = _CYCLE | {"Right": 1, "Down": 1, "Left": -1, "Up": -1}


class Mode(Enum):
    CHOOSING = auto()
    SELECTED = auto()
    MOVING = auto()
    AIMING = auto()


def _after(units: list[Unit], unit: Unit | None, step: int) -> Unit | None:
    if not units:
        return None
    return units[(units.index(unit) + step) % len(units)] if unit in units else units[min(step, 0)]


class Orders:
    """It lasts for one turn, since a unit stays selected from one action to the next."""

    def __init__(self, session: Session, board_: Board, panel_: Panel, menu: Menu) -> None:
        self.session = session
        self.board = board_
        self.panel = panel_
        self.menu = menu
        self.mode = Mode.CHOOSING
        self.selected: Square | None = None
        self._aim: Square | None = None
        self._refusal = ""

    def refuse(self, reason: str) -> None:
        self.session.pc.speaker.play(sounds.REFUSAL)
        self._refusal = reason

    async def ask(self, view: View) -> Action:
        if self.mode is Mode.AIMING and (unit := self._unit(view)):
            spent = play.why_no_attack(view, unit) or not play.targets(view, unit)
            if spent and not self._refusal:
                self.mode = Mode.SELECTED
        while True:
            buttons = self._draw(view)
            pointed = self._pointed()
            while isinstance(control := await self.session.controls.next(), Hover):
                if pointed != (pointed := self._pointed()):
                    self._point(view, pointed)
            self._refusal = ""
            action = None
            if button := widgets.chosen(buttons, control):
                action = await self._command(view, button.key)
            elif is_back(control):
                self._back()
            elif isinstance(control, Key):
                action = await self._command(view, control.name)
            elif isinstance(control, Click):
                action = self._click(view, control)
            if action:
                return action

    def _unit(self, view: View) -> Unit | None:
        return view.unit_at(*self.selected) if self.selected else None

    def _target(self, view: View) -> Unit | None:
        unit = self._unit(view)
        targets = play.targets(view, unit) if unit and self.mode is Mode.AIMING else []
        return next((target for target in targets if target.square == self._aim), targets[0] if targets else None)

    def _pointed(self) -> Square | None:
        return self.board.square_at(*self.session.pc.mouse.pixel)

    def _select(self, unit: Unit | None) -> None:
        self.selected, self.mode = (unit.square, Mode.SELECTED) if unit else (None, Mode.CHOOSING)

    def _back(self) -> None:
        if self.mode in (Mode.MOVING, Mode.AIMING):
            self.mode = Mode.SELECTED
        else:
            self._select(None)

    def _click(self, view: View, click: Click) -> Action | None:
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
        elif panel.KEYS_ONLY.holds(click.x, click.y):
            self.refuse("Skip and Quit work by key only: press S or Q.")
        return None

    async def _command(self, view: View, key: str) -> Action | None:
        unit, target = self._unit(view), self._target(view)
        if unit and self.mode is Mode.AIMING and key in (*_CYCLE_TARGETS, "F", "Enter", "Space"):
            if not target:
                self.refuse("No enemy is within this unit's range.")
            elif key in _CYCLE_TARGETS:
                self._aim = (_after(play.targets(view, unit), target, _CYCLE_TARGETS[key]) or target).square
            else:
                return Attack(unit.x, unit.y, target.x, target.y)
        elif key in (*_ARROWS, "M", "A"):
            return self._order(view, unit, key)
        elif key in _CYCLE:
            self._select(_after(view.team(view.to_move), unit, _CYCLE[key]))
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
            await self.menu.obey(key, view)
        return None

    def _order(self, view: View, unit: Unit | None, key: str) -> Action | None:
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
        self.panel.standing(view)
        if unit:
            self.panel.card(view, unit)
        else:
            self.panel.loupe(self._pointed() or view.team(view.to_move)[0].square)
        self.panel.pointed(view, self._pointed())
        buttons = panel.command_buttons(self._commands(view, unit))
        self.panel.commands(buttons, self.mode is not Mode.MOVING, self.mode is not Mode.MOVING)
        return buttons

    def _draw_orders(self, view: View, unit: Unit | None) -> None:
        self.board.draw(view.units, unit)
        if unit:
            if self.mode is not Mode.AIMING:
                self.board.mark_reach(view, unit)
            self.board.mark_range(view, unit, self._target(view))
        self.panel.instruct(self._refusal or self._instructions(view, unit), RED if self._refusal else WHITE)

    def _point(self, view: View, square: Square | None) -> None:
        self.panel.pointed(view, square)
        unit = self._unit(view)
        if square and not unit:
            self.panel.loupe(square)
        elif unit and self.mode is Mode.AIMING and square in [target.square for target in play.targets(view, unit)]:
            self._aim, self._refusal = square, ""
            self._draw_orders(view, unit)

    def _commands(self, view: View, unit: Unit | None) -> list[tuple[str, str, bool]]:
        if not unit:
            return [*self.menu.commands, ("Next unit", "N", True)]
        own = unit.team == view.to_move
        move, attack = ("Move", "M", own), ("Attack", "A", own and not play.why_no_attack(view, unit))
        if self.mode is Mode.MOVING:
            move = ("Done", "D", True)
        elif self.mode is Mode.AIMING:
            attack = ("Fire", "F", self._target(view) is not None)
        return [move, attack, ("Cancel", "C", True), ("Next" if self.mode is Mode.AIMING else "Next unit", "N", True)]

    def _instructions(self, view: View, unit: Unit | None) -> str:
        if not unit:
            whom = "all enemy leaders" if len(view.ranked(3 - view.to_move, LEADER)) > 1 else "the enemy leader"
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
            can_fire = in_range and not play.why_no_attack(view, unit)
            how = "Move with the cursor keys, " + ("or press A to attack." if can_fire else "or choose a command.")
            return f"{how}\n\n{enemies}"
        if target := self._target(view):
            odds = f"{play.chance(view, unit, target) * 100 // DIE}% to hit, for {ATTACK_MP} MP."
            how = "Click a framed enemy, or press Enter to fire and Tab for the next."
            return f"Target: {fit(view.name_of(target), 18)}\n{odds}\n{how}"
        return "No enemy is in range.\nA leader can be attacked only from a square next to it."

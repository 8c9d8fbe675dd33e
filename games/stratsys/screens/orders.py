"""Turns a person's keys and clicks into actions (SS-7, SS-22, SS-23, SS-52)."""

from enum import Enum, auto
from functools import partial

from games.stratsys.rules import play
from games.stratsys.rules.actions import Action, Attack, Move, Resign, Skip
from games.stratsys.rules.state import ATTACK_MP, DIE, IMPASSABLE, LEADER, Square, Unit, View, enemy_of, on_map
from games.stratsys.screens import advice, sounds
from games.stratsys.screens.board import Board
from games.stratsys.screens.look import RED, WHITE
from games.stratsys.screens.menu import Menu
from games.stratsys.screens.panel import KEYS_ONLY, Command, Panel
from retro.machine.keyboard import Key
from retro.rules.report_line import Place
from retro.rules.undo import Undo
from retro.sdk.session import Session
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, is_back
from retro.ui.report import show_log
from retro.ui.widgets import Button, fit
from vga import Rect

_ARROWS = {"Up": "north", "Down": "south", "Left": "west", "Right": "east"}
CYCLE_KEYS = {"Tab": 1, "N": 1, "Shift+Tab": -1}
_WALK_FRAMES = 3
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


def _warning(view: View, enemy: Unit, leader: Unit) -> str:
    odds = play.chance(view, enemy, leader) * 100 // DIE
    return f"Their {fit(view.name_of(enemy), 15)} can attack your leader next turn ({odds}% a shot)."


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
        self._steps: list[Move] = []
        """The rest of a walk that a click has ordered."""
        self._walks: dict[int, int] = {}
        """The steps of each walk that can be undone, by how many actions could be when it had ended."""
        self._visited: Square | None = None
        """The place of a report's line, which is marked until the next input."""
        self._threat: tuple[Unit, Unit] | None = None

    def refuse(self, reason: str) -> None:
        """Beep, and show why in the instruction box until the next input (SS-13)."""
        self.session.pc.speaker.play(sounds.REFUSAL)
        self._refusal = reason

    async def ask(self, view: View) -> Action | Undo:
        """Take input until it gives an action, and return that."""
        if self._steps:
            self.board.draw(view, self.selected)
            self.panel.draw_status(view)
            await self.session.controls.pause(_WALK_FRAMES)
            return self._steps.pop(0)
        if not self.session.can_undo:
            self._walks.clear()
        self._threat = advice.threat(view, view.to_move)
        unit = self._unit(view)
        if unit and self.mode is Mode.AIMING and not self._refusal and not _can_fire(view, unit):
            self.mode = Mode.SELECTED
        while True:
            buttons = self._draw(view)
            with self.session.controls.offering(partial(self._places, view, buttons)):
                control = await self._next_press(view)
            self._refusal, self._visited = "", None
            action = None
            if button := widgets.chosen(buttons, control):
                action = await self._handle_key(view, button.key)
            elif is_back(control):
                self._back()
            elif self.panel.report.takes(control) and (self.panel.shows_report or isinstance(control, Key)):
                self._visit(self.panel.report.handle(control))
                self.panel.draw_report()
            elif self.menu.scroll(control, self._unit(view) is not None):
                continue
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

    def _places(self, view: View, buttons: list[Button]) -> list[Rect]:
        """Return what a pad's taps jump between: the buttons, and the units that can be selected or fired at."""
        unit = self._unit(view)
        units = play.targets(view, unit) if unit else view.team(view.to_move)
        return [*self.board.rects_of(units), *(button.rect for button in buttons if button.enabled)]

    def _visit(self, place: Place) -> None:
        """Mark a place of the report or the log on the map, and show it in the magnifier."""
        if len(place) == 2 and on_map(*place):
            self._select(None)
            self._visited = place
            self.board.bring_into_view(place)

    def _undo(self) -> Undo | None:
        """Return the request to take back the last step or the last whole walk, or refuse."""
        if self.menu.is_original:
            return None
        if not self.session.can_undo:
            self.refuse("Nothing to undo. Only this turn's steps since the last attack can be taken back.")
            return None
        self.mode = Mode.SELECTED
        return Undo(self._walks.pop(len(self.session.undoable), 1))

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
        if unit:
            self.board.bring_into_view(unit.square)

    def _back(self) -> None:
        if self.mode in (Mode.MOVING, Mode.AIMING):
            self.mode = Mode.SELECTED
        else:
            self._select(None)

    def _handle_click(self, view: View, click: Click) -> Action | Undo | None:
        unit, square = self._unit(view), self.board.square_at(click.x, click.y)
        if not square:
            if self.menu.is_original and KEYS_ONLY.holds(click.x, click.y):
                self.refuse("Skip and Quit work by key only: press S or Q.")
            return None
        there = view.unit_at(*square)
        if not unit or unit.team != view.to_move or (there and there.team == unit.team):
            self._select(there)
        elif self.mode is Mode.AIMING and (there or self.menu.is_original):
            self._aim = square
            return Attack(unit.x, unit.y, *square)
        elif not there:
            return self._start_walk(view, unit, square)
        elif not self.menu.is_original and _can_fire(view, unit) and there in play.targets(view, unit):
            # The first click shows the chance, as pointing does for those who have a mouse.
            self.mode, self._aim = Mode.AIMING, square
        else:
            self._select(there)
        return None

    def _start_walk(self, view: View, unit: Unit, goal: Square) -> Move | None:
        """Return the first step of a walk to a square, and keep the rest. Refuse if it cannot be reached."""
        if self.menu.is_original:
            self.refuse("Units are moved with the cursor keys.")
        elif self.mode is Mode.AIMING:
            # No dots show while aiming, so this is more likely a missed target than a wish to walk.
            self.refuse("There is no enemy there. Click a framed one, or Move to walk.")
        elif steps := advice.walk(view, unit, goal):
            self.mode = Mode.SELECTED
            self._walks[len(self.session.undoable) + len(steps)] = len(steps)
            first, *self._steps = steps
            return first
        elif view.ground_at(*goal) == IMPASSABLE:
            self.refuse("That square is impassable.")
        else:
            self.refuse(f"This unit cannot get there with {view.mp} MP. The dots show where it can.")
        return None

    async def _handle_key(self, view: View, key: str) -> Action | Undo | None:
        unit, target = self._unit(view), self._target(view)
        if unit and self.mode is Mode.AIMING and key in (*_CYCLE_TARGETS, "F", "Enter", "Space"):
            if not target:
                self.refuse("No enemy is within this unit's range.")
            elif key in _CYCLE_TARGETS:
                self._aim = (cycled(play.targets(view, unit), target, _CYCLE_TARGETS[key]) or target).square
                self.board.bring_into_view(self._aim)
            else:
                return Attack(unit.x, unit.y, target.x, target.y)
        elif key in (*_ARROWS, "M", "A"):
            return self._handle_unit_key(view, unit, key)
        elif key in CYCLE_KEYS:
            self._select(cycled(view.team(view.to_move), unit, CYCLE_KEYS[key]))
        elif self.menu.is_original and self.mode is Mode.MOVING and key in ("S", "Q"):
            self.refuse("Skip and Quit do not work while a unit is being moved. Press Enter first.")
        elif self.mode is Mode.MOVING and key in ("D", "Enter", "Space"):
            self._back()
        elif unit and key == "C":
            self._select(None)
        else:
            return await self._handle_turn_key(view, key)
        return None

    async def _handle_turn_key(self, view: View, key: str) -> Action | Undo | None:
        """Handle a key that concerns no unit."""
        popups = self.menu.popups
        if key == "S":
            question = f"You have {view.mp} MP left. Are you sure?"
            if self._threat:
                question = f"{_warning(view, *self._threat)}\n\n{question}"
            if await popups.confirm("Skip your turn", question):
                return Skip()
        elif key == "E":
            if await popups.confirm("Resign", f"Team {enemy_of(view.to_move)} will win. Are you sure?"):
                return Resign()
        elif key == "U":
            return self._undo()
        elif key == "G":
            self._visit(await show_log(popups, self.session.log(view.to_move).lines))
        else:
            await self.menu.handle(key, view)
        return None

    def _handle_unit_key(self, view: View, unit: Unit | None, key: str) -> Action | Undo | None:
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
        self.panel.draw_status(view, self._threat is not None)
        if unit:
            self.panel.draw_unit(view, unit)
        else:
            square = self._visited or self._pointed() or view.team(view.to_move)[0].square
            self.panel.draw_surroundings(self.board.grid, square)
        if self._visited:
            self.board.draw_sight(self._visited)
        return self.menu.draw(self._commands(view, unit), is_own_turn=True, is_idle=self.mode is not Mode.MOVING)

    def _draw_orders(self, view: View, unit: Unit | None) -> None:
        """Draw all that depends on the square under the mouse: the board, the instructions and the square's line."""
        pointed, cost = self._pointed(), 0
        self.board.draw(view, unit.square if unit else None)
        if unit:
            if self.mode is not Mode.AIMING:
                self.board.draw_reach(view, unit)
            self.board.draw_range(view, unit, self._target(view))
            if pointed and self._can_walk(view, unit) and (steps := advice.walk(view, unit, pointed)):
                self.board.draw_walk(steps)
                cost = sum(play.step_cost(view, unit, (step.x, step.y)) for step in steps)
        self.panel.draw_square_info(view, self._visited or pointed, cost)
        if self._refusal:
            self.panel.instruct(self._refusal, RED)
        else:
            self.panel.instruct(self._instructions(view, unit), WHITE)

    def _can_walk(self, view: View, unit: Unit) -> bool:
        """Tell whether a click would make a unit walk. While the cursor keys move it, the mouse is not followed."""
        return unit.team == view.to_move and self.mode is Mode.SELECTED and not self.menu.is_original

    def _handle_hover(self, view: View, square: Square | None) -> None:
        unit = self._unit(view)
        if unit and self.mode is Mode.AIMING and square in [target.square for target in play.targets(view, unit)]:
            self._aim = square
            self._refusal = ""
            self._draw_orders(view, unit)
        elif unit and self._can_walk(view, unit):
            self._draw_orders(view, unit)
        else:
            self.panel.draw_square_info(view, square)
            if square and not unit:
                self.panel.draw_surroundings(self.board.grid, square)

    def _commands(self, view: View, unit: Unit | None) -> list[Command]:
        if not unit:
            return []
        is_own = unit.team == view.to_move
        move = Command("Move", "M", is_own)
        attack = Command("Attack", "A", is_own and not play.why_no_attack(view, unit))
        if self.mode is Mode.MOVING:
            move = Command("Done", "D")
        elif self.mode is Mode.AIMING:
            attack = Command("Fire", "F", self._target(view) is not None)
        return [move, attack, Command("Next" if self.mode is Mode.AIMING else "Next unit", "N"), Command("Cancel", "C")]

    def _instructions(self, view: View, unit: Unit | None) -> str:
        if not unit:
            whom = "all enemy leaders" if len(view.ranked(enemy_of(view.to_move), LEADER)) > 1 else "the enemy leader"
            aim = _warning(view, *self._threat) if self._threat else f"\nDestroy {whom}, and protect your own."
            return f"Team {view.to_move}, select a unit:\nclick it, or press Tab.\n{aim}"
        if unit.team != view.to_move:
            return "An enemy. The dots show where it can go next turn, and the box how far it fires from here."
        in_range = len(play.targets(view, unit))
        enemies = f"Enemies in range: {in_range or 'none'}."
        if self.mode is Mode.MOVING:
            cost = play.step_cost(view, unit, unit.square)
            how = "Move with the cursor keys." if self.menu.is_original else "Cursor keys, or a click."
            return f"{how}\nA step here costs {cost} MP.\nPress Enter when done.\n\n{enemies}"
        if self.mode is Mode.SELECTED and not self.menu.is_original:
            aiming = " To aim, click a framed enemy or press A." if _can_fire(view, unit) else "\n"
            return f"Click a dot to walk, or use the cursor keys.{aiming}\n{enemies}"
        if self.mode is Mode.SELECTED:
            otherwise = "press A to attack" if _can_fire(view, unit) else "choose a command"
            return f"Move with the cursor keys, or {otherwise}.\n\n{enemies}"
        if target := self._target(view):
            odds = f"{play.chance(view, unit, target) * 100 // DIE}% to hit, for {ATTACK_MP} MP."
            how = "Click a framed enemy, or press Enter to fire and Tab for the next."
            return f"Target: {fit(view.name_of(target), 18)}\n{odds}\n{how}"
        return "No enemy is in range.\nA leader can be attacked only from a square next to it."

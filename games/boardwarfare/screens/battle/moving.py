"""A person's phases 1 and 5: walking, flying, orders and an Engineer's works (BW-50, BW-100, BW-127, BW-174)."""

from functools import partial

from games.boardwarfare.art import theme
from games.boardwarfare.rules import engineers, hexes, movement
from games.boardwarfare.rules.actions import JOBS, Action, Done, Fly, Job, Move, Work
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.rules.stats import AIRCRAFT, Kind
from games.boardwarfare.screens.battle import preview, routes, words
from games.boardwarfare.screens.battle.commands import Command, Look, Pick
from games.boardwarfare.screens.battle.overlays import Overlays
from games.boardwarfare.screens.battle.phase import MapPhase, units_text
from games.boardwarfare.ui.parts import Choice

_JOB_ORDER: tuple[Job, ...] = ("defuse", "bridge", "fortify", "road", "airfield", "mine", "demolish")
"""The order of the Engineer's menu. It opens on the first, so what does harm comes last."""
_GROUP_RADII = (2, 5)
"""How far round the selected unit a group reaches after one press and after two. The third takes the whole army."""

_SKIP = "Skip", "S"
_SLEEP = "Sleep (z)", "Z"
_GROUP = "Group (a)", "A"
_WIDEN = "Widen (a)", "A"
_ALL = "Group all (a)", "A"
_CANCEL = "Cancel", "C"
_MARCH = "March (f)", "F"


def ready_units(view: View) -> list[int]:
    """Return the hexes of the player's units that can still walk, fly or work."""
    stepping = {move.unit for move in movement.single_steps(view)[0]}
    return [
        unit.hex
        for unit in view.army(view.seat)
        if unit.hex in stepping
        or movement.can_fly(view, unit)
        or engineers.jobs(view, unit)
        or routes.walks_to(view, unit)
    ]


class MovementPhase(MapPhase):
    """Asks for moves: the player picks a unit or a group, and then where it goes."""

    _walking = False
    """Whether the selection is to go on the ground, although it could fly."""
    _group: frozenset[int] = frozenset()
    """The hexes of the group that is selected, if one is."""
    _widenings = 0
    _ending = False
    """Whether the phase is to end once the standing orders are carried out."""
    _marching = False

    @property
    def is_marching(self) -> bool:
        """Whether the last action was one step of several units' orders, which is shown without a pause."""
        return self._marching and self.selected is None

    def select(self, hex_: int) -> None:
        """Select a unit, which will fly if it can."""
        super().select(hex_)
        self._walking = False
        self._group = frozenset()

    def end(self) -> None:
        """Carry out the standing orders, and then end the phase unless one of them is halted."""
        self._ending = True
        self._select_none()
        self.orders.march(list(self.orders.going))

    async def ask(self, view: View) -> Action:
        """Return the player's next move, flight or work, or the end of the phase."""
        ready: list[int] | None = None
        looked_at: int | None = None
        while True:
            move = self.orders.next_move(view)
            self._marching = move is not None
            if move:
                return move
            if ready is None:
                ready = ready_units(view)
                if self.selected not in ready:
                    self.selected = None
            if self.orders.halted:
                self._tell_of_halts()
            if self._ending:
                self.orders.unmoved = len(self.waiting(ready)) if self.has_aids and view.phase == "movement" else 0
                return Done()
            self._update_display(view, ready, looked_at)
            if looked_at is not None:
                self._describe(view, looked_at)
            command = await self.commands.next(partial(self._update_display, view, ready))
            self.display.message = ""
            looked_at = None
            if self.has_aids and self._give_order(view, ready, command):
                continue
            unit = self.selected_unit(view)
            action: Move | Fly | Work | None = None
            match command:
                case Pick(hex_) if (other := view.unit_at(hex_)) and other.team == view.seat:
                    self.selected = None if hex_ == self.selected else hex_
                    self._walking = False
                case Pick(hex_) if unit:
                    action = Fly(unit.hex, hex_) if self._flies(view, unit) else Move(unit.hex, (hex_,))
                case Pick(hex_) | Look(hex_):
                    looked_at = hex_
                case "X":
                    self.end()
                case "N" | "Space" | "Tab":
                    self.select_next(self.waiting(ready))
                case "Esc":
                    self._select_none()
                case "G":
                    self._walking = not self._walking
                case "E" if unit:
                    if job := await self._choose_job(view, unit):
                        action = Work(unit.hex, job)
            if action:
                self.orders.note_action(action.unit)
                return action

    def waiting(self, ready: list[int]) -> list[int]:
        """Return those of the units that can act which have no orders, and have not moved in this phase."""
        if not self.has_aids:
            return ready
        return [hex_ for hex_ in ready if not self.orders.has_orders(hex_) and hex_ not in self.orders.moved]

    def _select_none(self) -> None:
        self.selected = None
        self._group = frozenset()

    def _selection(self, view: View) -> list[Unit]:
        """Return the units of the group, or else the selected unit, if any."""
        return [unit for unit in view.army(view.seat) if unit.hex in (self._group or (self.selected,))]

    def _give_order(self, view: View, ready: list[int], command: Command) -> bool:
        """Handle a command that belongs to the aids, and return whether it was one."""
        orders, units = self.orders, self._selection(view)
        match command:
            case Pick(hex_) if (other := view.unit_at(hex_)) and other.team == view.seat:
                if not self._group or other.kind in AIRCRAFT:
                    return False
                self._group ^= {hex_}
            case Pick(hex_) if self._group or (units and self._is_far(view, units[0], hex_)):
                self._send(view, units, hex_)
            case "A":
                self._widen_group(view)
            case "S" | "Z" if units:
                for unit in units:
                    orders.cancel(unit.hex)
                    (orders.skipped if command == "S" else orders.asleep).add(unit.hex)
                self._select_none()
                if waiting := self.waiting(ready):
                    self.select_next(waiting)
            case "C" if units:
                for unit in units:
                    orders.cancel(unit.hex)
            case "F":
                self._select_none()
                orders.march(list(orders.going))
            case _:
                return False
        return True

    def _reach(self, view: View, unit: Unit) -> list[int]:
        return (routes.flies_to if self._flies(view, unit) else routes.walks_to)(view, unit)

    def _is_far(self, view: View, unit: Unit, hex_: int) -> bool:
        """Return whether a click on a hex is a standing order. Any other is left to the rules, which may refuse it."""
        if unit.kind in AIRCRAFT or hex_ in self._reach(view, unit):
            return False
        return hexes.distance(unit.hex, hex_) > 1 or routes.can_stand_on(view, unit, hex_)

    def _send(self, view: View, units: list[Unit], goal: int) -> None:
        sent = self.orders.send(view, units, goal, by_air=not self._walking)
        if sent < len(units):
            self.display.message = f"There is no way there for {units_text(len(units) - sent)}."
        else:
            self.display.message = f"Sent off: {units_text(sent)}. Orders go on each turn, as you end the phase."
        if sent and self._group:
            self._select_none()

    def _widen_group(self, view: View) -> None:
        """Take the units round the selected one into a group. With none selected, take all that have no orders."""
        army = [unit.hex for unit in view.army(view.seat) if unit.kind not in AIRCRAFT]
        self._widenings = self._widenings + 1 if self._group else 0
        if self.selected is None and not self._group:
            army = [hex_ for hex_ in army if not self.orders.has_orders(hex_) and hex_ not in self.orders.moved]
        elif self.selected is not None and self._widenings < len(_GROUP_RADII):
            army = [hex_ for hex_ in army if hexes.distance(hex_, self.selected) <= _GROUP_RADII[self._widenings]]
        if not self._group:
            # Helicopters would leave the rest behind.
            self._walking = True
        self._group |= frozenset(army)
        if not self._group:
            self.display.message = "Every unit has orders or has moved. Click one first, to group those near it."

    def _tell_of_halts(self) -> None:
        """Say how many units an enemy has halted or woken, select one, and keep the phase open."""
        halted, self.orders.halted = self.orders.halted, []
        self.display.message = f"An enemy has appeared: new orders are needed for {units_text(len(halted))}."
        self._ending = False
        self.select(self.nearest(halted))

    def _flies(self, view: View, unit: Unit) -> bool:
        return movement.can_fly(view, unit) and not self._walking

    async def _choose_job(self, view: View, unit: Unit) -> Job | None:
        """Ask which work an Engineer is to do. Return None if it can do none, or the player cancels."""
        jobs = sorted(engineers.jobs(view, unit), key=_JOB_ORDER.index)
        if not jobs:
            self.display.message = engineers.why_not(view, unit, JOBS[0])
            return None
        index = await self.context.popups.pick("The Engineer's work here", [words.JOBS[job] for job in jobs])
        return None if index is None else jobs[index]

    def _describe(self, view: View, hex_: int) -> None:
        """Give the facts on a hex. For a hex that the selected unit could go to or attack, the preview stays."""
        display = self.display
        line, target = display.prompt, display.overlays.target
        self.describe_hex(view, hex_)
        if display.overlays.path or display.overlays.odds:
            display.message, display.prompt = f"{display.message} {display.prompt}", line
            display.overlays.target = target

    def _update_display(self, view: View, ready: list[int], pointed_at: int | None) -> None:
        """Set the overlays, the prompt and the buttons for the selection, and for the hex under the pointer."""
        display, orders = self.display, self.orders
        unit, waiting = self.selected_unit(view), self.waiting(ready)
        overlays = display.overlays = Overlays(unit, ready=waiting)
        overlays.marks = dict.fromkeys(orders.going, "»") | dict.fromkeys(orders.asleep, "z")
        choices = [("End phase (x)", "X"), ("Next", "N")]
        if self._group:
            overlays.rings = dict.fromkeys(sorted(self._group), theme.YELLOW)
            display.prompt = f"{units_text(len(self._group))}: click where to go. A click on a unit adds or drops it."
        elif unit is None:
            display.prompt = self._prompt_without_selection(waiting)
        else:
            self._show_reach(view, unit)
            if pointed_at is not None and pointed_at != unit.hex:
                line = preview.show(overlays, view, unit, pointed_at, self._flies(view, unit), self.has_aids)
                display.prompt = line or display.prompt
            elif order := orders.going.get(unit.hex):
                overlays.lines.append((unit.hex, order.goal, theme.WHITE))
        if any(movement.can_fly(view, each) for each in self._selection(view)):
            choices.append(("Fly (g)" if self._walking else "Ground", "G"))
        elif unit and unit.kind == Kind.ENGINEER and not self._group:
            choices.append(("Engineer", "E"))
        self.set_buttons(choices, self._orders_on_offer(view))

    def _prompt_without_selection(self, waiting: list[int]) -> str:
        if waiting and self.has_aids:
            have = "has" if len(waiting) == 1 else "have"
            start = f"{units_text(len(waiting))} with a yellow spot {have} not moved."
        elif waiting:
            start = "Click a unit with a yellow spot to move it."
        else:
            start = "No unit is waiting for orders." if self.has_aids else "No unit can move any more."
        return f"{start} x {'follows orders and ' if self.orders.going else ''}ends the phase."

    def _show_reach(self, view: View, unit: Unit) -> None:
        display, overlays = self.display, self.display.overlays
        if self._flies(view, unit):
            overlays.dots = dict.fromkeys(routes.flies_to(view, unit), theme.LIGHT_BLUE)
            display.prompt = "Click a hex to fly there, or press g to go on the ground."
            return
        stops = movement.enemy_zones(view, unit)
        overlays.dots = {hex_: theme.RED if hex_ in stops else theme.WHITE for hex_ in routes.walks_to(view, unit)}
        display.prompt = "Click a hex to go there." if overlays.dots else "This unit cannot move now."
        if theme.RED in overlays.dots.values():
            display.prompt += " At a red dot the enemy stops it."
        elif self.has_aids and overlays.dots:
            display.prompt += " Beyond the dots, it goes on each turn."
        if unit.kind == Kind.ENGINEER:
            display.prompt += " e: works."

    def _orders_on_offer(self, view: View) -> list[Choice]:
        units = self._selection(view)
        if not units:
            return [_ALL, _MARCH] if self.orders.going else [_ALL]
        cancel = [_CANCEL] if any(self.orders.has_orders(unit.hex) for unit in units) else []
        return [_WIDEN if self._group else _GROUP, _SKIP, _SLEEP, *cancel]

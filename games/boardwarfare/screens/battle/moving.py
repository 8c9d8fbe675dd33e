"""A person's phases 1 and 5: walking, flying and an Engineer's works (BW-50, BW-100, BW-127, BW-128)."""

from games.boardwarfare.art import theme
from games.boardwarfare.rules import engineers, ground, hexes, movement, weather
from games.boardwarfare.rules.actions import JOBS, Action, Done, Fly, Job, Move, Work
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.rules.stats import AIRCRAFT, Kind
from games.boardwarfare.screens.battle import words
from games.boardwarfare.screens.battle.commands import Look, Pick
from games.boardwarfare.screens.battle.overlays import Overlays
from games.boardwarfare.screens.battle.phase import MapPhase


def ready_units(view: View) -> list[int]:
    """Return the hexes of the player's units that can still walk, fly or work."""
    stepping = {move.unit for move in movement.single_steps(view)[0]}
    return [
        unit.hex
        for unit in view.army(view.seat)
        if unit.hex in stepping or movement.can_fly(view, unit) or engineers.jobs(view, unit) or _walks_to(view, unit)
    ]


def _walks_to(view: View, unit: Unit) -> list[int]:
    """Return the free hexes that a unit can reach on the ground."""
    units = view.by_hex()
    return [] if unit.kind in AIRCRAFT else [hex_ for hex_ in movement.reach(view, unit) if hex_ not in units]


def _flies_to(view: View, unit: Unit) -> list[int]:
    """Return the free hexes in a unit's air range that it can enter."""
    costs, units = ground.entry_costs(view, view.type_of(unit)), view.by_hex()
    in_range = (hexes.distances(unit.hex) <= weather.air_range(view, unit)).nonzero()[0].tolist()
    return [hex_ for hex_ in in_range if costs[hex_] and hex_ not in units]


class MovementPhase(MapPhase):
    """Asks for moves: the player picks a unit, and then where it goes."""

    _walking = False
    """Whether the selected unit is to go on the ground, although it could fly."""

    def select(self, hex_: int) -> None:
        """Select a unit, which will fly if it can."""
        super().select(hex_)
        self._walking = False

    async def ask(self, view: View) -> Action:
        """Return the player's next move, flight or work, or the end of the phase."""
        ready = ready_units(view)
        if self.selected not in ready:
            self.selected = None
        looked_at: int | None = None
        while True:
            unit = self.selected_unit(view)
            self._update_display(view, unit, ready)
            if looked_at is not None:
                self.describe_hex(view, looked_at)
            command = await self.commands.next()
            self.display.message = ""
            looked_at = None
            match command:
                case Pick(hex_) if (other := view.unit_at(hex_)) and other.team == view.seat:
                    self.selected = None if hex_ == self.selected else hex_
                    self._walking = False
                case Pick(hex_) if unit:
                    return Fly(unit.hex, hex_) if self._flies(view, unit) else Move(unit.hex, (hex_,))
                case Pick(hex_) | Look(hex_):
                    looked_at = hex_
                case "X":
                    return Done()
                case "N" | "Space" | "Tab":
                    self.select_next(ready)
                case "Esc":
                    self.selected = None
                case "G":
                    self._walking = not self._walking
                case "E" if unit:
                    if job := await self._choose_job(view, unit):
                        return Work(unit.hex, job)

    def _flies(self, view: View, unit: Unit) -> bool:
        return movement.can_fly(view, unit) and not self._walking

    async def _choose_job(self, view: View, unit: Unit) -> Job | None:
        """Ask which work an Engineer is to do. Return None if it can do none, or the player cancels."""
        jobs = engineers.jobs(view, unit)
        if not jobs:
            self.display.message = engineers.why_not(view, unit, JOBS[0])
            return None
        index = await self.context.popups.pick("The Engineer's work here", [words.JOBS[job] for job in jobs])
        return None if index is None else jobs[index]

    def _update_display(self, view: View, unit: Unit | None, ready: list[int]) -> None:
        """Set the overlays, the prompt and the buttons for the selected unit."""
        display = self.display
        overlays = display.overlays = Overlays(unit, ready=ready)
        if unit is None:
            display.prompt = "Click a unit with a yellow spot to move it." if ready else "No unit can move any more."
            display.prompt += " x ends the phase."
        elif self._flies(view, unit):
            overlays.dots = dict.fromkeys(_flies_to(view, unit), theme.LIGHT_BLUE)
            display.prompt = "Click a hex to fly there, or press g to go on the ground."
        else:
            stops = movement.enemy_zones(view, unit)
            overlays.dots = {hex_: theme.RED if hex_ in stops else theme.WHITE for hex_ in _walks_to(view, unit)}
            display.prompt = "Click a hex to go there." if overlays.dots else "This unit cannot move now."
            if theme.RED in overlays.dots.values():
                display.prompt += " At a red dot the enemy stops it."
        choices = [("End phase (x)", "X"), ("Next", "N")]
        if unit and movement.can_fly(view, unit):
            choices.append(("Fly (g)" if self._walking else "Ground", "G"))
        elif unit and unit.kind == Kind.ENGINEER:
            choices.append(("Engineer", "E"))
            display.prompt += " e: works."
        display.set_buttons(*choices)

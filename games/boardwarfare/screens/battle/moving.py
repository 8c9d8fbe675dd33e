"""A person's phases 1 and 5: walking, flying and an Engineer's works (BW-50, BW-100, BW-127, BW-128)."""

from games.boardwarfare.art import look
from games.boardwarfare.rules import engineers, ground, hexes, movement, paths, steps, weather
from games.boardwarfare.rules.actions import JOBS, Action, Done, Fly, Job, Move, Work
from games.boardwarfare.rules.figures import AIRCRAFT, Kind
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.screens.battle.commands import Look, Pick
from games.boardwarfare.screens.battle.display import Marks
from games.boardwarfare.screens.battle.phase import Phase

JOB_NAMES: dict[Job, str] = {
    "road": "Build a road",
    "bridge": "Build a bridge",
    "demolish": "Destroy the road or bridge",
    "airfield": "Build an airfield",
    "fortify": "Fortify",
    "mine": "Lay mines",
    "defuse": "Defuse the mines",
}


def _reach(view: View, unit: Unit) -> list[int]:
    units = view.by_hex()
    return [] if unit.kind in AIRCRAFT else [hex_ for hex_ in paths.reach(view, unit) if hex_ not in units]


def ready(view: View) -> list[int]:
    stepping = {move.unit for move in steps.single(view)[0]}
    return [
        unit.hex
        for unit in view.army(view.seat)
        if unit.hex in stepping or movement.can_fly(view, unit) or engineers.jobs(view, unit) or _reach(view, unit)
    ]


class Moving(Phase):
    _walking = False

    def select(self, hex_: int) -> None:
        super().select(hex_)
        self._walking = False

    async def ask(self, view: View) -> Action:
        display, able, looked = self.display, ready(view), None
        if self.selected not in able:
            self.selected = None
        while True:
            unit = self.unit(view)
            self._mark(view, unit, able)
            if looked is not None:
                self.tell_of(view, looked)
            command = await self.commands.next()
            display.news, looked = "", None
            match command:
                case Look(hex_):
                    looked = hex_
                case Pick(hex_) if (other := view.unit_at(hex_)) and other.team == view.seat:
                    self.selected, self._walking = None if hex_ == self.selected else hex_, False
                case Pick(hex_) if unit:
                    return Fly(unit.hex, hex_) if self._flies(view, unit) else Move(unit.hex, (hex_,))
                case Pick(hex_):
                    looked = hex_
                case "X":
                    return Done()
                case "N" | "Space" | "Tab":
                    self.select_next(able)
                case "Esc":
                    self.selected = None
                case "G":
                    self._walking = not self._walking
                case "E" if unit and (job := await self._choose_job(view, unit)):
                    return Work(unit.hex, job)

    def _flies(self, view: View, unit: Unit) -> bool:
        return movement.can_fly(view, unit) and not self._walking

    async def _choose_job(self, view: View, unit: Unit) -> Job | None:
        if not (jobs := engineers.jobs(view, unit)):
            self.display.news = engineers.why_not(view, unit, JOBS[0])
            return None
        place = await self.context.popups.pick("The Engineer's work here", [JOB_NAMES[job] for job in jobs])
        return None if place is None else jobs[place]

    def _mark(self, view: View, unit: Unit | None, able: list[int]) -> None:
        display, choices = self.display, [("End phase (x)", "X"), ("Next", "N")]
        display.marks = marks = Marks(unit, ready=able)
        if unit is None:
            display.prompt = "Click a unit with a yellow spot to move it." if able else "No unit can move any more."
            display.prompt += " x ends the phase."
        elif self._flies(view, unit):
            costs, units = ground.entry_costs(view, view.type_of(unit)), view.by_hex()
            near = (hexes.distances(unit.hex) <= weather.air_range(view, unit)).nonzero()[0].tolist()
            marks.dots = {hex_: look.LIGHT_BLUE for hex_ in near if costs[hex_] and hex_ not in units}
            display.prompt = "Click a hex to fly there, or press g to go on the ground."
        else:
            stops = paths.controlled(view, unit)
            marks.dots = {hex_: look.RED if hex_ in stops else look.WHITE for hex_ in _reach(view, unit)}
            display.prompt = "Click a hex to go there." if marks.dots else "This unit cannot move now."
            display.prompt += " At a red dot the enemy stops it." * (look.RED in marks.dots.values())
        if unit and movement.can_fly(view, unit):
            choices.append(("Fly (g)" if self._walking else "Ground", "G"))
        elif unit and unit.kind == Kind.ENGINEER:
            choices.append(("Engineer", "E"))
            display.prompt += " e: works."
        display.offer(*choices)

"""A person's phase 2: orders for aircraft and artillery (BW-91 to BW-94)."""

from fractions import Fraction

from games.boardwarfare.art import look
from games.boardwarfare.rules import combat, ground, hexes, missions, weather
from games.boardwarfare.rules.actions import Action, Cancel, Done, Land, Target
from games.boardwarfare.rules.figures import AIRCRAFT, Kind
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.screens.battle import words
from games.boardwarfare.screens.battle.commands import Look, Pick
from games.boardwarfare.screens.battle.display import Marks
from games.boardwarfare.screens.battle.phase import Phase


def ready(view: View) -> list[int]:
    """Those that have something to fire at, if only blind, or somewhere to go."""

    def has_work(unit: Unit) -> bool:
        reach = view.type_of(unit).range if unit.kind == Kind.FIELD_ARTILLERY else weather.air_range(view, unit)
        places = (hex_ for hex_ in (hexes.distances(unit.hex) <= reach).nonzero()[0].tolist() if not view.seen[hex_])
        return unit.hex in busy or any(not missions.why_no_target(view, unit, hex_) for hex_ in places)

    busy = {order.unit for order in missions.targets(view)} | {order.unit for order in missions.landings(view)}
    return [unit.hex for unit in view.army(view.seat) if missions.takes_part(view, unit) and has_work(unit)]


def _odds(view: View, attackers: list[Unit], target: Unit) -> str:
    """Bombardment does not use the table, so they are not in its whole steps."""
    ratio = sum((combat.full_attack(view, unit) for unit in attackers), Fraction(0)) / combat.defence(view, target)
    return f"{words.number(ratio * 10 // 1, 10)}:1"


class Strikes(Phase):
    async def ask(self, view: View) -> Action:
        display, able, looked = self.display, ready(view), None
        while True:
            unit = self.unit(view)
            idle = [u.hex for u in view.units if u.hex in able and u.target is None and u.destination is None]
            self._mark(view, unit, idle, looked)
            command = await self.commands.next()
            display.news, looked = "", None
            match command:
                case Pick(hex_) if hex_ == self.selected:
                    self.selected = None
                case Pick(hex_) if unit and (order := await self._order(view, unit, hex_)):
                    check = missions.why_no_target if isinstance(order, Target) else missions.why_no_landing
                    self.selected = self.selected if check(view, unit, hex_) else None
                    return order
                case Pick(hex_) if hex_ in able:
                    self.selected = hex_
                case Pick(hex_) | Look(hex_):
                    looked = hex_
                case "X":
                    return Done()
                case "C" if unit:
                    return Cancel(unit.hex)
                case "N" | "Space" | "Tab":
                    self.select_next(idle)
                case "Esc":
                    self.selected = None

    async def _order(self, view: View, unit: Unit, hex_: int) -> Target | Land | None:
        other, can_land = view.unit_at(hex_), not missions.why_no_landing(view, unit, hex_)
        if other and other.team == unit.team:
            if not can_land:
                return None
            text, choices = (
                "Another aircraft is there. It would have to leave.",
                [("Select it", "S"), ("Land there", "L")],
            )
            landing = await self.context.popups.choose("That base is in use", text, [*choices, ("Cancel", "C")]) == 1
            return Land(unit.hex, hex_) if landing else None
        if can_land and not missions.why_no_target(view, unit, hex_):
            choices = [("Bomb it", "B"), ("Land there", "L"), ("Cancel", "C")]
            choice = await self.context.popups.choose("Out of sight", "Nobody can see who is on that base.", choices)
            return (Target(unit.hex, hex_), Land(unit.hex, hex_), None)[choice]
        base = unit.kind in AIRCRAFT and not other and ground.is_base(view, hex_) and view.seen[hex_]
        return Land(unit.hex, hex_) if can_land or base else Target(unit.hex, hex_)

    def _mark(self, view: View, unit: Unit | None, idle: list[int], looked: int | None) -> None:
        display, army = self.display, view.army(view.seat)
        display.marks = marks = Marks(unit, ready=idle)
        for own in army:
            via = own.hex if own.target is None else own.target
            if own.target is not None:
                marks.lines.append((own.hex, via, look.YELLOW))
                enemy = view.unit_at(via)
                marks.tags[via] = _odds(view, [u for u in army if u.target == via], enemy) if enemy else "blind"
            if own.destination is not None:
                marks.lines.append((via, own.destination, look.LIGHT_BLUE))
        choices = [("Go (x)" if marks.lines else "End phase (x)", "X"), ("Next", "N")]
        display.offer(*choices, *[("Cancel", "C")] * bool(unit))
        if unit is None:
            display.prompt = "Click a gun or an aircraft with a yellow spot. " * bool(idle)
            display.prompt += "x carries out the orders." if marks.lines else "x ends the phase."
        else:
            marks.rings = {order.at: look.WHITE for order in missions.targets(view) if order.unit == unit.hex}
            marks.dots = {order.at: look.LIGHT_BLUE for order in missions.landings(view) if order.unit == unit.hex}
            aim = "a ringed enemy, or a hex out of sight" if marks.rings else "a hex out of sight to fire blind"
            aims = [aim] * (view.round > 1) + ["a blue dot to land"] * bool(marks.dots)
            display.prompt = f"Click {', or '.join(aims)}."
        at = unit.target if unit and looked is None else looked
        if looked is not None:
            self.tell_of(view, looked)
        if unit and at is not None and at in marks.rings and (enemy := view.unit_at(at)):
            marks.target = enemy
            marks.odds = _odds(view, [u for u in army if u.target == at or u is unit], enemy)

"""A person's phase 2: orders for aircraft and artillery (BW-91 to BW-94)."""

from collections.abc import Sequence
from functools import partial

from games.boardwarfare.art import theme
from games.boardwarfare.rules import ground, hexes, missions, weather
from games.boardwarfare.rules.actions import Action, Cancel, Done, Land, Target
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.rules.stats import AIRCRAFT, Kind
from games.boardwarfare.screens.battle import forecast, words
from games.boardwarfare.screens.battle.commands import Look, Pick
from games.boardwarfare.screens.battle.overlays import Overlays
from games.boardwarfare.screens.battle.phase import MapPhase

HEADLINE = "Phase 2: artillery and aircraft strike."
_ASSIGN = "Assign all (a)", "A"


def ready_units(view: View) -> list[int]:
    """Return the hexes of the player's guns and aircraft that can fire, if only blind, or change their base."""
    listed = {order.unit for order in missions.targets(view)} | {order.unit for order in missions.landings(view)}
    return [
        unit.hex
        for unit in view.army(view.seat)
        if missions.can_have_mission(view, unit) and (unit.hex in listed or _can_fire_blind(view, unit))
    ]


def _can_fire_blind(view: View, unit: Unit) -> bool:
    reach = view.type_of(unit).range if unit.kind == Kind.FIELD_ARTILLERY else weather.air_range(view, unit)
    in_range = (hexes.distances(unit.hex) <= reach).nonzero()[0].tolist()
    return any(not view.seen[hex_] and not missions.why_no_target(view, unit, hex_) for hex_ in in_range)


def _odds(view: View, attackers: list[Unit], target: Unit) -> str:
    """Return the odds of a bombardment to a tenth, since it does not use the table's whole steps."""
    ratio = missions.bombardment_odds(view, attackers, target)
    return f"{words.number(ratio * 10 // 1, 10)}:1"


class StrikePhase(MapPhase):
    """Asks for the orders of guns and aircraft: the player picks one, and then its target or its new base."""

    _planned: Sequence[Target] = ()
    """The targets that were assigned all at once, and have yet to be given."""

    async def ask(self, view: View) -> Action:
        """Return the player's next order or cancellation, or the end of the phase."""
        if self._planned:
            return self._next_planned()
        ready = ready_units(view)
        idle = [u.hex for u in view.units if u.hex in ready and u.target is None and u.destination is None]
        looked_at: int | None = None
        while True:
            unit = self.selected_unit(view)
            self._update_display(view, unit, idle, looked_at)
            command = await self.commands.next(partial(self._point_at, view, idle))
            self.display.message = ""
            looked_at = None
            match command:
                case Pick(hex_) if hex_ == self.selected:
                    self.selected = None
                case Pick(hex_):
                    if unit and (order := await self._order_for(view, unit, hex_)):
                        why_not = missions.why_no_target if isinstance(order, Target) else missions.why_no_landing
                        # After an order that the rules will refuse, the unit stays selected for another try.
                        if not why_not(view, unit, hex_):
                            self.selected = None
                        return order
                    if hex_ in ready:
                        self.selected = hex_
                    else:
                        looked_at = hex_
                case Look(hex_):
                    looked_at = hex_
                case "A" if self.has_aids:
                    self.selected = None
                    self._planned = forecast.plan_strikes(view)
                    if self._planned:
                        return self._next_planned()
                    self.display.message = "No gun or aircraft without orders has an enemy in sight and in range."
                case "X":
                    return Done()
                case "C" if unit:
                    return Cancel(unit.hex)
                case "N" | "Space" | "Tab":
                    self.select_next(idle)
                case "Esc":
                    self.selected = None

    def _next_planned(self) -> Target:
        strike, *self._planned = self._planned
        return strike

    def _point_at(self, view: View, idle: list[int], hex_: int | None) -> None:
        self._update_display(view, self.selected_unit(view), idle, None)
        self._show_forecast(view, hex_)

    async def _order_for(self, view: View, unit: Unit, hex_: int) -> Target | Land | None:
        """Return the order that a click on a hex gives to a unit, if any. Ask if the click could mean two things."""
        popups = self.context.popups
        other = view.unit_at(hex_)
        can_land = not missions.why_no_landing(view, unit, hex_)
        if other and other.team == unit.team:
            if not can_land:
                return None
            text = "Another aircraft is there. It would have to leave."
            choices = [("Select it", "S"), ("Land there", "L"), ("Cancel", "C")]
            choice = await popups.choose("That base is in use", text, choices)
            return Land(unit.hex, hex_) if choice == 1 else None
        if can_land and not missions.why_no_target(view, unit, hex_):
            choices = [("Bomb it", "B"), ("Land there", "L"), ("Cancel", "C")]
            choice = await popups.choose("Out of sight", "Nobody can see who is on that base.", choices)
            return (Target(unit.hex, hex_), Land(unit.hex, hex_), None)[choice]
        free_base = unit.kind in AIRCRAFT and not other and ground.is_base(view, hex_) and view.seen[hex_]
        return Land(unit.hex, hex_) if can_land or free_base else Target(unit.hex, hex_)

    def _update_display(self, view: View, unit: Unit | None, idle: list[int], looked_at: int | None) -> None:
        """Set the overlays, the prompt and the buttons for the orders given so far and the selected unit."""
        display = self.display
        overlays = display.overlays = Overlays(unit, ready=idle)
        self._add_orders(view)
        choices = [("Go (x)" if overlays.lines else "End phase (x)", "X"), ("Next", "N")]
        if unit is None:
            display.prompt = "Click a gun or an aircraft with a yellow spot. " if idle else ""
            display.prompt += "x carries out the orders." if overlays.lines else "x ends the phase."
        else:
            choices.append(("Cancel", "C"))
            self._add_choices(view, unit)
        self.set_buttons(choices, [_ASSIGN] if idle and view.round > 1 else [])
        if looked_at is not None:
            self.describe_hex(view, looked_at)
        display.headline = forecast.all_bombardments_text(view) or HEADLINE
        self._show_forecast(view, unit.target if unit and looked_at is None else looked_at)

    def _show_forecast(self, view: View, aim: int | None) -> None:
        """Show the odds and the mean loss of an enemy that is a target, or that the selected unit could join in on."""
        overlays = self.display.overlays
        if aim is not None and (aim in overlays.rings or aim in overlays.tags) and (enemy := view.unit_at(aim)):
            attackers = forecast.attackers_of(view, enemy, overlays.selected if aim in overlays.rings else None)
            overlays.target = enemy
            overlays.odds = _odds(view, attackers, enemy)
            overlays.losses = forecast.bombardment_lines(view, attackers, enemy)
            self.display.headline = forecast.bombardment_text(view, attackers, enemy)

    def _add_orders(self, view: View) -> None:
        """Add a line to the overlays for each order, and a tag with the odds for each target."""
        overlays, army = self.display.overlays, view.army(view.seat)
        for unit in army:
            via = unit.hex if unit.target is None else unit.target
            if unit.target is not None:
                overlays.lines.append((unit.hex, via, theme.YELLOW))
                enemy = view.unit_at(via)
                overlays.tags[via] = _odds(view, [u for u in army if u.target == via], enemy) if enemy else "blind"
            if unit.destination is not None:
                overlays.lines.append((via, unit.destination, theme.LIGHT_BLUE))

    def _add_choices(self, view: View, unit: Unit) -> None:
        """Ring a unit's possible targets, dot the bases where it can land, and say so in the prompt."""
        overlays = self.display.overlays
        overlays.rings = {order.at: theme.WHITE for order in missions.targets(view) if order.unit == unit.hex}
        overlays.dots = {order.at: theme.LIGHT_BLUE for order in missions.landings(view) if order.unit == unit.hex}
        aims = []
        if view.round > 1 and overlays.rings:
            aims.append("a ringed enemy, or a hex out of sight")
        elif view.round > 1:
            aims.append("a hex out of sight to fire blind")
        if overlays.dots:
            aims.append("a blue dot to land")
        self.display.prompt = f"Click {', or '.join(aims)}."

"""Turns a person's clicks into an action (WG-40, WG-44, WG-46, WG-51)."""

from games.wargame.rules import legality
from games.wargame.rules.actions import Action, Buy, Claim, Defend, Done, Move, Swap
from games.wargame.rules.state import STATS, Kind
from games.wargame.screens import art, layout, overview
from games.wargame.screens.commands import Commands
from games.wargame.screens.display import Display
from mouse import RIGHT
from retro.ui.controls import Click, Control, Controls, Hover, Scroll, is_back

_WHEEL_PIXELS = 24


class Orders:
    def __init__(self, controls: Controls, display: Display, commands: Commands) -> None:
        self._controls = controls
        self._display = display
        self._commands = commands

    async def ask(self) -> Action:
        display = self._display
        while True:
            display.hint = self._hint()
            display.draw()
            control = await self._next()
            display.warning = ""
            if await self._commands.obey(control):
                continue
            if isinstance(control, Scroll):
                display.chart.scroll(control.right * _WHEEL_PIXELS, control.down * _WHEEL_PIXELS)
            elif isinstance(control, Click) and (control.button != RIGHT or layout.MAIN.holds(control.x, control.y)):
                if (action := self._click(control) if display.private else self._claim(control)) is not None:
                    display.slot = None
                    return action
            elif is_back(control):
                display.slot = None

    async def _next(self) -> Control:
        """Meanwhile, pointing at a type button shows its figures."""
        display = self._display
        while isinstance(control := await self._controls.next(), Hover):
            if not display.warning:
                kind = _kind_at(*control)
                display.write(_figures(kind) if kind else display.hint)
        return control

    def _claim(self, click: Click) -> Action | None:
        zone = overview.zone_at(self._display.view, click.x, click.y)
        return None if zone is None else Claim(zone)

    def _click(self, click: Click) -> Action | None:
        display, view, (x, y, _) = self._display, self._display.view, click
        display.can_save = False
        if layout.MAIN.holds(x, y):
            return self._on_map(click)
        if layout.DONE.holds(x, y):
            return Done()
        for seat, rect in enumerate(layout.CAPITALS[: view.seats], 1):
            if rect.holds(x, y) and view.holds_capital(seat):
                return self._on_zone(view.capitals[seat - 1])
        if display.zone is None:
            return None
        if kind := _kind_at(x, y):
            return Buy(kind, display.zone)
        if layout.DEFEND.holds(x, y):
            return Defend(display.zone)
        troops = layout.TROOPS[: len(view.zones[display.zone].units)]
        slot = next((n for n, rect in enumerate(troops, 1) if rect.holds(x, y)), None)
        if slot and display.slot and slot != display.slot:
            return Swap(display.zone, display.slot, slot)
        display.slot = None if display.slot else slot
        return None

    def _on_map(self, click: Click) -> Action | None:
        display = self._display
        zone = display.chart.zone_at(click.x, click.y)
        if zone is None and not display.slot:
            display.chart.scroll(click.x - layout.MAIN.centre[0], click.y - layout.MAIN.centre[1])
        elif click.button == RIGHT and zone is not None and not display.slot:
            display.slot = self._next_to_go(zone)
        return self._on_zone(zone)

    def _next_to_go(self, to: int) -> int | None:
        """The first unit that can go there, or else one that will be told why not."""
        view, zone = self._display.view, self._display.zone
        if zone is None or view.phase != "movement":
            return None
        units = list(enumerate(view.zones[zone].units, 1))
        if not units:
            self._display.warn("You have no unit in the purple zone.")
            return None
        return max(units, key=lambda each: (to in legality.destinations(view, zone, each[1]), each[1].kind != "D"))[0]

    def _on_zone(self, zone: int | None) -> Action | None:
        display = self._display
        if display.slot and display.zone is not None and display.view.phase == "movement":
            if zone not in (None, display.zone):
                return Move(display.zone, display.slot, zone)
        elif zone is not None and not display.warning:
            display.select(zone)
        display.slot = None
        return None

    def _hint(self) -> str:
        display, view = self._display, self._display.view
        if not display.private or display.zone is None:
            return "Click a free zone " + ("to make it your capital." if view.phase == "capital" else "to claim it.")
        zone, moving = view.zones[display.zone], view.phase == "movement"
        if unit := display.unit:
            if not moving:
                return "Click another troop button to swap the two."
            if legality.destinations(view, display.zone, unit):
                return f"{STATS[unit.kind].name}: click a marked zone to go there."
            return legality.why_illegal(view, Move(display.zone, display.slot or 1, display.zone))
        if zone.owner != view.seat:
            return f"{art.name_of(zone.owner)} zone.\n" + ("You are attacking it." if zone.units else "Troops unknown.")
        if not moving:
            return "RECRUIT: pick a zone, then G, T, A or D. Or Done."
        if zone.under_attack:
            return "Under attack! Send help, or Defend to strike back."
        return "MOVE: pick a troop button, then a zone. Or Done."


def _kind_at(x: int, y: int) -> Kind | None:
    return next((kind for kind, rect in layout.TYPES.items() if rect.holds(x, y)), None)


def _figures(kind: Kind) -> str:
    unit = STATS[kind]
    return f"{unit.name}, ${unit.cost}\nAtt {unit.attack}  Def {unit.defence}  Strength {unit.strength}"

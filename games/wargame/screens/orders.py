"""Turns a person's clicks into an action (WG-40, WG-44, WG-46, WG-51)."""

from collections.abc import Callable

from games.wargame.rules import legality
from games.wargame.rules.actions import Action, Buy, Claim, Defend, Done, Move, Swap
from games.wargame.rules.state import STATS, Kind
from games.wargame.screens import art, layout, map_view
from games.wargame.screens.commands import Commands
from games.wargame.screens.display import Display
from mouse import LEFT, RIGHT
from retro.ui.controls import Click, Control, Controls, Hover, Scroll, is_back

_WHEEL_PIXELS = 24
_ORDER_BUTTONS = (*layout.TROOPS, layout.DEFEND, *layout.TYPES.values(), layout.DONE)


class OrderInput:
    """Reads a person's clicks until they make an action, and keeps the selection and the hint up to date meanwhile."""

    def __init__(self, controls: Controls, display: Display, commands: Commands) -> None:
        self._controls = controls
        self._display = display
        self._commands = commands

    async def ask(self) -> Action:
        """Return the person's next action, which may be illegal."""
        display = self._display
        while True:
            display.hint = self._hint()
            display.draw()
            control = await self._next_control()
            display.warning = ""
            if await self._commands.handle(control):
                continue
            if isinstance(control, Scroll):
                self._scroll(control)
            elif isinstance(control, Click) and (control.button != RIGHT or layout.MAIN.holds(control.x, control.y)):
                action = self._click(control) if display.private else self._claim(control)
                if action is not None:
                    display.slot = None
                    return action
            elif is_back(control):
                display.slot = None

    async def browse(self, is_over: Callable[[], bool]) -> None:
        """Let a person who is not to move look round the map and use the commands, until `is_over()`."""
        display = self._display
        display.draw()
        while control := await self._controls.until(is_over):
            if isinstance(control, Hover):
                continue
            display.warning = ""
            if not await self._commands.handle(control) and display.private:
                self._look_round(control)
            display.draw()

    def _look_round(self, control: Control) -> None:
        """Scroll, or select a zone, as a control asks. Refuse a click on any button that would give an order."""
        display = self._display
        if isinstance(control, Scroll):
            self._scroll(control)
        elif isinstance(control, Click) and layout.MAIN.holds(control.x, control.y):
            self._on_map(Click(control.x, control.y, LEFT))
        elif isinstance(control, Click):
            capital = self._capital_at(control.x, control.y)
            if capital is not None:
                display.select(capital)
            elif any(rect.holds(control.x, control.y) for rect in _ORDER_BUTTONS):
                display.warn("It is not your turn.")

    def _scroll(self, wheel: Scroll) -> None:
        self._display.map_view.scroll(wheel.right * _WHEEL_PIXELS, wheel.down * _WHEEL_PIXELS)

    def _capital_at(self, x: int, y: int) -> int | None:
        """Return the capital whose button is at a pixel, unless that button is blank."""
        view = self._display.view
        for seat, rect in enumerate(layout.CAPITALS[: view.seats], 1):
            if rect.holds(x, y) and view.holds_capital(seat):
                return view.capitals[seat - 1]
        return None

    async def _next_control(self) -> Control:
        """Wait for a click or a key. Meanwhile, pointing at a type button shows that unit's stats."""
        display = self._display
        while isinstance(control := await self._controls.next(), Hover):
            if not display.warning:
                kind = _kind_at(*control)
                display.write_hint(_stats_text(kind) if kind else display.hint)
        return control

    def _claim(self, click: Click) -> Action | None:
        zone = map_view.overview_zone_at(self._display.view, click.x, click.y)
        return None if zone is None else Claim(zone)

    def _click(self, click: Click) -> Action | None:
        """Return the action that a click completes, or None if it only changes the selection."""
        display, view = self._display, self._display.view
        x, y = click.x, click.y
        display.can_save = False
        if layout.MAIN.holds(x, y):
            return self._on_map(click)
        if layout.DONE.holds(x, y):
            return Done()
        capital = self._capital_at(x, y)
        if capital is not None:
            return self._on_zone(capital)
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
        zone = display.map_view.zone_at(click.x, click.y)
        if zone is None and not display.slot:
            display.map_view.scroll(click.x - layout.MAIN.centre[0], click.y - layout.MAIN.centre[1])
        elif click.button == RIGHT and zone is not None and not display.slot:
            display.slot = self._slot_to_send(zone)
        return self._on_zone(zone)

    def _slot_to_send(self, to: int) -> int | None:
        """Return the slot of the first unit that can go to a zone, or else of one whose refusal will say why not."""
        view, zone = self._display.view, self._display.zone
        if zone is None or view.phase != "movement":
            return None
        units = list(enumerate(view.zones[zone].units, 1))
        if not units:
            self._display.warn("You have no unit in the purple zone.")
            return None
        slot, _ = max(units, key=lambda each: (to in legality.destinations(view, zone, each[1]), each[1].kind != "D"))
        return slot

    def _on_zone(self, zone: int | None) -> Action | None:
        """Move the selected unit to a zone, or with no unit selected, select the zone."""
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
        zone = view.zones[display.zone]
        moving = view.phase == "movement"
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


def _stats_text(kind: Kind) -> str:
    unit = STATS[kind]
    return f"{unit.name}, ${unit.cost}\nAtt {unit.attack}  Def {unit.defence}  Strength {unit.strength}"

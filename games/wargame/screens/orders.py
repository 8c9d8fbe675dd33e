"""Turns a person's clicks and keys into actions (WG-40, WG-44, WG-46, WG-51, WG-60 to WG-63)."""

from collections.abc import Callable
from math import dist

from games.wargame import look
from games.wargame.rules.actions import Action, Buy, Claim, Defend, Done, Resign, Swap
from games.wargame.rules.state import CLAIMING_PHASES, Kind
from games.wargame.screens import aids, hints, layout, map_view
from games.wargame.screens.commands import Commands
from games.wargame.screens.display import Display
from mouse import RIGHT
from retro.ui.controls import Click, Control, Controls, Hover, Scroll, is_back, is_key, way
from vga import Rect
from vga.shapes import Point

_WHEEL_PIXELS = 24
_DRAG_PIXELS = 6
"""How far the pointer must go with the button down for a drag. A click that slips is none."""
_KINDS = {rect: kind for kind, rect in layout.TYPES.items()}
_ORDER_BUTTONS = (*layout.TROOPS, layout.DEFEND, layout.ALL, *_KINDS, layout.DONE)


class OrderInput:
    """Reads a person's input until it makes an action, and keeps the selection and the hint up to date meanwhile.

    The methods that take one input return the actions that it stands for, which are none if it only selects.
    """

    def __init__(self, controls: Controls, display: Display, commands: Commands) -> None:
        self._controls = controls
        self._display = display
        self._commands = commands
        self._waiting: list[Action] = []

    async def ask(self) -> Action:
        """Return the person's next action, which may be illegal."""
        display = self._display
        while not self._waiting:
            display.hint = hints.what_to_do(display)
            display.draw()
            control = await self._next_control()
            is_for_report = self._is_for_report(control)
            display.warning = ""
            if is_for_report:
                self._use_report(control)
            elif layout.button_of(control) == layout.QUIT:
                self._waiting = [Resign()] if await self._commands.quit_or_resign() else []
            elif not await self._commands.handle(control):
                self._waiting = await self._order(control) if display.private else self._claim(control)
        display.pick()
        display.shows_report = False
        return self._waiting.pop(0)

    async def browse(self, is_over: Callable[[], bool]) -> None:
        """Let a person who is not to move look round the map and use the commands, until `is_over()`."""
        display = self._display
        display.draw()
        while control := await self._controls.until(is_over):
            if isinstance(control, Hover):
                continue
            display.warning = ""
            if self._is_for_report(control):
                self._use_report(control)
            elif display.is_onlooker and self._switch_view(control):
                pass
            elif not await self._commands.handle(control) and display.private:
                display.shows_report = False
                if layout.button_of(control) in _ORDER_BUTTONS:
                    display.warn("It is not your turn.")
                else:
                    self._navigate(control)
            display.draw()

    def _switch_view(self, control: Control) -> bool:
        """Take an onlooker from the whole map to a part that scrolls, or back. Tell whether a control asks for it."""
        display = self._display
        if display.private and is_back(control):
            display.private = False
            display.select(None)
            return True
        if display.private or display.view.phase in CLAIMING_PHASES:
            return False
        zone = None
        if isinstance(control, Click):
            zone = map_view.overview_zone_at(display.view, control.x, control.y)
        elif isinstance(control, Scroll) or any(way(control)):
            zone = display.view.capitals[display.view.to_move - 1]
        if zone is not None:
            display.private = True
            display.select(zone)
        return zone is not None

    async def _next_control(self) -> Control:
        """Wait for a click or a key. Meanwhile, pointing at a button may explain it."""
        display = self._display
        while isinstance(control := await self._controls.next(), Hover):
            if not display.warning and (text := hints.about_button(display, layout.button_of(Click(*control)))):
                display.write_hint(text)
            else:
                display.draw_hint()
        return control

    def _is_for_report(self, control: Control) -> bool:
        """Tell whether a control is a click on the report, or its key, which also brings it back."""
        display = self._display
        is_in_reach = display.is_report_open if isinstance(control, Click) else display.private
        return is_in_reach and display.report.takes(control)

    def _use_report(self, control: Control) -> None:
        display = self._display
        display.shows_report = True
        display.pick()
        if place := display.report.handle(control):
            display.select(place[0])

    def _claim(self, control: Control) -> list[Action]:
        display, view = self._display, self._display.view
        zone = None
        if isinstance(control, Click):
            zone = map_view.overview_zone_at(view, control.x, control.y)
        elif is_key(control, "Space", "Enter"):
            zone = display.zone
        elif is_key(control, "Tab", "N"):
            display.select(aids.next_zone(view, display.zone))
        elif way(control) != (0, 0):
            self._step(way(control))
        return [] if zone is None else [Claim(zone)]

    async def _order(self, control: Control) -> list[Action]:
        display = self._display
        button = layout.button_of(control)
        if isinstance(control, Click) and control.button == RIGHT and display.has_aids:
            if layout.MAIN.holds(control.x, control.y) and not display.slots:
                return await self._on_right_button(control)
            if button in _KINDS:
                return self._buy(_KINDS[button], as_many=True)
        if isinstance(control, Click) and layout.MAIN.holds(control.x, control.y):
            display.can_save = display.shows_report = False
            return await self._on_map(control)
        if is_back(control):
            display.pick()
            return []
        if button in _ORDER_BUTTONS:
            display.can_save = False
            actions = self._on_button(button, by_key=not isinstance(control, Click))
            if not actions and button in layout.TROOPS and isinstance(control, Click):
                return self._send(await self._drop_zone(control))
            return actions
        if is_key(control, "Space"):
            return self._send(display.aim) or self._buy_again(display.zone)
        if display.is_sending and button in layout.CAPITALS:
            return self._send(self._capital_of(button))
        self._navigate(control)
        return []

    # Looking round.

    def _navigate(self, control: Control) -> None:
        """Scroll, select a zone or choose a destination, as a control asks."""
        display = self._display
        button = layout.button_of(control)
        if isinstance(control, Scroll):
            display.map_view.scroll(control.right * _WHEEL_PIXELS, control.down * _WHEEL_PIXELS)
            return
        if isinstance(control, Click) and layout.MAIN.holds(control.x, control.y):
            self._select_or_scroll(control)
        elif button in layout.CAPITALS:
            if (capital := self._capital_of(button)) is not None:
                display.select(capital)
        elif is_key(control, "Tab") or (button == layout.NEXT and display.has_aids):
            self._next()
        elif button == layout.MAP and display.has_aids:
            display.map_view.is_whole = not display.map_view.is_whole
        elif way(control) != (0, 0):
            self._step(way(control))
        else:
            return
        display.can_save = False

    def _select_or_scroll(self, click: Click) -> None:
        display = self._display
        zone = display.map_view.zone_at(click.x, click.y)
        if zone is not None:
            display.select(zone)
        else:
            display.map_view.scroll(click.x - layout.MAIN.centre[0], click.y - layout.MAIN.centre[1])

    def _capital_of(self, button: Rect) -> int | None:
        """Return the capital that a button stands for, unless it is blank."""
        view, seat = self._display.view, layout.CAPITALS.index(button) + 1
        return view.capitals[seat - 1] if seat <= view.seats and view.holds_capital(seat) else None

    def _next(self) -> None:
        display = self._display
        if display.is_sending:
            display.aim = aids.next_of(display.destinations, display.aim)
        elif (zone := aids.next_zone(display.view, display.zone)) is not None:
            display.select(zone)
        else:
            display.warn("No unit is left to move." if display.view.phase == "movement" else "No zone has room.")

    def _step(self, direction: tuple[int, int]) -> None:
        """Select the zone in a direction, or with units selected, aim at the destination there."""
        display, view = self._display, self._display.view
        if display.zone is None:
            display.select(aids.next_zone(view, None))
        elif display.is_sending:
            start = display.zone if display.aim is None else display.aim
            aim = aids.zone_towards(view, start, direction, display.destinations)
            display.aim = display.aim if aim is None else aim
        elif (zone := aids.zone_towards(view, display.zone, direction, range(len(view.zones)))) is not None:
            display.select(zone)

    # Orders.

    def _on_button(self, button: Rect, by_key: bool) -> list[Action]:
        display, view, zone = self._display, self._display.view, self._display.zone
        if button == layout.DONE:
            # Somebody who has just aimed means to confirm that, and not to end his move.
            return (by_key and self._send(display.aim)) or [Done()]
        if zone is None:
            return []
        if button in _KINDS:
            return self._buy(_KINDS[button], as_many=display.all_is_on)
        if button == layout.DEFEND:
            return [Defend(zone)]
        if button == layout.ALL:
            self._switch_all(zone)
            return []
        slot = layout.TROOPS.index(button) + 1
        if slot > len(view.zones[zone].units) or (display.slots == (slot,) and not display.all_is_on):
            display.pick()
        elif display.slots and not display.all_is_on:
            return [Swap(zone, display.slots[0], slot)]
        else:
            display.pick(slot)
        return []

    def _switch_all(self, zone: int) -> None:
        display = self._display
        if display.all_is_on or not display.has_aids:
            display.pick()
        elif display.view.phase != "movement":
            display.pick(all_is_on=True)
        elif slots := aids.movable_slots(display.view, zone):
            display.pick(*slots, all_is_on=True)
        else:
            display.warn("No unit in the purple zone can move.")

    async def _on_map(self, click: Click) -> list[Action]:
        display, view = self._display, self._display.view
        zone = display.map_view.zone_at(click.x, click.y)
        if display.is_sending:
            actions = self._send(zone)
            display.pick()
            return actions
        if zone is not None and view.phase == "movement" and (slots := aids.movable_slots(view, zone)):
            # The map must not scroll under a drag.
            display.zone = zone
            display.pick(*slots, all_is_on=True)
            if actions := self._send(await self._drop_zone(click)):
                return actions
            display.select(zone)
        else:
            self._select_or_scroll(click)
        return []

    async def _drop_zone(self, click: Click) -> int | None:
        """If a click begins a drag of the selected units, follow it, and return the zone in which it ends."""
        display, pc = self._display, self._display.pc
        start: Point = click.x, click.y
        is_drag = False
        may_drag = display.has_aids and display.is_sending
        while may_drag and pc.mouse.buttons >> click.button & 1 and not pc.keyboard.buffer:
            is_drag = is_drag or dist(start, pc.mouse.pixel) >= _DRAG_PIXELS
            if is_drag:
                display.hint = "Let go on a marked zone."
                display.draw()
                pc.screen.line(start, pc.mouse.pixel, look.WHITE)
            await pc.halt()
        return display.map_view.zone_at(*pc.mouse.pixel) if is_drag and layout.MAIN.holds(*pc.mouse.pixel) else None

    async def _on_right_button(self, click: Click) -> list[Action]:
        """Send one unit from a zone if this begins a drag from there, and else take it as a click."""
        display, view = self._display, self._display.view
        zone, selected = display.map_view.zone_at(click.x, click.y), display.zone
        if zone is not None and view.phase == "movement" and (slots := aids.movable_slots(view, zone)):
            display.zone = zone
            display.pick(*slots, all_is_on=True)
            first = self._send(await self._drop_zone(click))[:1]
            display.pick()
            if dist((click.x, click.y), display.pc.mouse.pixel) >= _DRAG_PIXELS:
                display.can_save = False
                return first
            display.zone = selected
        return self._on_right_click(click)

    def _on_right_click(self, click: Click) -> list[Action]:
        """Send the next unit to the zone that was clicked, or buy there what was bought last."""
        display, view = self._display, self._display.view
        display.can_save = False
        to = display.map_view.zone_at(click.x, click.y)
        if to is not None and view.phase == "movement" and display.zone not in (None, to):
            assert display.zone is not None
            if units := view.zones[display.zone].units:
                return aids.moves(view, display.zone, range(1, len(units) + 1), to)[:1]
            display.warn("You have no unit in the purple zone.")
            return []
        self._select_or_scroll(click)
        return self._buy_again(to)

    def _send(self, to: int | None) -> list[Action]:
        display = self._display
        if to is None or display.zone is None or to == display.zone or not display.is_sending:
            return []
        return aids.moves(display.view, display.zone, display.slots, to)

    def _buy(self, kind: Kind, as_many: bool) -> list[Action]:
        display = self._display
        if display.zone is None:
            return []
        if display.view.phase != "recruitment":
            return [Buy(kind, display.zone)]
        display.last_bought = kind
        return aids.purchases(display.view, display.zone, kind) if as_many else [Buy(kind, display.zone)]

    def _buy_again(self, zone: int | None) -> list[Action]:
        kind = self._display.last_bought
        return [Buy(kind, zone)] if kind and zone is not None and self._display.has_aids else []

"""The placement phase (SG-100)."""

from formats.strego import WIDTH
from games.strego import palette
from games.strego.rules import board, placement
from games.strego.rules.actions import Action, Place, Skip
from games.strego.rules.board import CITY_RADIUS, MUSTER_RADIUS, Thing
from games.strego.rules.figures import FACILITIES, LOOKS, TROOPS, Good
from games.strego.rules.placement import Mask
from games.strego.rules.state import View
from games.strego.screens import building, commands, plans, words
from games.strego.screens.city_advice import CityAdvisor, CitySite, nearest
from games.strego.screens.cursor import SCROLL_BUTTONS, Cursor
from games.strego.screens.display import PANEL, Display, is_click, is_fire
from games.strego.screens.orders import StandingOrders
from games.strego.tiles import TILE
from mouse import LEFT
from retro.ui.controls import Hover, Scroll, is_back, way
from retro.ui.stick import Push
from retro.ui.words import plural
from vga import Rect

_ORDERED_FRAMES = 2
_CITY_GOODS = (Good.DISTRICT, Good.CHURCH, Good.MAIN)
_DOTS, _NO_ROOM = "It may go on any dot. N: the nearest", "No room for a city here. N: find some"
_DOTS_OR_ALL = "On any dot. N: the nearest  A: place all"


class _Hand:
    """The good to be placed now, and where it may go."""

    def __init__(self, view: View, reserved: Mask) -> None:
        held = placement.in_hand(view)
        assert held is not None
        self.good, self.left = held
        self.sites = placement.sites(view, self.good) & ~reserved
        self.harmless = self.sites & ~plans.own_buildings(view)
        """The sites, without those where the player would level a building of his own."""
        self.advisor = CityAdvisor(view) if self.good in _CITY_GOODS else None


class Placing:
    """One person's screen for the placement phase. It remembers the versions that he chose last."""

    def __init__(self, display: Display, cursor: Cursor, seat: int, orders: StandingOrders) -> None:
        self._orders = orders
        self._display = display
        self._cursor = cursor
        self._seat = seat
        self._looks = dict.fromkeys(Good, 1)
        self._stroke: tuple[int, Good] | None = None
        """The round and the good that fire went down with. Held fire places no other."""
        self._swept: set[int] | None = None
        """The tiles of the city that held fire is laying districts in, or None before its first."""
        self._placing_all: int | None = None
        """The tile round which "Place all" is at work."""
        self._hand: _Hand

    async def ask(self) -> Action:
        """Let the player move the cursor, until he places or skips the good in hand, or resigns."""
        display, cursor = self._display, self._cursor
        if (action := await self._ordered()) is not None:
            return action
        stroke = display.view.round, self._hand.good
        while True:
            before = cursor.tile
            control = await cursor.wait(self._draw)
            if way(control) != (0, 0):
                cursor.move(*way(control))
                if isinstance(control, Push) and control.firing and self._stroke == stroke:
                    action = self._on_held_fire()
            elif isinstance(control, Hover):
                if cursor.tile != before and display.pc.mouse.buttons >> LEFT & 1 and self._stroke == stroke:
                    action = self._on_held_fire()
            elif is_click(control):
                self._stroke, self._swept = stroke, None
                action = await self._on_tap(asks_version=False)
            elif await commands.asks_for_menu(display, control):
                self._stroke = None
                key = await commands.map_menu(display, self._seat, self._commands(), self._aids())
                action = await self._handle_key(key)
            elif is_fire(control):
                self._stroke, self._swept = stroke, None
                action = self._on_held_fire() if display.controls.firing else await self._on_tap()
            else:
                action = await self._handle_key(commands.key_of(control))
            if action is not None:
                return action

    async def _ordered(self) -> Action | None:
        """Return the action that an order gives for the good in hand. If there is none, `_hand` is ready for use."""
        display, orders = self._display, self._orders
        held = placement.in_hand(display.view)
        assert held is not None
        action = orders.building.next_placement(held[0])
        if action is None:
            self._hand = _Hand(display.view, orders.building.reserved)
            action = self._next_of_all()
        if action is None:
            return Skip(all=True) if orders.passing and held[0] not in FACILITIES else None
        self._cursor.jump(action.y * WIDTH + action.x)
        self._cursor.draw()
        display.panel("Placement", f"{held[0].title.capitalize()}: {held[1]} left")
        await display.controls.pause(_ORDERED_FRAMES)
        return action

    def _next_of_all(self) -> Place | None:
        """Return the next placement of "Place all", which stops at the first good that needs a decision."""
        hand, view = self._hand, self._display.view
        tile = None
        if self._placing_all is not None and hand.good in FACILITIES + TROOPS:
            # The room round a city is needed for walls and troops.
            outside = hand.sites & ~placement.near(view.cities(self._seat), MUSTER_RADIUS)
            tile = nearest(outside if outside.any() else hand.sites, self._placing_all)
        if tile is None or sum(view.mover.unplaced) - sum(view.skipped) == 1:
            self._placing_all = None
        return None if tile is None else Place(*board.xy(tile))

    def _aids(self) -> dict[str, str]:
        good = self._hand.good
        if good in FACILITIES + TROOPS:
            return {"A": "Place all near here"}
        key = {Good.WALL: "W", Good.ROAD: "R"}.get(good, "B")
        return {key: building.COMMANDS[key]} | ({"W": building.COMMANDS["W"]} if good == Good.DISTRICT else {})

    def _commands(self) -> dict[str, str]:
        good = self._hand.good
        own = {"N": "Site for a city" if good == Good.DISTRICT else "Nearest site"}
        return own if good in FACILITIES else own | {"S": f"Skip all {plural(good.title)}"}

    async def _handle_key(self, key: str) -> Action | None:
        """Carry out the command of a key, and return the action that it gives, if any."""
        hand, cursor = self._hand, self._cursor
        if key == "S":
            return Skip(all=True)
        if self._display.has_aids and key in self._aids():
            if key != "A":
                await self._orders.building.order(key)
            elif hand.sites.any():
                self._placing_all = cursor.tile
            else:
                self._display.refuse(f"There is no site for a {hand.good.title}.")
            return await self._ordered()
        if key == "V" and hand.good in LOOKS:
            self._looks[hand.good] = self._looks[hand.good] % LOOKS[hand.good] + 1
        elif key == "N":
            if (tile := self._next_site()) is None:
                self._display.refuse(
                    f"There is no site for a {'city' if hand.good == Good.DISTRICT else hand.good.title}."
                )
            else:
                cursor.jump(tile)
        elif key.isdecimal() and self._has_versions() and 1 <= int(key) <= LOOKS[hand.good]:
            self._looks[hand.good] = int(key)
            return self._place()
        return await commands.handle_key(self._display, cursor, self._seat, key, hand.harmless)

    def _next_site(self) -> int | None:
        hand, tile = self._hand, self._cursor.tile
        centre = nearest(hand.advisor.centres(), tile) if hand.advisor else None
        if hand.good == Good.DISTRICT:
            return centre
        if hand.good == Good.CHURCH and hand.advisor and centre is not None and (city := hand.advisor.at(centre)):
            for gap in city.gaps:
                if hand.sites.flat[gap]:
                    return gap
        return nearest(hand.sites, tile)

    def _on_held_fire(self) -> Place | None:
        """Return the placement that held fire makes here, if any.

        It passes silently over unfit tiles, the player's own buildings, and the gaps for a main building and a church.
        """
        hand, tile, city = self._hand, self._cursor.tile, self._city_site()
        kept = hand.good == Good.DISTRICT and self._has_versions() and city is not None and city.keeps_free(tile)
        if kept or not hand.harmless.flat[tile] or (hand.good == Good.DISTRICT and not self._sweep(tile)):
            return None
        return self._place()

    def _sweep(self, tile: int) -> bool:
        """Add a tile to the stroke and return True, unless the stroke would no longer fit in one city's square."""
        if self._swept is None:
            city = self._city_site()
            if city is None or (city.founded and board.distance(city.centre, tile) > CITY_RADIUS):
                # Ground for walls and troops is levelled here.
                return True
            self._swept = set()
            if board.distance(city.centre, tile) <= CITY_RADIUS:
                square = board.around(city.centre, CITY_RADIUS)
                begun = (Thing.LEVELLED, Thing.DISTRICT, Thing.CHURCH)
                self._swept = {n for n in square if city.certain or self._display.view.thing_at(n)[0] in begun}
        if any(board.distance(tile, other) > 2 * CITY_RADIUS for other in self._swept):
            return False
        self._swept.add(tile)
        return True

    async def _on_tap(self, asks_version: bool = True) -> Action | None:
        """Return the action that a tap of fire gives here, if any. It may ask a question first."""
        display, hand, tile = self._display, self._hand, self._cursor.tile
        if tile == display.view.palace and hand.good in FACILITIES:
            # The cursor starts here, so a newcomer's first fire is seldom meant as a skip.
            display.refuse(f"Move to a dot first.\nA {hand.good.title} cannot be skipped.")
            return None
        if tile == display.view.palace:
            return Skip()
        if self._orders.building.reserved.flat[tile]:
            display.refuse("This tile is kept for what you ordered.")
            return None
        if hand.sites.flat[tile] and not hand.harmless.flat[tile]:
            question = f"Pull down your {words.thing(display.view.thing_at(tile)[0])}?"
            return self._place() if await commands.ask_first(display, "Level", question) else None
        if asks_version and self._has_versions() and not await self._choose_version():
            return None
        if hand.good == Good.DISTRICT and hand.sites.flat[tile]:
            self._sweep(tile)
        return self._place()

    def _place(self) -> Place:
        return Place(*board.xy(self._cursor.tile), self._looks[self._hand.good] if self._has_versions() else 1)

    def _has_versions(self) -> bool:
        """Return whether there is a version to choose for this tile. A district that only levels has none."""
        hand, tile = self._hand, self._cursor.tile
        levels = hand.good == Good.DISTRICT and self._display.view.thing_at(tile)[0] != Thing.LEVELLED
        return hand.good in LOOKS and bool(hand.sites.flat[tile]) and not levels

    async def _choose_version(self) -> bool:
        """Let the player choose a version or shape. Return False if he backs out."""
        good = self._hand.good
        while True:
            control = await self._cursor.wait(self._draw_versions)
            key = commands.key_of(control)
            if key.isdecimal() and 1 <= int(key) <= LOOKS[good]:
                self._looks[good] = int(key)
                return True
            if is_fire(control) or is_back(control) or is_click(control) or way(control)[1]:
                return is_fire(control)
            self._looks[good] = (self._looks[good] - 1 + way(control)[0]) % LOOKS[good] + 1

    def _city_site(self) -> CitySite | None:
        return self._hand.advisor.at(self._cursor.tile) if self._hand.advisor else None

    def _draw(self) -> None:
        display, hand, tile, city = self._display, self._hand, self._cursor.tile, self._city_site()
        view = display.view
        self._cursor.draw(hand.harmless, outline=city.centre if city and not city.founded else None)
        if city:
            advice = str(city)
        elif hand.advisor:
            advice = _NO_ROOM
        else:
            advice = _DOTS_OR_ALL if display.has_aids and "A" in self._aids() else _DOTS
        verb = "place"
        if tile == view.palace and hand.good not in FACILITIES:
            verb = "skip one"
        elif hand.good == Good.DISTRICT and not self._has_versions():
            verb = "level"
        display.panel(
            "Placement",
            f"{hand.good.title.capitalize()}: {hand.left} left",
            f"{words.coordinates(tile)} {words.under_cursor(view, tile)}",
            advice,
            hint=f"Fire: {verb}   Hold fire: menu",
            buttons={"Menu": "Esc", "Map": "M", "Site": "N"} | self._own_buttons() | SCROLL_BUTTONS,
        )
        picture = display.tiles.picture(hand.good, view.to_move, self._looks[hand.good] - 1)
        display.screen.put_image(PANEL.right + 1 - TILE, PANEL.top + 8, picture)

    def _own_buttons(self) -> dict[str, str | Scroll]:
        if self._hand.good in LOOKS:
            return {"Shape": "V", "Skip": "S"}
        if self._hand.good in FACILITIES:
            return {"Place all": "A"}
        return {"All": "A", "Skip": "S"} if self._hand.good in TROOPS else {"Skip": "S"}

    def _draw_versions(self) -> None:
        display, good = self._display, self._hand.good
        self._cursor.draw(self._hand.harmless)
        display.panel("Which one?", hint="Digit, or ←→ and fire   ↑↓: back")
        for key in range(1, LOOKS[good] + 1):
            box = Rect.sized(40 * key - 24, PANEL.top + 12, TILE, TILE)
            chosen = key == self._looks[good]
            display.screen.bar(box.inset(-2), palette.WHITE if chosen else palette.BLACK)
            display.screen.put_image(box.left, box.top, display.tiles.picture(good, display.view.to_move, key - 1))
            display.text(box.left - 11, box.top + 4, str(key), palette.YELLOW if chosen else palette.MOUNTAIN)

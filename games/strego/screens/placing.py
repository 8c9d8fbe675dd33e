"""The placement phase (SG-100)."""

from games.strego import palette
from games.strego.rules import board, placement
from games.strego.rules.actions import Action, Place, Skip
from games.strego.rules.board import Thing, code
from games.strego.rules.figures import FACILITIES, LOOKS, Good
from games.strego.rules.state import View
from games.strego.screens import commands, words
from games.strego.screens.city_advice import CityAdvisor, CitySite, nearest
from games.strego.screens.cursor import Cursor
from games.strego.screens.display import PANEL, Display, is_fire
from games.strego.tiles import TILE
from retro.ui.controls import is_back, way
from retro.ui.stick import Push
from retro.ui.words import plural
from vga import Rect

_CITY_GOODS = (Good.DISTRICT, Good.CHURCH, Good.MAIN)
_DOTS, _NO_ROOM = "It may go on any dot. N: the nearest", "No room for a city here. N: find some"


class _Hand:
    """The good to be placed now, and where it may go."""

    def __init__(self, view: View) -> None:
        held = placement.in_hand(view)
        assert held is not None
        self.good, self.left = held
        self.sites = placement.sites(view, self.good)
        own = [code(thing, view.to_move) for thing in Thing]
        self.harmless = self.sites & ~placement.where(view.built, *own)
        """The sites, without those where the player would level a building of his own."""
        self.advisor = CityAdvisor(view) if self.good in _CITY_GOODS else None


class Placing:
    """One person's screen for the placement phase. It remembers the versions that he chose last."""

    def __init__(self, display: Display, cursor: Cursor, seat: int) -> None:
        self._display = display
        self._cursor = cursor
        self._seat = seat
        self._looks = dict.fromkeys(Good, 1)
        self._stroke: tuple[int, Good] | None = None
        """The round and the good that fire went down with. Held fire places no other."""
        self._hand: _Hand

    async def ask(self) -> Action:
        """Let the player move the cursor, until he places or skips the good in hand, or resigns."""
        display, cursor = self._display, self._cursor
        self._hand = _Hand(display.view)
        stroke = display.view.round, self._hand.good
        while True:
            control = await cursor.wait(self._draw)
            action: Action | None = None
            if way(control) != (0, 0):
                cursor.move(*way(control))
                if isinstance(control, Push) and control.firing and self._stroke == stroke:
                    action = self._on_held_fire()
            elif await commands.asks_for_menu(display, control):
                self._stroke = None
                action = await self._handle_key(await commands.map_menu(display, self._seat, self._commands()))
            elif is_fire(control):
                self._stroke = stroke
                action = self._on_held_fire() if display.controls.firing else await self._on_tap()
            else:
                action = await self._handle_key(commands.key_of(control))
            if action is not None:
                return action

    def _commands(self) -> dict[str, str]:
        good = self._hand.good
        own = {"N": "Site for a city" if good == Good.DISTRICT else "Nearest site"}
        return own if good in FACILITIES else own | {"S": f"Skip all {plural(good.title)}"}

    async def _handle_key(self, key: str) -> Action | None:
        """Carry out the command of a key, and return the action that it gives, if any."""
        hand, cursor = self._hand, self._cursor
        if key == "S":
            return Skip(all=True)
        if key == "N":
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
        return self._place() if hand.harmless.flat[tile] and not kept else None

    async def _on_tap(self) -> Action | None:
        """Return the action that a tap of fire gives here, if any. It may ask a question first."""
        display, hand, tile = self._display, self._hand, self._cursor.tile
        if tile == display.view.palace and hand.good in FACILITIES:
            # The cursor starts here, so a newcomer's first fire is seldom meant as a skip.
            display.refuse(f"Move to a dot first.\nA {hand.good.title} cannot be skipped.")
            return None
        if tile == display.view.palace:
            return Skip()
        if hand.sites.flat[tile] and not hand.harmless.flat[tile]:
            question = f"Pull down your {words.thing(display.view.thing_at(tile)[0])}?"
            return self._place() if await commands.ask_first(display, "Level", question) else None
        if self._has_versions() and not await self._choose_version():
            return None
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
            if is_fire(control) or is_back(control) or way(control)[1]:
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
            advice = _DOTS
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
        )
        picture = display.tiles.picture(hand.good, view.to_move, self._looks[hand.good] - 1)
        display.screen.put_image(PANEL.right + 1 - TILE, PANEL.top + 8, picture)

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

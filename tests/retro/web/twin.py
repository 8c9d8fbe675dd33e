"""A table in browsers beside a local twin with the same seed, which tells where to click and what must then show."""

from collections import Counter

import numpy as np

from games.wargame.rules.actions import Buy, Done, Move
from games.wargame.screens import layout, map_view
from games.wargame.screens.display import Display
from games.wargame.screens.map_image import map_images
from retro.rules.game import ONLOOKER
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from tests.games.seats import Seats


class Table:
    """Gives each input to a seat's tab and to its twin, and waits until every tab shows what its twin does.

    A test must not give the same click, Enter, Space, Esc or fire twice running, since a new screen may drop it.
    """

    def __init__(self, serve, visit, game, players, devices, **options):
        flags = [word for name, value in options.items() for word in ("--option", f"{name}={value}")]
        self.server = serve(game, "--players", players, "--seed", 1, *flags)
        self.twin = Seats.new(game, players, **options)
        self.match, self.game = self.twin.match, self.twin.match.game
        links = zip(self.match.people, self.server.seats, devices, strict=True)
        self.tabs = {seat: visit(link, device) for seat, link, device in links}
        self._visit = visit
        self.catch_up()

    def add_onlooker(self):
        self.tabs[ONLOOKER] = self._visit(self.server.watch)
        self.boot_twins(ONLOOKER)

    def boot_twins(self, *seats):
        """Give these seats' twins fresh PCs, as the server does for a page that connects."""
        for seat in seats:
            self.twin.pcs[seat] = Driver(LiveRun.joining(self.match, [seat] if seat != ONLOOKER else []))
        self.catch_up()

    def click(self, seat, x, y=None):
        """Click or tap a pixel, or a string on the screen."""
        place = self.twin.pcs[seat]._place(x, y)
        self.tabs[seat].click(place.x, place.y)
        self.twin.pcs[seat].click(x, y)
        self.catch_up()

    def keys(self, seat, *names):
        for name in names:
            self.tabs[seat].key(name)
            self.twin.pcs[seat].key(name.removeprefix("Arrow").replace("Escape", "Esc"))
            self.catch_up()

    def joy(self, seat, *pushes):
        for push in pushes:
            self.tabs[seat].joy(push)
            self.twin.pcs[seat].joy(push)
            self.catch_up()

    def tap_key(self, seat, label):
        """Tap one of the keys that a touch screen offers."""
        tab = self.tabs[seat]
        tab.give(tab.page.get_by_role("button", name=label, exact=True).tap)
        self.twin.pcs[seat].key(label)
        self.catch_up()

    def catch_up(self):
        self.twin.run()
        for seat, tab in self.tabs.items():
            self._wait_for_words(tab, " ".join(self.twin.pcs[seat].text()))

    def wait_for_pictures(self):
        """Wait until each tab has its twin's very pixels, but for a mouse cursor of 16 x 16."""
        for seat, tab in self.tabs.items():
            wanted = self.twin.pcs[seat].rgb()

            def is_same(tab=tab, wanted=wanted):
                differences = np.argwhere((tab.picture() != wanted).any(axis=2))
                return not len(differences) or np.ptp(differences, axis=0).max() < 16

            tab.wait_until(is_same, "its twin's picture")

    def actions(self, seat):
        return [str(logged.action) for logged in self.match.log if logged.seat == seat]

    @staticmethod
    def _wait_for_words(tab, text):
        words = Counter(text.split())
        tab.wait_until(lambda: Counter(tab.text.split()) == words, repr(text))


class WarGameTable(Table):
    """A table of WAR GAME, whose people give orders on the whole map with plain clicks or taps."""

    def __init__(self, monkeypatch, serve, visit, players, devices, **options):
        self._displays, draw = {}, Display.draw

        def noting_draw(display, *args, **kwargs):
            self._displays[display.pc] = display
            draw(display, *args, **kwargs)

        monkeypatch.setattr(Display, "draw", noting_draw)
        super().__init__(serve, visit, "wargame", players, devices, **options)

    def give(self, order):
        seat = self.game.to_move
        if isinstance(order, Done):
            self.click(seat, *layout.DONE.centre)
            return
        display = self._displays[self.twin.pcs[seat]._pc]
        if not display.map_view.is_whole:
            self.click(seat, *layout.MAP.centre)
        if display.zone != order.zone:
            self.click(seat, *self._pixel_of(order.zone))
        if isinstance(order, Move):
            self.click(seat, *layout.TROOPS[order.slot - 1].centre)
            self.click(seat, *self._pixel_of(order.to))
        else:
            self.click(seat, *layout.TYPES[order.kind].centre)
        assert self.match.log[-1].action == order

    def next_order(self):
        """Choose a move into a foreign zone or the purchase of a tank, where possible beside foreign troops."""
        seat, zones = self.game.to_move, self.game.state.zones

        def is_manned(zone):
            return zones[zone].owner != seat and bool(zones[zone].units)

        legal = self.game.legal_actions()
        attacks = [move for move in legal if isinstance(move, Move) and zones[move.to].owner != seat]
        if attacks:
            return max(attacks, key=lambda move: is_manned(move.to))
        tanks = [buy for buy in legal if isinstance(buy, Buy) and buy.kind == "T"]
        return max(tanks, key=lambda buy: any(map(is_manned, zones[buy.zone].neighbours)), default=None)

    def play_turn(self):
        """Give one order, if there is any, in each of the two phases."""
        for _ in range(2):
            if order := self.next_order():
                self.give(order)
            self.give(Done())

    def _pixel_of(self, zone):
        x, y = map_images(self.game.state.art).whole.anchors[zone]
        return x + map_view.OVERVIEW.left, y + map_view.OVERVIEW.top

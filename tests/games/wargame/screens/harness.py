"""Booting into a position on the bundled map, and clicking on it as a player would."""

import numpy as np
from msgspec.structs import replace

import retro
from games.wargame.rules.state import Unit
from games.wargame.screens import layout, map_view
from games.wargame.screens.map_image import map_images
from retro.rules import saves
from vga import Rect


def position(seats=2, seed=1, **options):
    """Return a game whose seats play in order. Seat 1's capital has D, G and T; see `key_zones` for its neighbours."""
    game = retro.new_game("wargame", seed=seed, seats=seats, options=options)
    state = game.state
    state.order = list(range(1, seats + 1))
    state.order_of_play = state.order[:]
    state.player(1).capital = _crowded_zone(state)
    home, own, foreign = key_zones(game)
    for zone, seat, kinds in ((home, 1, "DGT"), (own, 1, "G"), (foreign, 2, "G")):
        set_zone(game, zone, seat, [Unit.fresh(seat, kind) for kind in kinds])
    return game


def _crowded_zone(state):
    """Return a zone whose neighbours are all in sight, and are nobody's capital."""
    anchors, capitals = np.array(map_images(state.art).full.anchors), {player.capital for player in state.players}
    return next(
        n
        for n, zone in enumerate(state.zones)
        if len(zone.neighbours) > 3
        and capitals.isdisjoint([n, *zone.neighbours])
        and abs(anchors[list(zone.neighbours)] - anchors[n]).max() < 65
    )


def key_zones(game):
    """Return seat 1's capital, a neighbour that is his, and one that is seat 2's."""
    home = game.state.player(1).capital
    return home, *game.state.zones[home].neighbours[:2]


def set_zone(game, zone, owner, units):
    game.state.zones[zone] = replace(game.state.zones[zone], owner=owner, units=tuple(units))


class Harness:
    """Drives the game's screens, and reads what they show."""

    def __init__(self, pc):
        self.pc = pc
        self.runner = pc._live.runner

    @classmethod
    def at(cls, game, folder, players="human,computer", **options):
        """Boot into a save of this game."""
        path = folder / "START.SAV"
        path.write_bytes(saves.pack(game.to_save()))
        return cls(retro.boot("wargame", path, seed=1, players=players, options=options))

    @property
    def game(self):
        return self.runner.game

    def press(self, rect):
        self.pc.click(*rect.centre)

    def drag(self, start, end, button="click"):
        self.pc.point(*start)
        self.pc.hold(button)
        self.pc.point(*end)
        self.pc.release(button)

    def _part(self, centred):
        x, y = map_images(self.game.state.art).full.anchors[centred]
        width, height = layout.MAIN.width, layout.MAIN.height
        left, top = np.clip((x - width // 2, y - height // 2), 0, (640 - width, 400 - height))
        return Rect.sized(left, top, width, height)

    def pixel_of(self, zone, centred):
        """Return where a zone's middle is on the screen, while the map is centred on another."""
        x, y = map_images(self.game.state.art).full.anchors[zone]
        part = self._part(centred)
        x, y = np.clip((x - part.left, y - part.top), 5, (part.width - 6, part.height - 6))
        return int(x) + layout.MAIN.left, int(y) + layout.MAIN.top

    def overview_pixel_of(self, zone):
        x, y = map_images(self.game.state.art).whole.anchors[zone]
        return x + map_view.OVERVIEW.left, y + map_view.OVERVIEW.top

    def colour(self, zone, centred):
        """Return the commonest colour in a zone, while the map is centred on another."""
        inside = map_images(self.game.state.art).full.zones[self._part(centred).slices] == zone
        return np.bincount(self.pc.frame()[layout.MAIN.slices][inside]).argmax()

    def texts_in(self, rect):
        return [label.text for label in self.runner.pc.screen.labels() if rect.holds(*label.rect.centre)]

    def colours(self, rect):
        return set(self.pc.frame()[rect.slices].ravel().tolist())

    def troops(self):
        return [text for rect in layout.TROOPS for text in self.texts_in(rect)]

    def each_frame(self, act, take=None):
        """Return what `take` gives at each frame while `act` runs: by default, the frame's number, pixels and sound."""
        frames = []
        take = take or (lambda: (self.runner.pc.frame, self.runner.output))
        with self.pc.pacing(lambda *_: frames.append(take())):
            act()
        return [*frames, take()]

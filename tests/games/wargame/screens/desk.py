"""Booting into a position on the bundled map, and clicking on it as a player would."""

import numpy as np
from msgspec.structs import replace

import retro
from games.wargame.rules.state import Unit
from games.wargame.screens import layout, overview
from games.wargame.screens.atlas import atlas
from retro.rules import saves
from vga import Rect


def position(seats=2, seed=1, **options):
    """The seats play in order. Seat 1's capital has D, G and T, and is next to a zone of his and of seat 2's."""
    game = retro.new_game("wargame", seed=seed, seats=seats, options=options)
    state = game.state
    state.order, state.order_of_play = list(range(1, seats + 1)), list(range(1, seats + 1))
    state.player(1).capital = _crowded_zone(state)
    home, own, foreign = places(game)
    for zone, seat, kinds in ((home, 1, "DGT"), (own, 1, "G"), (foreign, 2, "G")):
        station(game, zone, seat, [Unit.fresh(seat, kind) for kind in kinds])
    return game


def _crowded_zone(state):
    """One whose neighbours are all in sight, and are nobody's capital."""
    anchors, capitals = np.array(atlas(state.art).near.anchors), {player.capital for player in state.players}
    return next(
        n
        for n, zone in enumerate(state.zones)
        if len(zone.neighbours) > 3
        and capitals.isdisjoint([n, *zone.neighbours])
        and abs(anchors[list(zone.neighbours)] - anchors[n]).max() < 65
    )


def places(game):
    home = game.state.player(1).capital
    return home, *game.state.zones[home].neighbours[:2]


def station(game, zone, owner, units):
    game.state.zones[zone] = replace(game.state.zones[zone], owner=owner, units=tuple(units))


class Desk:
    def __init__(self, pc):
        self.pc = pc
        self.run = pc._live.run

    @classmethod
    def at(cls, game, folder, players="human,computer"):
        path = folder / "START.SAV"
        path.write_bytes(saves.pack(game.to_save()))
        return cls(retro.boot("wargame", path, seed=1, players=players))

    @property
    def game(self):
        return self.run.game

    def press(self, rect):
        self.pc.click(*rect.centre)

    def _part(self, centred):
        x, y = atlas(self.game.state.art).near.anchors[centred]
        width, height = layout.MAIN.width, layout.MAIN.height
        left, top = np.clip((x - width // 2, y - height // 2), 0, (640 - width, 400 - height))
        return Rect.sized(left, top, width, height)

    def spot(self, zone, centred):
        """Where a zone's middle is on the screen, while the map is centred on another."""
        (x, y), part = atlas(self.game.state.art).near.anchors[zone], self._part(centred)
        x, y = np.clip((x - part.left, y - part.top), 5, (part.width - 6, part.height - 6))
        return int(x) + layout.MAIN.left, int(y) + layout.MAIN.top

    def small_spot(self, zone):
        x, y = atlas(self.game.state.art).whole.anchors[zone]
        return x + overview.MAP.left, y + overview.MAP.top

    def colour(self, zone, centred):
        """The commonest in it."""
        inside = atlas(self.game.state.art).near.zones[self._part(centred).slices] == zone
        return np.bincount(self.pc.frame()[layout.MAIN.slices][inside]).argmax()

    def within(self, rect):
        return [label.text for label in self.run.pc.screen.labels() if rect.holds(*label.rect.centre)]

    def colours(self, rect):
        return set(self.pc.frame()[rect.slices].ravel().tolist())

    def troops(self):
        return [text for rect in layout.TROOPS for text in self.within(rect)]

    def film(self, act, take=None):
        """Something of every frame while `act` runs: unasked, its number, pixels and sound."""
        frames = []
        take = take or (lambda: (self.run.pc.frame, self.run.output))
        self.run.before_frame = lambda *_: frames.append(take())
        act()
        self.run.before_frame = None
        return [*frames, take()]

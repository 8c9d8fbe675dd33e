"""Booting into a position on a plain map, and clicking on it as a player would."""

from unittest.mock import patch

from msgspec.structs import replace

import retro
from formats.boardwarfare import HEXES, Terrain
from games.boardwarfare.rules import sight, weather
from games.boardwarfare.rules.hexes import hex_at
from games.boardwarfare.rules.state import EMPTY, Art, Ground, Unit, Weather, with_byte
from games.boardwarfare.screens.battle import play
from games.boardwarfare.screens.battle.display import Display
from games.boardwarfare.ui import layout
from retro.rules import saves

CITY = hex_at(8, 12)


def position(blue, red, phase="movement", round_=2, **options):
    """Return a game on clear ground with one city, in fair weather, with Blue to move. A unit is (kind, x, y)."""
    game = retro.new_game("boardwarfare", seed=1, options={"aircraft": True, **options})
    state = game.state
    state.terrain, state.marks = with_byte(bytes(HEXES), CITY, Terrain.CITY), EMPTY
    state.ground = state.drawn = Ground(EMPTY, EMPTY, EMPTY)
    state.art, state.settings = Art("Plain", ()), replace(state.settings, asked=1)
    state.phase, state.round, state.weather = phase, round_, Weather.FAIR
    for team, army in enumerate((blue, red), 1):
        state.side(team).known, state.side(team).points = state.drawn, 0
        for kind, x, y in army:
            unit = Unit(team, kind, hex_at(x, y), state.figures.of(team, kind).defence)
            state.units += (replace(unit, mp=weather.allowance(state, unit)),)
    sight.refresh(state)
    return game


class GameDriver:
    """Plays a booted game by hexes. It looks at the display only to learn where a hex is on the screen."""

    def __init__(self, pc):
        self.pc = pc
        self.runner = pc._live.runner
        self.display = None

    @classmethod
    def at(cls, game, folder, players="human,random", **options):
        """Boot the program into a game, by way of a save in the folder."""
        path, made = folder / "START.SAV", []
        path.write_bytes(saves.pack(game.to_save()))
        with patch.object(play, "Display", lambda *parts: made.append(Display(*parts)) or made[0]):
            driver = cls(retro.boot("boardwarfare", path, seed=1, players=players, options=options))
        driver.display = made[0]
        return driver

    @property
    def game(self):
        return self.runner.game

    def unit(self, x, y):
        return self.game.state.unit_at(hex_at(x, y))

    def screen_point(self, x, y):
        """Return the pixel of a hex, after a click on the master map if it is not well in the window."""
        hex_, geometry = hex_at(x, y), self.display.geometry
        if not self.display.layout.map.inset(2 * layout.EDGE).holds(*self.display.screen_point(hex_)):
            (across, down), small = geometry.centre(hex_), self.display.layout.master
            self.pc.click(
                small.left + across * small.width // geometry.map_width,
                small.top + down * small.height // geometry.map_height,
            )
        return self.display.screen_point(hex_)

    def click(self, *places):
        for place in places:
            self.pc.click(*self.screen_point(*place))

    def rclick(self, place):
        self.pc.rclick(*self.screen_point(*place))

    def texts_in(self, rect):
        """List the texts in an area of the screen."""
        return [label.text for label in self.runner.pc.screen.labels() if rect.holds(*label.rect.centre)]

    def frames_of(self, act):
        """Return the number, pixels and sound of every frame while `act` runs."""
        frames = []
        with self.pc.pacing(lambda *_: frames.append((self.runner.pc.frame, self.runner.output))):
            act()
        return [*frames, (self.runner.pc.frame, self.runner.output)]

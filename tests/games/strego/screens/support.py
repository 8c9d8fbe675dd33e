"""Helpers that boot into a position on open grass, and play it by stick."""

import re

from msgspec.structs import replace

import retro
from formats.strego import WIDTH, Terrain
from games.strego.rules import board
from games.strego.rules.board import Thing
from games.strego.rules.figures import FACILITIES, Good
from games.strego.rules.state import Unit
from retro.rules import saves

PALACE = 38 * WIDTH + 66


def at(right, down):
    """Return the tile so far right of and below the palace."""
    return PALACE + down * WIDTH + right


def position(phase="status", seats=2, **unplaced):
    """Return a game on a map of grass, with mountains down the northern half of its western edge."""
    game = retro.new_game("strego", seed=1, seats=seats)
    state = game.state
    ground = (Terrain.MOUNTAIN if n % WIDTH == 0 and n < PALACE else Terrain.GRASS for n in range(board.TILES))
    state.terrain, state.phase = bytes(ground), phase
    state.change_player(1, unplaced=tuple(unplaced.get(good.word, 0) for good in Good))
    state.purchases = tuple((good, 100) for good in FACILITIES for _ in range(state.mover.unplaced[good]))
    return game


def add_city(game, centre, seat):
    for tile in board.around(centre, 2):
        game.state.build(tile, {centre: Thing.MAIN, centre + 1: Thing.CHURCH}.get(tile, Thing.DISTRICT), seat)


def add_unit(game, tile, seat, kind=Good.KNIGHT, **changes):
    stats = game.state.figures.of(kind)
    game.state.units += (replace(Unit(seat, kind, tile, stats.strength, stats.mp), **changes),)


class GameDriver:
    """Plays a running Strego by stick, and reads its screen and its state."""

    def __init__(self, pc):
        self.pc = pc
        self.runner = pc._live.runner

    @classmethod
    def resume(cls, game, folder, players=None, **options):
        """Save a game in a folder, and boot into it."""
        path = folder / "START.SAV"
        path.write_bytes(saves.pack(game.to_save()))
        return cls(retro.boot("strego", path, seed=1, players=players or ["human"] * game.seats, options=options))

    @property
    def state(self):
        return self.runner.game.state

    @property
    def cursor(self):
        x, y = next(found.groups() for text in self.pc.text() if (found := re.match(r"(\d+),(\d\d?) [A-Z]", text)))
        return int(y) * WIDTH + int(x)

    def joy(self, pushes, *expected):
        """Make some pushes, and then expect each text on the screen."""
        for push in pushes.split():
            self.pc.joy(push)
        for text in expected:
            self.pc.expect(text)

    def go(self, tile):
        (x, y), (here_x, here_y) = board.xy(tile), board.xy(self.cursor)
        self.joy("right " * (x - here_x) + "left " * (here_x - x) + "down " * (y - here_y) + "up " * (here_y - y))

    def move_firing(self, pushes):
        self.pc.hold("joy fire")
        self.joy(pushes)
        self.pc.release("joy fire")

    def menu(self, item):
        self.pc.hold("joy fire")
        self.pc.wait(42)
        self.pc.release("joy fire")
        items = [text[3:] for text in self.pc.text() if text[1:3] == "  "]
        self.joy("down " * items.index(item) + "fire")

    def sample_frames(self, act, take):
        """Return what `take` gives at every frame while `act` runs."""
        frames = []
        with self.pc.pacing(lambda *_: frames.append(take())):
            act()
        return [*frames, take()]

    def sounds(self, act):
        """Return the speaker's commands during `act` and just after it."""
        commands = self.sample_frames(lambda: (act(), self.pc.wait(40)), lambda: list(self.runner.pc.speaker.commands))
        return {command for frame in commands[1:] for command in frame}

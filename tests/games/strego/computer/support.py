"""Positions and opponents for the computer player's tests."""

from pathlib import Path

import retro
from formats.strego import WIDTH, Terrain
from games.strego.computer import Computer
from games.strego.rules import board
from games.strego.rules.board import TILES, Thing
from games.strego.rules.figures import Good
from games.strego.rules.state import Unit
from retro.rules.dice import Dice
from retro.rules.match import Match


def at(x, y):
    return y * WIDTH + x


HOME = at(30, 40)


class Passer:
    """A player that ends every phase at once."""

    def choose(self, view, breathe):
        return "done"


class Forgetful:
    """A player that makes a new computer for every action, as if the game had just been loaded."""

    def choose(self, view, breathe):
        return computer().choose(view, breathe)


def computer(seed=1):
    return Computer(Dice.seeded(seed, "computer"))


def grass_game(funds=0):
    """Return a game on a map of grass, with the capital and the castle where they always are."""
    game = retro.new_game("strego", seed=1, seats=2)
    game.state.terrain = bytes([Terrain.GRASS]) * TILES
    game.state.change_player(1, funds=funds)
    return game


def low_yields(game):
    """Give a game the figures of release 0.1.0, under which a city pays as well as a facility, and return it."""
    file = Path(__file__).parents[3] / "samples" / "strego-figures-1.TOML"
    game.state.figures = retro.new_game("strego", file).state.figures
    return game


def add_city(game, main, seat=1):
    for tile in board.around(main, 2):
        game.state.build(tile, Thing.DISTRICT, seat)
    game.state.build(main + 1, Thing.CHURCH, seat)
    game.state.build(main, Thing.MAIN, seat)


def add_knight(game, tile, seat=1, strength=60):
    game.state.units += (Unit(seat, Good.KNIGHT, tile, strength, 50),)


def play(game, rounds, player=None):
    """Play some rounds against a `Passer`, and return the state."""
    match = Match(game, [player or computer(), Passer()])
    end = game.round + rounds
    while game.result is None and game.round < end:
        game.apply(match.choose())
    return game.state


def enemies(state):
    return [unit for unit in state.units if unit.owner == 2]

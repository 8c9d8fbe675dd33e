"""Positions for the rules' tests, on a map of plain grass."""

import pytest

from formats import strego
from formats.files import MemoryDrive
from formats.strego import HEIGHT, WIDTH, Terrain
from games.strego.rules import board
from games.strego.rules.board import Thing
from games.strego.rules.figures import Good
from games.strego.rules.game import Strego
from games.strego.rules.setup import DATA, FIGURES_FILE
from games.strego.rules.state import Unit, plus
from retro.rules.game import IllegalAction, Setup

FIGURES = (DATA / FIGURES_FILE).read_text("utf-8")
MAP = strego.build(strego.Map(bytes([Terrain.GRASS]) * (WIDTH * HEIGHT), (66, 38), (90, 22)))


def new(seats=2, seed=1, figures=FIGURES, **options):
    files = MemoryDrive({"PLAIN.SGM": MAP, FIGURES_FILE: figures.encode()})
    return Strego.new(Setup("PLAIN.SGM", False, seed, seats, options), files)


def changed(old, replacement, figures=FIGURES):
    assert old in figures
    return figures.replace(old, replacement, 1)


def at(x, y):
    return y * WIDTH + x


def ground(game, x, y, terrain):
    layer = bytearray(game.state.terrain)
    layer[at(x, y)] = terrain
    game.state.terrain = bytes(layer)


def build(game, x, y, thing, owner=0):
    game.state.build(at(x, y), thing, owner)


def thing(game, x, y):
    return game.state.thing_at(at(x, y))


def city(game, x, y, owner=1, finished=True):
    """Its church is the north-west corner."""
    for tile in board.around(at(x, y), 2):
        game.state.build(tile, Thing.DISTRICT, owner)
    build(game, x - 2, y - 2, Thing.CHURCH, owner)
    build(game, x, y, *((Thing.MAIN, owner) if finished else (Thing.LEVELLED,)))


def unit(game, x, y, owner=1, kind=Good.KNIGHT, strength=None, mp=None):
    stats = game.state.figures.of(kind)
    game.state.units += (Unit(owner, kind, at(x, y), strength or stats.strength, stats.mp if mp is None else mp),)


def who(game, x, y):
    return game.state.unit_at(at(x, y))


def player(game, seat=1):
    return game.state.players[seat - 1]


def holding(game, good, number=2):
    """The placement phase, with these in hand."""
    game.state.change_player(game.to_move, unplaced=plus(game.state.mover.unplaced, good, number))
    game.state.purchases += ((good, 1),) * number
    game.state.phase = "placement"
    return game


def moving(seats=2, **options):
    game = new(seats, **options)
    game.state.phase = "movement"
    return game


def play(game, *lines):
    return [event for line in lines for event in game.apply(line)]


def next_round(game):
    """Everybody passes until the round or the game is over."""
    events, this = [], game.round
    while game.round == this and game.result is None:
        events += game.apply(game.end_of_phase())
    return events


def refused(game, line, reason=None):
    before = game.state_hash()
    with pytest.raises(IllegalAction, match=reason):
        game.apply(line)
    assert game.state_hash() == before


def reloaded(game):
    return Strego.restore(game.to_save(), "GAME.SAV")

"""Helpers that set up positions for the rules' tests, on a map of plain grass."""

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
CORNER = [(x, y) for x in range(16) for y in range(16)]


def new_game(seats=2, seed=1, figures=FIGURES, **options):
    files = MemoryDrive({"PLAIN.SGM": MAP, FIGURES_FILE: figures.encode()})
    return Strego.new(Setup("PLAIN.SGM", False, seed, seats, options), files)


def changed_figures(old, replacement, figures=FIGURES):
    assert old in figures
    return figures.replace(old, replacement, 1)


def at(x, y):
    return y * WIDTH + x


def set_terrain(game, x, y, terrain):
    layer = bytearray(game.state.terrain)
    layer[at(x, y)] = terrain
    game.state.terrain = bytes(layer)


def build(game, x, y, thing, owner=0):
    game.state.build(at(x, y), thing, owner)


def thing_at(game, x, y):
    return game.state.thing_at(at(x, y))


def add_city(game, x, y, owner=1, finished=True):
    """Build a city whose church is its north-west corner. An unfinished one lacks only its main building."""
    for tile in board.around(at(x, y), 2):
        game.state.build(tile, Thing.DISTRICT, owner)
    build(game, x - 2, y - 2, Thing.CHURCH, owner)
    if finished:
        build(game, x, y, Thing.MAIN, owner)
    else:
        build(game, x, y, Thing.LEVELLED)


def add_unit(game, x, y, owner=1, kind=Good.KNIGHT, strength=None, mp=None):
    stats = game.state.figures.of(kind)
    game.state.units += (Unit(owner, kind, at(x, y), strength or stats.strength, stats.mp if mp is None else mp),)


def unit_at(game, x, y):
    return game.state.unit_at(at(x, y))


def player(game, seat=1):
    return game.state.players[seat - 1]


def start_placement(game, good, number=2):
    """Put the game in the placement phase, with so many of a good in hand."""
    game.state.change_player(game.to_move, unplaced=plus(game.state.mover.unplaced, good, number))
    game.state.purchases += ((good, 1),) * number
    game.state.phase = "placement"
    return game


def movement_game(seats=2, **options):
    """Return a new game in its movement phase."""
    game = new_game(seats, **options)
    game.state.phase = "movement"
    return game


def play(game, *lines):
    return [event for line in lines for event in game.apply(line)]


def next_round(game):
    """Pass for everybody until the round or the game is over, and return the events."""
    events, this = [], game.round
    while game.round == this and game.result is None:
        events += game.apply(game.end_of_phase())
    return events


def assert_refused(game, line, reason=None):
    """Assert that a line is refused for that reason, and changes nothing."""
    before = game.state_hash()
    with pytest.raises(IllegalAction, match=reason):
        game.apply(line)
    assert game.state_hash() == before


def reloaded(game):
    return Strego.restore(game.to_save(), "GAME.SAV")


def populate_corner(game, dice):
    """Fill the map's corner with cities, troops and buildings at random. The rest is sea, to keep lists short."""
    state, seats = game.state, range(1, game.seats + 1)
    terrain = bytearray(len(state.terrain))
    for tile in CORNER:
        terrain[at(*tile)] = dice.choice([*Terrain, Terrain.GRASS, Terrain.GRASS])
    for n, (x, y) in enumerate(dice.sample([(3, 3), (10, 3), (3, 10), (10, 10)], 3)):
        add_city(game, x, y, seats[n % 2] if n < 2 else 1, finished=n < 2)
        for tile in board.around(at(x, y), 2):
            terrain[tile] = Terrain.GRASS
    state.terrain = bytes(terrain)
    for x, y in dice.sample(CORNER, 70):
        what, owner = state.thing_at(at(x, y))
        if terrain[at(x, y)] < Terrain.GRASS or (what != Thing.NOTHING and dice.random() < 0.9):
            continue
        what = dice.choice([Thing.LEVELLED, Thing.LEVELLED, Thing.ROAD, Thing.WALL, Thing.CHURCH, Thing.MILL])
        owner = dice.choice(seats)
        build(game, x, y, what, 0 if what in (Thing.LEVELLED, Thing.ROAD) else owner)
        if what != Thing.WALL and dice.random() < 0.6:
            add_unit(
                game, x, y, owner, dice.choice([Good.SOLDIER, Good.KNIGHT]), dice.randint(1, 60), dice.randint(0, 30)
            )
    return game


def play_randomly(game, dice, actions):
    for _ in range(actions):
        if game.result is None:
            groups = [group for group in game.legal_by_verb(game.view(game.to_move)).values() if group]
            game.apply(dice.choice(dice.choice(groups)))

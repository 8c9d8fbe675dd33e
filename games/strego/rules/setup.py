"""A new game: the map with its capital and castle, the figures, and the players (SG-1, SG-2, SG-14, SG-15)."""

from pathlib import Path

from formats import strego, toml
from formats.errors import MissingFile
from formats.files import Files, Folder
from formats.strego import CAPITAL_RADIUS, CASTLE_RADIUS, WIDTH
from games.strego.rules import board
from games.strego.rules.board import TILES, Thing
from games.strego.rules.figures import Figures, Good
from games.strego.rules.play import has_earned
from games.strego.rules.state import NAME_LENGTH, NO_GOODS, PAR, Player, State
from retro.rules.dice import Dice
from retro.rules.game import Setup

DATA = Path(__file__).parents[1] / "data"
MAP_FILE, FIGURES_FILE = "STREGO.SGM", "FIGURES.TOML"
NAMES = "names"
"""The option that the set-up screen passes: the players' names, with commas between."""


def first_state(setup: Setup, files: Files) -> State:
    """The file is a map, which may have figures beside it, or else figures for our own map."""
    ours = Folder(DATA)
    if setup.file.upper().endswith(".TOML"):
        map_ = strego.parse(ours.read(MAP_FILE), MAP_FILE)
        source, data = "" if setup.bundled else setup.file, files.read(setup.file)
    else:
        map_ = strego.parse(files.read(setup.file), setup.file)
        try:
            source, data = "" if setup.bundled else FIGURES_FILE, files.read(FIGURES_FILE)
        except MissingFile:
            source, data = "", ours.read(FIGURES_FILE)
    figures = toml.parse(data, source or FIGURES_FILE, Figures)
    given = str(setup.options.get(NAMES, "")).split(",") + [""] * setup.seats
    names = [name.strip()[:NAME_LENGTH] or f"Player {seat}" for seat, name in enumerate(given[: setup.seats], 1)]
    built, looks = landmarks(map_)
    state = State(
        figures=figures,
        terrain=map_.terrain,
        built=built,
        looks=looks,
        units=(),
        players=tuple(Player(name, figures.money.start, figures.money.tax_rate) for name in names),
        market=(PAR,) * len(Good),
        castle=figures.fighting.castle,
        round=1,
        to_move=1,
        phase="status",
        purchases=(),
        skipped=NO_GOODS,
        winners=None,
        art=source,
        dice=Dice.seeded(setup.seed, "rules"),
    )
    # The first turn has no accounts to make, but a user's figures may give the first title for nothing (SG-4).
    state.change_player(1, title=int(has_earned(state, 1)))
    return state


def landmarks(map_: strego.Map) -> tuple[bytes, bytes]:
    """What is built at the start, and its looks.

    A capital's tile has a district's version, or 3 for its church. The castle's walls are 0 to 7, row by row.
    """
    built, looks = bytearray(TILES), bytearray(TILES)
    palace, keep = (y * WIDTH + x for x, y in (map_.palace, map_.castle))
    for n, tile in enumerate(board.around(palace, CAPITAL_RADIUS)):
        built[tile], looks[tile] = board.code(Thing.CAPITAL), 3 if tile == palace + WIDTH + 1 else n % 3
    for n, tile in enumerate(tile for tile in board.around(keep, CASTLE_RADIUS) if tile != keep):
        built[tile], looks[tile] = board.code(Thing.CASTLE), n
    built[palace], looks[palace], built[keep] = board.code(Thing.PALACE), 0, board.code(Thing.KEEP)
    return bytes(built), bytes(looks)

"""A new game: the map with its capital and castle, the figures, and the players (SG-1, SG-2, SG-14, SG-15)."""

from pathlib import Path

from formats import strego, toml
from formats.errors import MissingFile
from formats.files import Files, Folder
from formats.strego import CAPITAL_RADIUS, CASTLE_RADIUS, WIDTH
from games.strego.rules import board
from games.strego.rules.board import TILES, Thing
from games.strego.rules.figures import Figures, Good
from games.strego.rules.play import has_earned_title
from games.strego.rules.state import MAX_NAME_LENGTH, NO_GOODS, PAR, Player, State
from retro.rules.dice import Dice
from retro.rules.game import Setup

DATA = Path(__file__).parents[1] / "data"
MAP_FILE, FIGURES_FILE = "STREGO.SGM", "FIGURES.TOML"
NAMES = "names"
"""The option that the set-up screen passes: the players' names, with commas between."""


def default_name(seat: int) -> str:
    """Return the name of a player who has given none."""
    return f"Player {seat}"


def first_state(setup: Setup, files: Files) -> State:
    """Return the state at the start of a game.

    The setup's file is either a map, which may have figures beside it, or figures for our own map.
    """
    ours = Folder(DATA)
    if setup.file.upper().endswith(".TOML"):
        map_ = strego.parse(ours.read(MAP_FILE), MAP_FILE)
        source = setup.file
        data = files.read(source)
    else:
        map_ = strego.parse(files.read(setup.file), setup.file)
        try:
            source = FIGURES_FILE
            data = files.read(source)
        except MissingFile:
            source = ""
            data = ours.read(FIGURES_FILE)
    if setup.bundled:
        source = ""
    figures = toml.parse(data, source or FIGURES_FILE, Figures)
    given = str(setup.options.get(NAMES, "")).split(",") + [""] * setup.seats
    names = [name.strip()[:MAX_NAME_LENGTH] or default_name(seat) for seat, name in enumerate(given[: setup.seats], 1)]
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
    if has_earned_title(state, 1):
        state.change_player(1, title=1)
    return state


def landmarks(map_: strego.Map) -> tuple[bytes, bytes]:
    """Return the `built` and `looks` layers of a map with only the capital and the castle on it.

    A capital's tile has a district's version, or 3 for its church. The castle's walls are 0 to 7, row by row.
    """
    built, looks = bytearray(TILES), bytearray(TILES)
    palace, keep = (y * WIDTH + x for x, y in (map_.palace, map_.castle))
    for n, tile in enumerate(board.around(palace, CAPITAL_RADIUS)):
        built[tile] = board.code(Thing.CAPITAL)
        looks[tile] = 3 if tile == palace + WIDTH + 1 else n % 3
    for n, tile in enumerate(tile for tile in board.around(keep, CASTLE_RADIUS) if tile != keep):
        built[tile] = board.code(Thing.CASTLE)
        looks[tile] = n
    built[palace] = board.code(Thing.PALACE)
    looks[palace] = 0
    built[keep] = board.code(Thing.KEEP)
    return bytes(built), bytes(looks)

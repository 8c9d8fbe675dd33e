"""Results that must be the same on every machine. This file runs under Pyodide too, so it needs no test library."""

import hashlib
import json
import warnings
from itertools import product
from pathlib import Path

import numpy as np

import retro
from formats.guess.ranking import guess
from formats.pictures import png
from games.blobbos.screens import sprites
from games.boardwarfare import mapgen
from games.boardwarfare.editor import loading
from games.strego.editor import importing
from games.wargame.editor.reading import read_drawing
from games.wargame.editor.sea import guess_sea
from games.wargame.editor.zoning import find_zones
from retro.rules.match import Match
from retro.runtime import catalogue
from retro.ui.importing.grid import GridImport
from retro.verify.compare import verify

ACTIONS = {"boardwarfare": 250, "stratsys": 150, "strego": 600, "wargame": 200}


def digest(*parts):
    return hashlib.sha256(
        b"".join(part if isinstance(part, bytes) else repr(part).encode() for part in parts)
    ).hexdigest()


def recordings(folder):
    verdicts = {path.name: verify(path) for path in sorted(folder.glob("*.rec"))}
    return {name: verdict.ok or verdict.message for name, verdict in verdicts.items()}


def computer_players(folder):
    """Play the start of every game at every level, since a replay takes the computer's moves from its recording."""
    found = {}
    for name, actions in ACTIONS.items():
        port = catalogue.port(name)
        for level in port.computers:
            game = retro.new_game(name, seed=1, players=[level] * 2)
            played = Match(game, [port.player(level, 1, seat) for seat in (1, 2)], (level, level))
            while game.result is None and len(played.log) < actions:
                played.step()
            found[f"{name} {level}"] = [len(played.log), game.round, game.state_hash()]
    return found


def random_maps(folder):
    return {str(seed): digest(mapgen.generate(seed)) for seed in range(4)}


def blobbo_sprites(folder):
    found = {}
    for pattern, size, squash in product(range(len(sprites.PATTERN_NAMES)), (8, 16, 32), (-1, 2)):
        appearance = sprites.Appearance(pattern, size, squash, pattern % 3 - 1, pattern == 5, pattern % 3)
        found[str(appearance)] = digest(sprites.blobbo(appearance, bytes(range(256))).pixels.tobytes())
    return found


def stand_ins(folder):
    with warnings.catch_warnings(action="ignore"):
        games = {path.name: retro.new_game("stratsys", path, seed=1) for path in sorted(folder.glob("*.ZIP"))}
    return {name: [game.state_hash(), digest(game.view(1).art)] for name, game in games.items()}


def imported_grids(folder):
    found = {}
    for path in sorted(folder.glob("*.BIN")):
        data = path.read_bytes()
        found[path.name] = [
            [repr(each) for each in guess(data, path.name)],
            digest(importing.to_map(GridImport(data, path.name, importing.TARGET))),
            digest(loading.map_from_grid(GridImport(data, path.name, loading.IMPORT_TARGET))),
        ]
    return found


def traced_maps(folder):
    found = {}
    for path in sorted(folder.glob("*.png")):
        picture = png.parse(path.read_bytes(), path.name)
        drawing = read_drawing(picture.palette[picture.pixels])
        zoning = find_zones(drawing, guess_sea(drawing))
        found[path.name] = [len(zoning.zones), digest(zoning.zones, zoning.pixels.tobytes())]
    return found


COMPARED = [computer_players, random_maps, blobbo_sprites, stand_ins, imported_grids, traced_maps]


def write_all():
    """Write every result for the files of the current folder to results.json."""
    found = {work.__name__: work(Path.cwd()) for work in [recordings, *COMPARED]}
    Path("results.json").write_text(json.dumps(found | {"bits": np.iinfo(int).bits}))

"""Keys that lead to screens which chance all but never reaches. The monkey takes over somewhere on the way."""

import shutil
from collections.abc import Callable
from typing import NamedTuple

from games.boardwarfare.rules import ground
from games.boardwarfare.rules.hexes import hex_at
from games.boardwarfare.rules.stats import Kind
from games.strego.rules.board import Thing
from retro.app import opening
from retro.machine import keys
from retro.runtime import catalogue, home
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from tests.games.boardwarfare.screens import driving
from tests.games.strego.screens import support
from tests.monkey import staged
from tests.monkey.hands import PASSWORDS


class Lead(NamedTuple):
    """`start` takes a folder and a seed. A step is a key's name or text to type, and at the end `goal` is shown."""

    game: str
    start: Callable
    steps: list[str]
    goal: str

    def follow(self, live, count):
        pc = Driver(live)
        for step in self.steps[:count]:
            (pc.key if keys.code_of_name(step) else pc.type)(step)
        return pc


def _saved(game, folder, seed, players):
    game.save(folder / "START.SAV")
    return LiveRun.launch(game.name, folder / "START.SAV", seed, players)


def _letter(folder, seed):
    shutil.rmtree(home.of_game("boardwarfare"), ignore_errors=True)
    return staged.by_mail(seed)


def _minefield(folder, seed):
    game = driving.position([(Kind.ARMOR, 10, 10)], [(Kind.INFANTRY, 10, 20)])
    for y in range(11, 14):
        ground.set_mines(game.state, hex_at(10, y), 3, ())
    return _saved(game, folder, seed, "human,random")


def _figures_left_unsaved(folder, seed):
    shutil.rmtree(home.of_game("boardwarfare"), ignore_errors=True)
    earlier = LiveRun.launch("boardwarfare", None, seed, None, {"nodemo": True})
    Driver(earlier).type("u+")
    earlier.keep()
    earlier.pc.stop()
    return LiveRun.launch("boardwarfare", None, seed, None, {"nodemo": True})


def _last_blow(folder, seed):
    game = support.position("movement")
    support.add_unit(game, game.state.tiles_of(Thing.KEEP)[0] - 2, 1)
    game.state.castle = 1
    return _saved(game, folder, seed, "human,random")


def _other_layout(folder, seed):
    shutil.rmtree(folder / "other", ignore_errors=True)
    copy = shutil.copytree(catalogue.port("stratsys").data, folder / "other")
    for path in [*copy.glob("*.MAP"), *copy.glob("*.DAT")]:
        path.write_bytes(b"40 40\n" + path.read_bytes())
    with (copy / "OCEAN1.SCN").open("a") as script:
        script.write("\n")
    return opening.open_editor("stratsys", [str(copy / "OCEAN1.SCN")])


_RED_JOINS = [f"{PASSWORDS['Red']}\r"] * 2
LEADS = [
    Lead("boardwarfare", _letter, ["Enter", "r", *_RED_JOINS, "sd", "rr", "r", *_RED_JOINS], "The game is locked"),
    Lead("boardwarfare", _letter, ["Enter", "r", *[f"{PASSWORDS['Blue']}\r"] * 2], "This unlocks the game"),
    Lead("boardwarfare", _minefield, ["n", "Down", "Down", "Enter"], "Mines!"),
    Lead("boardwarfare", _figures_left_unsaved, ["u"], "Unsaved changes"),
    Lead("strego", _last_blow, ["n", "Enter", "Right"], "The Black Knight is dead"),
    Lead("stratsys", _other_layout, ["h"], "How the files are read"),
]

"""Positions with the enemies face to face, for screens that neither random play nor our recordings reach."""

from formats.boardwarfare import Terrain
from games.boardwarfare.rules import sight
from games.boardwarfare.rules.hexes import hex_at
from games.boardwarfare.rules.stats import Kind
from games.strego.rules.board import Thing
from games.strego.rules.figures import Good
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from tests.games.boardwarfare.screens import driving
from tests.games.strego.screens import support
from tests.monkey.hands import PASSWORDS


def _boardwarfare(dice):
    """A unit of every kind on each side, among cities for the aircraft to land in."""
    blue, red = ([(kind, 6 + n % 10, y + n // 10) for n, kind in enumerate(Kind)] for y in (9, dice.choice((11, 12))))
    game = driving.position(blue, red, dice.choice(("movement", "air", "targeting")), round_=3)
    terrain = bytearray(game.state.terrain)
    for x in range(6, 16):
        for y in (8, 10, 12, 13, 17, 20):
            terrain[hex_at(x, y)] = Terrain.CITY
    game.state.terrain = bytes(terrain)
    sight.refresh(game.state)
    return game


def _strego(dice):
    """Three armies in a crowd, between a city and a castle that is about to fall."""
    phase = dice.choice(("placement", "movement", "movement"))
    goods = {"mill": 2, "district": 9, "church": 1, "wall": 2, "road": 4, "knight": 1} if phase == "placement" else {}
    game = support.position(phase, seats=3, **goods)
    support.add_city(game, support.at(-7, 0), 1)
    game.state.castle = dice.choice((1, 1, game.state.castle))
    for n in range(6):
        game.state.build(support.at(-2, n - 3), Thing.CASTLE, 0)
        support.add_unit(game, support.at(-3, n - 3), n % 3 + 1, Good.SOLDIER)
        support.add_unit(game, support.at(-4, n - 3), (n + 1) % 3 + 1)
    return game


def by_mail(seed):
    """Board Warfare with Blue's first turn ready to send, so that there is a letter to restore."""
    options = {"passwords": True, "nodemo": True, "skill": "rookie"}
    live = LiveRun.launch("boardwarfare", None, seed, "human,human", options)
    pc = Driver(live)
    pc.type("\r\r" + f"{PASSWORDS['Blue']}\r" * 2)
    for label in ("Suggest an army", "Done", "Save", "OK"):
        pc.click(label)
    pc.expect("Ready to send")
    return live


BY_GAME = {"boardwarfare": _boardwarfare, "strego": _strego}

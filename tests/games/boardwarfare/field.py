"""Positions for tests, on maps of their own. Places are (x, y); down one column each step is one hex."""

from msgspec.structs import replace

from formats import boardwarfare
from formats.boardwarfare import COLUMNS, HEXES, ROAD, Map, Terrain
from formats.files import MemoryDrive
from games.boardwarfare.rules import sight, weather
from games.boardwarfare.rules.figures import MP, Kind
from games.boardwarfare.rules.game import BoardWarfare
from games.boardwarfare.rules.hexes import NEIGHBOURS, xy
from games.boardwarfare.rules.state import Unit, Weather
from retro.rules.dice import Dice
from retro.rules.game import IllegalAction, Setup

# The figures that the tests' sums are worked with, so that tuning the game's chosen ones leaves them true.
_GOING = {
    "foot": (1, 1.5, 3, 10, 1, 2, 3, 2, 3, 4, 2, 1, 1, 0.5),
    "track": (1, 1, 10, 10, 1.5, 3, 6, 2, 6, 6, 2, 1.5, 1, 0.5),
    "cav": (0.75, 1, 4, 10, 1, 2, 4, 1.5, 4, 4, 2, 1, 1, 0.5),
    "towed": (1, 1.5, 10, 10, 1.5, 3, 4, 2, 4, 4, 3, 2, 1, 0.5),
}
_DEFENCE = (4, 4, 4, 2, 5, 6, 6, 6, 12, 10, 4, 4, 8, 3)
_TYPES = {  # Strength, range, air points and going.
    Kind.INFANTRY: (4, 1, 0, "foot"),
    Kind.MECHANIZED_INFANTRY: (4, 1, 0, "track"),
    Kind.ARMOR: (6, 2, 0, "track"),
    Kind.FIELD_ARTILLERY: (4, 6, 0, "towed"),
    Kind.ENGINEER: (2, 1, 0, "foot"),
    Kind.AIR_ASSAULT: (6, 1, 30, "track"),
    Kind.AIRBORNE: (4, 1, 30, "foot"),
    Kind.MARINE: (6, 1, 0, "foot"),
    Kind.CAVALRY: (4, 1, 0, "cav"),
    Kind.AIR_CAVALRY: (4, 1, 30, "foot"),
    Kind.ANTI_TANK: (4, 2, 0, "towed"),
    Kind.FIGHTER: (4, 1, 40, "foot"),
    Kind.TACTICAL_BOMBER: (6, 1, 30, "foot"),
    Kind.MEDIUM_BOMBER: (6, 1, 50, "foot"),
    Kind.SUPPLY: (4, 1, 0, "towed"),
    Kind.ANTI_AIRCRAFT: (4, 3, 0, "towed"),
}


def pinned(figures):
    types = list(figures.types[0])
    for kind, (strength, reach, air, going) in _TYPES.items():
        entry, attack = [round(cost * MP) for cost in _GOING[going]], strength * (1 + (kind == Kind.FIELD_ARTILLERY))
        entry[Terrain.WATER] = types[kind].entry[Terrain.WATER]
        types[kind] = replace(types[kind], attack=attack, defence=strength, range=reach, air=air, entry=tuple(entry))
    return replace(figures, types=(tuple(types),) * 2, defence=_DEFENCE)


def at(x, y):
    return y * COLUMNS + x


def around(x, y):
    return [xy(hex_) for hex_ in NEIGHBOURS[at(x, y)]]


def layer(values):
    found = bytearray(HEXES)
    for place, value in dict(values).items():
        found[at(*place)] = value
    return bytes(found)


def new(terrain=(), roads=(), works=(), marks=(), seed=1, players=(), **options):
    """A game at its first purchase, on a map that is clear but for what is given."""
    map_ = Map(layer(terrain), layer(dict.fromkeys(roads, ROAD)), layer(works), layer(marks))
    return BoardWarfare.new(
        Setup("T.BWM", False, seed, 2, options, players), MemoryDrive({"T.BWM": boardwarfare.build(map_)})
    )


def blue(kind, x, y, **fields):
    return 1, kind, at(x, y), fields


def red(kind, x, y, **fields):
    return 2, kind, at(x, y), fields


def field(*units, phase="movement", turn=2, sky=Weather.FAIR, mines=(), bundled=False, **given):
    """Blue to move, and fair weather from the next turn on. A team without units gets one in a far corner.

    `mines` are known to neither team. The figures are `pinned`, unless `bundled`.
    """
    game = new(**given)
    state = game.state
    state.round, state.weather, state.phase = turn, sky, phase
    state.figures = replace(state.figures if bundled else pinned(state.figures), weather=((0,) * 5,) * 4)
    state.ground = replace(state.ground, mines=bytes(map(max, state.ground.mines, layer(dict.fromkeys(mines, 2)))))
    spares = [
        spare
        for spare in (blue(Kind.INFANTRY, 0, 39), red(Kind.INFANTRY, 59, 39))
        if spare[0] not in {u[0] for u in units}
    ]
    for team, kind, hex_, fields in [*units, *spares]:
        unit = Unit(team, kind, hex_, state.figures.of(team, kind).defence)
        state.units += (replace(unit, **{"mp": weather.allowance(state, unit) * (team == 1)} | fields),)
    for side in state.sides:
        side.points = 0
    sight.refresh(state)
    return game


def unit(game, x, y):
    return game.state.unit_at(at(x, y))


def place_of(game, kind, team=1):
    return next((xy(u.hex) for u in game.state.army(team) if u.kind == kind), None)


def play(game, *lines):
    return [event for line in lines for event in game.apply(line)]


def until(game, team, phase="movement"):
    """Ends phases until that one next begins."""
    events = play(game, "done")
    while (game.to_move, game.phase) != (team, phase):
        events += play(game, "done")
    return events


def refusal(game, line):
    """The reason, or nothing if the action is taken. The game is left as it is."""
    trial = game.copy()
    try:
        trial.apply(line)
    except IllegalAction as error:
        assert trial.state == game.state
        return str(error)
    return ""


def happened(events, kind, seat=None):
    return [e.what for e in events if isinstance(e.what, kind) and (seat is None or seat in e.witnesses)]


def edit(game, kind, entry=(), **figures):
    """Changes a type's figures for both teams; `entry` is in MP by terrain."""
    types = list(game.state.figures.types[0])
    costs = [round(MP * dict(entry).get(terrain, cost / MP)) for terrain, cost in enumerate(types[kind].entry)]
    types[kind] = replace(types[kind], entry=tuple(costs), **figures)
    game.state.figures = replace(game.state.figures, types=(tuple(types),) * 2)
    return game


class Loaded(Dice):
    """Dice that give the numbers below each limit that they are told to, and else the highest."""

    fixed: dict[int, int] = {}  # noqa: RUF012

    def below(self, limit):
        return self.fixed.get(limit, limit - 1)

    def copy(self):
        return self


def load(game, die=6, per_cent=99, mine=100, damage=15):
    game.state.dice = Loaded(0, {6: die - 1, 100: per_cent, 91: mine - 10, 11: damage - 5})
    return game


def fight(game, *lines, **dice):
    """From the targeting phase: gives targets, and runs combat."""
    return play(load(game, **dice), *(f"target {line}" for line in lines), "done")

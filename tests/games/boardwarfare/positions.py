"""Helpers that set up positions on maps of their own, and play in them.

Hexes are given as (x, y). Down one column, each step is one hex.
"""

from msgspec.structs import replace

from formats import boardwarfare
from formats.boardwarfare import COLUMNS, HEXES, ROAD, Map, Terrain
from formats.files import MemoryDrive
from games.boardwarfare.rules import sight
from games.boardwarfare.rules.game import BoardWarfare
from games.boardwarfare.rules.hexes import NEIGHBOURS, xy
from games.boardwarfare.rules.state import Unit, Weather
from games.boardwarfare.rules.stats import MP, Kind
from games.boardwarfare.rules.weather import allowance
from retro.rules.dice import Dice
from retro.rules.game import IllegalAction, Setup

# The stats that the tests' sums are worked with, so that tuning the game's chosen ones leaves them true.
_ENTRY_COSTS = {
    "foot": (1, 1.5, 3, 10, 1, 2, 3, 2, 3, 4, 2, 1, 1, 0.5),
    "track": (1, 1, 10, 10, 1.5, 3, 6, 2, 6, 6, 2, 1.5, 1, 0.5),
    "cav": (0.75, 1, 4, 10, 1, 2, 4, 1.5, 4, 4, 2, 1, 1, 0.5),
    "towed": (1, 1.5, 10, 10, 1.5, 3, 4, 2, 4, 4, 3, 2, 1, 0.5),
}
_DEFENCE = (4, 4, 4, 2, 5, 6, 6, 6, 12, 10, 4, 4, 8, 3)
_TYPES = {  # Strength, range, air points and class of movement.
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


def pinned_stats(stats):
    """Return stats in which our chosen numbers are replaced by those above."""
    types = list(stats.types[0])
    for kind, (strength, reach, air, mobility) in _TYPES.items():
        attack = 2 * strength if kind == Kind.FIELD_ARTILLERY else strength
        entry = [round(cost * MP) for cost in _ENTRY_COSTS[mobility]]
        entry[Terrain.WATER] = types[kind].entry[Terrain.WATER]
        types[kind] = replace(types[kind], attack=attack, defence=strength, range=reach, air=air, entry=tuple(entry))
    return replace(stats, types=(tuple(types),) * 2, defence=_DEFENCE)


def at(x, y):
    """Return the hex in a column and row."""
    return y * COLUMNS + x


def around(x, y):
    """Return the (x, y) of a hex's neighbours."""
    return [xy(hex_) for hex_ in NEIGHBOURS[at(x, y)]]


def layer(values):
    """Return a map's layer with values at some (x, y), and 0 elsewhere."""
    found = bytearray(HEXES)
    for place, value in dict(values).items():
        found[at(*place)] = value
    return bytes(found)


def new_game(terrain=(), roads=(), works=(), marks=(), seed=1, players=(), **options):
    """Return a game at its first purchase, on a map that is clear but for what is given."""
    map_ = Map(layer(terrain), layer(dict.fromkeys(roads, ROAD)), layer(works), layer(marks))
    return BoardWarfare.new(
        Setup("T.BWM", False, seed, 2, options, players), MemoryDrive({"T.BWM": boardwarfare.build(map_)})
    )


def blue(kind, x, y, **fields):
    """Describe a unit of Blue's for `position`."""
    return 1, kind, at(x, y), fields


def red(kind, x, y, **fields):
    """Describe a unit of Red's for `position`."""
    return 2, kind, at(x, y), fields


def position(*units, phase="movement", turn=2, weather=Weather.FAIR, mines=(), bundled=False, **given):
    """Return a game with these units, Blue to move, and fair weather from the next turn on.

    A team without units gets one in a far corner. `mines` are known to neither team. The stats are `pinned_stats`,
    unless `bundled`.
    """
    game = new_game(**given)
    state = game.state
    state.round, state.weather, state.phase = turn, weather, phase
    state.figures = replace(state.figures if bundled else pinned_stats(state.figures), weather=((0,) * 5,) * 4)
    state.ground = replace(state.ground, mines=bytes(map(max, state.ground.mines, layer(dict.fromkeys(mines, 2)))))
    spares = [
        spare
        for spare in (blue(Kind.INFANTRY, 0, 39), red(Kind.INFANTRY, 59, 39))
        if spare[0] not in {u[0] for u in units}
    ]
    for team, kind, hex_, fields in [*units, *spares]:
        unit = Unit(team, kind, hex_, state.figures.of(team, kind).defence)
        mp = allowance(state, unit) if team == 1 else 0
        state.units += (replace(unit, **{"mp": mp} | fields),)
    for side in state.sides:
        side.points = 0
    sight.refresh(state)
    return game


def unit(game, x, y):
    """Return the unit at (x, y), or None."""
    return game.state.unit_at(at(x, y))


def xy_of(game, kind, team=1):
    """Return the (x, y) of a team's first unit of a type, or None."""
    return next((xy(u.hex) for u in game.state.army(team) if u.kind == kind), None)


def play(game, *lines):
    """Apply some lines, and return all their events."""
    return [event for line in lines for event in game.apply(line)]


def skip_to(game, team, phase="movement"):
    """End phases until a team's phase next begins, and return the events."""
    events = play(game, "done")
    while (game.to_move, game.phase) != (team, phase):
        events += play(game, "done")
    return events


def refusal(game, line):
    """Return why an action is refused, or "" if it is accepted. The game is left as it is."""
    trial = game.copy()
    try:
        trial.apply(line)
    except IllegalAction as error:
        assert trial.state == game.state
        return str(error)
    return ""


def events_of(events, kind, seat=None):
    """Return what happened of one class, for everybody or as far as one seat saw it."""
    return [e.what for e in events if isinstance(e.what, kind) and (seat is None or seat in e.witnesses)]


def edit_stats(game, kind, entry=(), **stats):
    """Change a type's stats for both teams, and return the game. `entry` is in MP by terrain."""
    types = list(game.state.figures.types[0])
    costs = [round(MP * dict(entry).get(terrain, cost / MP)) for terrain, cost in enumerate(types[kind].entry)]
    types[kind] = replace(types[kind], entry=tuple(costs), **stats)
    game.state.figures = replace(game.state.figures, types=(tuple(types),) * 2)
    return game


class FixedDice(Dice):
    """Dice that give a fixed number for each limit in `fixed`, and else the highest."""

    fixed: dict[int, int] = {}  # noqa: RUF012

    def below(self, limit):
        return self.fixed.get(limit, limit - 1)

    def copy(self):
        return self


def fix_dice(game, die=6, per_cent=99, mine=100, damage=15):
    """Fix the rolls of a game's dice, and return the game."""
    game.state.dice = FixedDice(0, {6: die - 1, 100: per_cent, 91: mine - 10, 11: damage - 5})
    return game


def fight(game, *lines, **dice):
    """Give targets in the targeting phase, run combat with fixed dice, and return the events."""
    return play(fix_dice(game, **dice), *(f"target {line}" for line in lines), "done")

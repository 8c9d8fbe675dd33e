"""Positions for tests, on maps of their own. Places are (x, y); down one column each step is one hex."""

from msgspec.structs import replace

from formats import boardwarfare
from formats.boardwarfare import COLUMNS, HEXES, ROAD, Map
from formats.files import Handful
from games.boardwarfare.rules import sight, weather
from games.boardwarfare.rules.figures import Kind
from games.boardwarfare.rules.game import BoardWarfare
from games.boardwarfare.rules.hexes import NEIGHBOURS, xy
from games.boardwarfare.rules.state import Unit, Weather
from retro.rules.dice import Dice
from retro.rules.game import IllegalAction, Setup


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
        Setup("T.BWM", False, seed, 2, options, players), Handful({"T.BWM": boardwarfare.build(map_)})
    )


def blue(kind, x, y, **fields):
    return 1, kind, at(x, y), fields


def red(kind, x, y, **fields):
    return 2, kind, at(x, y), fields


def field(*units, phase="movement", turn=2, sky=Weather.FAIR, mines=(), **given):
    """Blue to move, and fair weather from the next turn on. A team without units gets one in a far corner.

    `mines` are known to neither team.
    """
    game = new(**given)
    state = game.state
    state.round, state.weather, state.phase = turn, sky, phase
    state.figures = replace(state.figures, weather=((0,) * 5,) * 4)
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
    costs = [round(40 * dict(entry).get(terrain, cost / 40)) for terrain, cost in enumerate(types[kind].entry)]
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

"""Small maps and positions, built to order."""

from functools import cache

from formats import wargame
from games.wargame.rules.events import Battle
from games.wargame.rules.game import WarGame
from games.wargame.rules.state import NEUTRAL, STATS, Unit, Zone
from retro.rules.dice import Dice
from retro.rules.game import Setup
from retro.rules.maps import steps_from
from retro.rules.players import RandomPlayer


@cache
def grid(width, height=1):
    """Return the file of a map whose zones are numbered row by row, each next to those beside, above and below it."""
    count = width * height

    def neighbours(n):
        return tuple(m for m in range(count) if abs(m % width - n % width) + abs(m // width - n // width) == 1)

    zones = tuple(wargame.Zone(n, 0, neighbours(n)) for n in range(count))
    pixels = bytes(range(count)).ljust(wargame.WIDTH * wargame.HEIGHT, bytes([wargame.SEA]))
    return wargame.build(wargame.Map("Grid", zones, pixels))


class OneFile:
    """A drive on which every name is the same file."""

    def __init__(self, data):
        self.data = data

    def read(self, name):
        return self.data


def dealt(width=4, height=4, seats=2, seed=0, **options):
    """Return a new game on a grid."""
    return WarGame.new(Setup("GRID.WGM", False, seed, seats, options), OneFile(grid(width, height)))


def troops(seat, text):
    """Return the units that a text stands for: `GGT1` is two fresh ground troops and a tank of strength 1."""
    units = []
    for letter in text:
        if letter.isdigit():
            units[-1] = Unit(seat, units[-1].kind, int(letter))
        else:
            units.append(Unit.fresh(seat, letter))
    return tuple(units)


def position(*zones, rows=1, seed=0, credits=0, phase="movement", **options):
    """Return a game with the given zones, in which seat 1 is to move and the others follow in order.

    A zone is `N` for a neutral one, or `1:GT` for seat 1's with those units, or `1*:GT` for its capital. Attackers
    follow, with the zone that they came from: `1:GT 2@3:TT`.
    """
    seats = max(2, *(int(part[0]) for zone in zones for part in zone.split() if part != "N"))
    game = dealt(len(zones) // rows, rows, seats, seed, **options)
    state = game.state
    for player in state.players:
        player.capital = None
    for n, text in enumerate(zones):
        first, *attackers = text.split()
        owner = NEUTRAL if first == "N" else int(first[0])
        units = troops(owner, first.rpartition(":")[2])
        if "*" in first:
            state.player(owner).capital = n
        for part in attackers:
            seat, base = map(int, part.partition(":")[0].split("@"))
            units += tuple(Unit(seat, u.kind, u.strength, base=base) for u in troops(seat, part.partition(":")[2]))
        state.zones[n] = Zone(state.zones[n].neighbours, owner, units)
    state.order_of_play = list(range(1, seats + 1))
    state.order = state.order_of_play[:]
    state.phase = phase
    state.player(1).credits = credits
    return game


def play(game, *lines):
    """Apply action lines, and return all their events."""
    return [event for line in lines for event in game.apply(line)]


def army(game, zone, seat=1):
    """Return a seat's units in a zone, in the notation of `troops`."""
    units = game.state.zones[zone].units_of(seat)
    return "".join(u.kind + ("" if u.strength == STATS[u.kind].strength else str(u.strength)) for u in units)


def owners(game):
    return [zone.owner for zone in game.state.zones]


def battles(events):
    return [event for event in events if isinstance(event, Battle)]


def steps_between(game, one, other):
    return steps_from([zone.neighbours for zone in game.state.zones], [one])[other]


def random_player(dice):
    return RandomPlayer(WarGame.legal_by_verb, dice)


def random_play(game, seed, actions):
    """Play at random, and yield each action's events. It moves more than `random` does, so that battles are many."""
    dice = Dice.seeded(seed, "test")
    for _ in range(actions):
        if game.result:
            return
        verbs = game.legal_by_verb(game.view(game.to_move))
        groups = [group for verb, group in verbs.items() if group for _ in range(6 if verb in ("move", "buy") else 1)]
        yield game.apply(dice.choice(dice.choice(groups)))

"""What things are called, and what is said of events."""

from formats.strego import Terrain
from games.strego.rules import board
from games.strego.rules.board import Thing
from games.strego.rules.events import CityRazed, Event, Fought, Placed, Refunded, Struck, Taken
from games.strego.rules.figures import TITLES, Good
from games.strego.rules.state import Unit, View

_THINGS = {
    Thing.LEVELLED: "levelled ground",
    Thing.RUIN: "ruin",
    Thing.PALACE: "the palace",
    Thing.CAPITAL: "the capital",
    Thing.KEEP: "the Black Knight's keep",
    Thing.CASTLE: "the Black Knight's castle",
}
CASTLE = (Thing.KEEP, Thing.CASTLE)


def name(view: View, seat: int) -> str:
    return view.players[seat - 1].name


def styled(view: View, seat: int) -> str:
    """With his title."""
    player = view.players[seat - 1]
    return f"{TITLES[player.title]} {player.name}" if player.title else player.name


def thing(what: Thing) -> str:
    return _THINGS.get(what) or Good(what - 1).title


def unit(view: View, which: Unit) -> str:
    return f"{name(view, which.owner)}'s {which.kind.title}"


def under_cursor(view: View, tile: int) -> str:
    what, owner = view.thing_at(tile)
    if there := view.unit_at(tile):
        return unit(view, there)
    if owner:
        return f"{name(view, owner)}'s {thing(what)}"
    text = thing(what) if what else Terrain(view.terrain[tile]).name.lower()
    return text[0].upper() + text[1:]


def place(tile: int) -> str:
    return "{},{}".format(*board.xy(tile))


def report(event: Event, before: View) -> str:
    """Nothing, for an event that the map shows well enough."""
    match event:
        case Fought(winner, loser):
            return f"{unit(before, winner)} kills {unit(before, loser)}."
        case Taken(Thing.MAIN, _, loser, winner):
            return f"{name(before, winner)} conquers {name(before, loser)}'s city."
        case Taken(what, _, loser, winner):
            return f"{name(before, winner)} captures {name(before, loser)}'s {thing(what)}."
        case Struck(striker, what, tile, left, died):
            whose = "The castle" if what in CASTLE else f"{name(before, before.thing_at(tile)[1])}'s {thing(what)}"
            outcome = f"has {left:,} points left" if left else "falls"
            return f"{whose} {outcome}." + f" The {striker.kind.title} dies." * died
        case CityRazed(_, loser):
            return f"{name(before, loser)}'s city is razed to the ground."
        case Refunded(good, price):
            return f"No site is left for a {good.title}: {price:,} gold is paid back."
        case Placed(Good.MAIN):
            return f"{before.mover.name} founds a city."
    return ""


def level(player: str) -> str:
    """Of a computer that has one: "easy" or "hard"."""
    return player.partition(":")[2]

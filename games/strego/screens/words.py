"""The names of things, and the sentences that report events."""

from formats.strego import Terrain
from games.strego.rules import board
from games.strego.rules.board import Thing
from games.strego.rules.events import CityRazed, Event, Fought, Placed, Refunded, Struck, Taken
from games.strego.rules.figures import TITLES, Good
from games.strego.rules.state import Unit, View
from retro.rules.players import SeatKind, seat_kind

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
    """Return a seat's name."""
    return view.players[seat - 1].name


def titled_name(view: View, seat: int) -> str:
    """Return a seat's name with its title, as in "Baron Amber"."""
    player = view.players[seat - 1]
    return f"{TITLES[player.title]} {player.name}" if player.title else player.name


def thing(what: Thing) -> str:
    """Return what a built thing is called."""
    return _THINGS.get(what) or Good(what - 1).title


def unit(view: View, which: Unit) -> str:
    """Return what a unit is called, as in "Amber's knight"."""
    return f"{name(view, which.owner)}'s {which.kind.title}"


def under_cursor(view: View, tile: int) -> str:
    """Return what is on a tile: its unit, or else its building, or else its terrain."""
    what, owner = view.thing_at(tile)
    if there := view.unit_at(tile):
        return unit(view, there)
    if owner:
        return f"{name(view, owner)}'s {thing(what)}"
    text = thing(what) if what else Terrain(view.terrain[tile]).name.lower()
    return text[0].upper() + text[1:]


def coordinates(tile: int) -> str:
    """Return a tile as "x,y"."""
    return "{},{}".format(*board.xy(tile))


def report(event: Event, before: View) -> str:
    """Return the sentence that reports an event, or "" for one that the map shows well enough."""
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
            sentence = f"{whose} {outcome}."
            return f"{sentence} The {striker.kind.title} dies." if died else sentence
        case CityRazed(_, loser):
            return f"{name(before, loser)}'s city is razed to the ground."
        case Refunded(good, price):
            return f"No site is left for a {good.title}: {price:,} gold is paid back."
        case Placed(Good.MAIN):
            return f"{before.mover.name} founds a city."
    return ""


def kind_of_player(label: str) -> str:
    """Return what kind of player a label stands for: "Person", "Computer", or another's first word, as in "Bot"."""
    return "Person" if seat_kind(label) is SeatKind.PERSON else label.partition(":")[0].capitalize()

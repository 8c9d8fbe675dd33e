"""Moving, contact, blows and the Black Knight (SG-62 to SG-77)."""

from collections.abc import Iterator

from formats.strego import CASTLE_RADIUS, Terrain
from games.strego.rules import board
from games.strego.rules.actions import Step
from games.strego.rules.board import CITY_GROUNDS, CITY_PARTS, CITY_RADIUS, FACILITY_THINGS, Thing
from games.strego.rules.events import CityRazed, Event, Fought, Stepped, Struck, Taken
from games.strego.rules.figures import Good
from games.strego.rules.state import State, Unit, View
from retro.rules.game import IllegalAction

_CASTLE = (Thing.KEEP, Thing.CASTLE)
_CLOSED = (Thing.WALL, Thing.MAIN, Thing.PALACE, Thing.CAPITAL, *_CASTLE)


def ground_cost(view: View, seat: int, tile: int) -> int | None:
    """Return the MP to enter a tile if no unit stands there, or None if it is closed to that seat."""
    moving, (thing, owner) = view.figures.moving, view.thing_at(tile)
    if thing == Thing.ROAD:
        return moving.road
    if thing in _CLOSED or (thing in CITY_PARTS and owner != seat):
        return None
    if thing in (Thing.LEVELLED, Thing.RUIN, Thing.DISTRICT, Thing.CHURCH):
        return moving.grass
    costs: dict[int, int] = {
        Terrain.GRASS: moving.grass,
        Terrain.WOOD: moving.wood,
        Terrain.DESERT: moving.desert,
        Terrain.MOUNTAIN: moving.mountain,
    }
    return costs.get(view.terrain[tile])


def is_foreign(view: View, seat: int, tile: int) -> bool:
    """Return whether a tile holds the castle or part of a rival's city, so that steering into it is a push."""
    thing, owner = view.thing_at(tile)
    return thing in _CASTLE or ((thing in CITY_PARTS or thing == Thing.MAIN) and owner != seat)


def cost(view: View, seat: int, tile: int, occupant: Unit | None) -> int | None:
    """Return the MP of a step or a push into a tile, or None if neither is possible."""
    if occupant:
        return None if occupant.owner == seat else view.figures.moving.push
    return view.figures.moving.push if is_foreign(view, seat, tile) else ground_cost(view, seat, tile)


def steps(view: View) -> Iterator[Step]:
    """Yield every step and push that the seat to move can pay for."""
    occupants = {unit.tile: unit for unit in view.units}
    # An army stands on few kinds of ground, so each is costed once.
    costs: dict[tuple[int, int, int], int | None] = {}
    for unit in view.units:
        if unit.owner == view.to_move and unit.mp:
            for direction, tile in board.beside(unit.tile):
                occupant = occupants.get(tile)
                kind = view.terrain[tile], view.built[tile], occupant.owner if occupant else board.NOBODY
                if kind not in costs:
                    costs[kind] = cost(view, unit.owner, tile, occupant)
                needed = costs[kind]
                if needed is not None and needed <= unit.mp:
                    yield Step(*board.xy(unit.tile), direction)


def step(state: State, action: Step) -> list[Event]:
    """Move a unit or push with it, and return the events. Raise `IllegalAction` if it cannot."""
    start = board.tile_at(action.x, action.y)
    unit = None if start is None else state.unit_at(start)
    if unit is None or unit.owner != state.to_move:
        raise IllegalAction(f"You have no unit at {action.x},{action.y}.")
    tile = dict(board.beside(unit.tile)).get(action.direction)
    if tile is None:
        raise IllegalAction("The map ends here.")
    occupant = state.unit_at(tile)
    needed = cost(state, unit.owner, tile, occupant)
    if needed is None:
        wet = not occupant and state.thing_at(tile)[0] == Thing.NOTHING
        raise IllegalAction("Troops cannot cross water." if wet else "The way is blocked.")
    if needed > unit.mp:
        raise IllegalAction(f"That takes {needed} MP; it has {unit.mp}.")
    pushes = occupant is not None or is_foreign(state, unit.owner, tile)
    moved = state.change_unit(unit, mp=unit.mp - needed, tile=unit.tile if pushes else tile)
    assert moved is not None
    if not pushes:
        return [Stepped(unit, tile), *_contact(state, moved)]
    if occupant or state.thing_at(tile)[0] == Thing.MAIN:
        return list(_contact(state, moved))
    return list(_blow(state, moved, tile))


def _contact(state: State, unit: Unit) -> Iterator[Event]:
    """Resolve a unit's contact with the tiles next to it: fights, then captures, then conquest (SG-65)."""
    seat, neighbours = unit.owner, [tile for _, tile in board.beside(unit.tile)]
    for enemy in filter(None, map(state.unit_at, neighbours)):
        if enemy.owner != seat:
            winner, loser = (unit, enemy) if unit.strength > enemy.strength else (enemy, unit)
            yield Fought(winner, loser)
            state.change_unit(loser, strength=0)
            survivor = state.change_unit(winner, strength=winner.strength - loser.strength // 2)
            if loser is unit or survivor is None:
                return
            unit = survivor
    for tile in (*neighbours, unit.tile):
        thing, owner = state.thing_at(tile)
        if thing in FACILITY_THINGS and owner != seat:
            state.build(tile, thing, seat)
            yield Taken(thing, tile, owner, seat)
    for tile in neighbours:
        thing, owner = state.thing_at(tile)
        if thing == Thing.MAIN and owner != seat:
            for part in board.around(tile, CITY_GROUNDS):
                there, whose = state.thing_at(part)
                if part == tile or (there in CITY_PARTS and whose == owner):
                    state.build(part, there, seat, state.looks[part])
            yield Taken(thing, tile, owner, seat)


def _blow(state: State, unit: Unit, tile: int) -> Iterator[Event]:
    """Resolve a unit's blow at a district, a church, a wall or the castle (SG-69 to SG-76)."""
    thing, owner = state.thing_at(tile)
    left = 0
    if thing in _CASTLE:
        left = state.castle = max(0, state.castle - unit.strength)
        if not left:
            for keep in state.tiles_of(Thing.KEEP):
                for part in board.around(keep, CASTLE_RADIUS):
                    state.build(part, Thing.RUIN)
    elif thing == Thing.WALL:
        damage = unit.strength + (state.mover.damage if state.mover.besieged == tile else 0)
        state.change_player(unit.owner, besieged=tile, damage=damage)
        left = max(0, state.figures.of(Good.WALL).strength - damage)
    if thing in CITY_PARTS and not left:
        state.build(tile, Thing.LEVELLED)
    died = state.change_unit(unit, strength=unit.strength - state.figures.fighting.wear) is None
    yield Struck(unit, thing, tile, left, died, owner)
    if thing == Thing.DISTRICT:
        for main in state.cities(owner):
            rings = board.around(main, CITY_RADIUS)
            if tile in rings and all(state.thing_at(part) != (Thing.DISTRICT, owner) for part in rings):
                state.build(main, Thing.LEVELLED)
                yield CityRazed(main, owner)

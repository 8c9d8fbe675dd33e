"""A state that fits one seat's view, with a guess for all that the view hides."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from msgspec.structs import replace

from games.wargame.rules import deal
from games.wargame.rules.state import CLAIMING_PHASES, NEUTRAL, STATS, ZONE_SLOTS, Kind, Player, State, Unit, Zone
from games.wargame.rules.view import View
from retro.rules.dice import Dice

_ATTACKERS: tuple[Kind, ...] = ("G", "G", "T")
"""What attackers who stay in a zone are drawn from. Air units fly home after a battle."""
_RECRUITS: tuple[Kind, ...] = ("G", "G", "G", "G", "G", "T", "T", "A")
_FRONT_WEIGHT = 3
"""How many times likelier a unit is to stand in a zone that borders on another owner's."""
_ONLOOKERS_WORTH = 2
"""The credits' worth of troops for each zone, when the view has no army of its own to go by."""


def state_from_view(view: View, dice: Dice) -> State:
    """Return a state whose view for `view.seat` is `view`. The dice make the guesses, and become the state's."""
    state = State(
        zones=[Zone(zone.neighbours, zone.owner, zone.units, zone.defend) for zone in view.zones],
        players=[Player(capital, out=out) for capital, out in zip(view.capitals, view.out, strict=True)],
        turns=view.turns,
        victory="forces" if view.victory == "forces" else "zones",
        round=view.round,
        order_of_play=[],
        order=[],
        phase=view.phase,
        between_turns=view.between_turns,
        winners=view.winners,
        dice=dice,
        art=view.art,
    )
    if view.seat:
        state.player(view.seat).credits = view.credits
        state.player(view.seat).sightings = tuple(view.sightings.values())
    rivals = [seat for seat, out in enumerate(view.out, 1) if not out and seat != view.seat]
    if view.phase in CLAIMING_PHASES:
        state.order = _claims_left(view, dice)
        for rival in rivals:
            _give_claimed(state, rival)
        return state
    _guess_order(state, view)
    for n, zone in enumerate(view.zones):
        if zone.owner == NEUTRAL:
            _add(state, n, Unit.fresh(NEUTRAL, "N"))
    for rival in rivals:
        _guess_army(state, view, rival)
    return state


def _zones_of(state: State, seat: int) -> list[int]:
    return [n for n, zone in enumerate(state.zones) if zone.owner == seat]


def _add(state: State, zone: int, unit: Unit) -> None:
    state.zones[zone] = replace(state.zones[zone], units=(*state.zones[zone].units, unit))


def _others(view: View, dice: Dice) -> list[int]:
    """Return the seats in play but the one to move, in a random order."""
    seats = [seat for seat, out in enumerate(view.out, 1) if not out and seat != view.to_move]
    dice.shuffle(seats)
    return seats


def _claims_left(view: View, dice: Dice) -> list[int]:
    """Return the seat that makes each further claim in the Zone Distributor (WG-51)."""
    owners = [zone.owner for zone in view.zones]
    passes_made = owners.count(view.to_move)
    others = _others(view, dice)
    before = [seat for seat in others if owners.count(seat) > passes_made]
    order = [view.to_move, *(seat for seat in others if seat not in before)]
    whole_pass = before + order
    for _ in range(passes_made + 1, deal.share(len(owners), view.seats)):
        whole_pass.reverse()
        order += whole_pass
    return order


def _give_claimed(state: State, seat: int) -> None:
    """Put the starting units in the zones that a seat has claimed."""
    player = state.player(seat)
    capital, player.capital = player.capital, None
    for zone in sorted(_zones_of(state, seat), key=lambda zone: zone != capital):
        deal.give(state, zone, seat)


def _guess_order(state: State, view: View) -> None:
    """Guess who has played in this round, and who is yet to."""
    others = _others(view, state.dice)
    # Before its own combat, a seat's units can have fought only against somebody who played earlier.
    has_fought = any(unit.fought for zone in view.zones for unit in zone.units)
    least = int(bool(others) and has_fought and view.phase == "movement")
    played = 0 if view.between_turns else least + state.dice.below(len(others) + 1 - least)
    state.order = [view.to_move, *others[played:]]
    state.order_of_play = others[:played] + state.order


def _guess_army(state: State, view: View, rival: int) -> None:
    """Put a rival's units on the map, and give him his credits."""
    known = [*_attackers(view, rival, state.dice), *_garrisons(state, view, rival)]
    further = _further_units(state, view, rival, known)
    if view.standings:
        # The rankings tell his units plus his credits exactly.
        forces = view.standings[rival - 1].forces
        army = list(islice(chain(known, further), forces))
        state.player(rival).credits = forces - len(army)
    else:
        army = known[:]
        worth = _guess_worth(state, view, rival) - _worth(unit for _, unit in known)
        while worth > 0 and (placed := next(further, None)):
            army.append(placed)
            worth -= STATS[placed[1].kind].cost
        state.player(rival).credits = max(0, worth)
    for zone, unit in army:
        _add(state, zone, unit)


def _worth(units: Iterable[Unit]) -> int:
    """Return the price of the units that can move."""
    return sum(STATS[unit.kind].cost for unit in units if unit.kind != "D")


def _guess_worth(state: State, view: View, rival: int) -> int:
    """Guess the price of a rival's army, without stations: for each zone, what the seat itself has."""
    zones = len(_zones_of(state, rival))
    own_zones = len(_zones_of(state, view.seat)) if view.seat else 0
    if not own_zones:
        return max(1, _ONLOOKERS_WORTH * zones)
    own = _worth(unit for zone in view.zones for unit in zone.units)
    return max(1, zones, (own + view.credits) * zones // own_zones)


def _last_seen(view: View, zone: int, rival: int) -> list[Unit]:
    """Return a rival's units that the seat left standing in a zone. Of an old sighting only stations count."""
    if (seen := view.sightings.get(zone)) is None:
        return []
    is_recent = seen.round >= view.round - 1
    return [unit for unit in seen.units if unit.owner == rival and (is_recent or unit.kind == "D")]


def _attackers(view: View, rival: int, dice: Dice) -> Iterator[tuple[int, Unit]]:
    """Yield a rival's units in the seat's own zones, where their number is known."""
    for n, zone in enumerate(view.zones):
        if zone.totals and (count := zone.totals[rival - 1]):
            bases = [other for other in zone.neighbours if view.zones[other].owner == rival] or zone.neighbours
            units = [unit for unit in _last_seen(view, n, rival) if unit.kind in _ATTACKERS][:count]
            units += [Unit.fresh(rival, dice.choice(_ATTACKERS)) for _ in range(count - len(units))]
            for unit in units:
                yield n, replace(unit, base=dice.choice(bases))


def _garrisons(state: State, view: View, rival: int) -> Iterator[tuple[int, Unit]]:
    """Yield the units that a rival is known to have had in his own zones: those met there, or his first station."""
    for zone in _zones_of(state, rival):
        if zone == view.capitals[rival - 1] and zone not in view.sightings:
            yield zone, Unit.fresh(rival, "D")
        for unit in _last_seen(view, zone, rival):
            yield zone, unit


def _further_units(state: State, view: View, rival: int, known: list[tuple[int, Unit]]) -> Iterator[tuple[int, Unit]]:
    """Yield more units for a rival, each with its zone, the likeliest first, until his zones are full."""
    dice, zones = state.dice, _zones_of(state, rival)
    if not zones and not known:
        # He is still in the game, so he has a unit in somebody else's zone.
        if elsewhere := [n for n, zone in enumerate(view.zones) if zone.totals is None]:
            zone = dice.choice(elsewhere)
            yield zone, replace(Unit.fresh(rival, "G"), base=dice.choice(view.zones[zone].neighbours))
        return
    counts = Counter(zone for zone, _ in known)
    dice.shuffle(zones)
    for zone in zones:
        if not counts[zone] or (zone == view.capitals[rival - 1] and zone not in view.sightings):
            counts[zone] += 1
            yield zone, Unit.fresh(rival, "G")
    front = [zone for zone in zones if any(view.zones[n].owner != rival for n in view.zones[zone].neighbours)]
    places = [zone for zone in zones + front * (_FRONT_WEIGHT - 1) if counts[zone] < ZONE_SLOTS]
    while places:
        zone = dice.choice(places)
        counts[zone] += 1
        yield zone, Unit.fresh(rival, dice.choice(_RECRUITS))
        if counts[zone] == ZONE_SLOTS:
            places = [other for other in places if other != zone]

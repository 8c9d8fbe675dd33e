"""A state that fits one seat's view, with a guess for all that the view hides."""

import numpy as np
from msgspec.structs import replace

from formats.boardwarfare import AIRFIELD, BLUE_START, HEXES, RED_START, Terrain
from games.boardwarfare.rules import hexes, losses, purchase, sight, weather
from games.boardwarfare.rules.state import EMPTY, MOVING_PHASES, TEAMS, Side, State, Unit, View, enemy_of, with_byte
from games.boardwarfare.rules.stats import AIRCRAFT, Kind
from retro.rules.dice import Dice

_CHARGES = bytes([0, losses.MINE_CHARGES]).ljust(256, b"\0")
"""Turns a layer of known mines into one of full charges."""
_HEXES_A_UNIT = 4
"""Hidden units are scattered over this many times as many hexes."""
_LANDMARKS = 4


def state_from_view(view: View, dice: Dice) -> State:
    """Return a state whose view for `view.seat` is `view`. The dice make the guesses, and become the state's."""
    state = State(
        figures=view.figures,
        settings=view.settings,
        terrain=view.terrain,
        cities=view.cities,
        ground=replace(view.ground, mines=view.ground.mines.translate(_CHARGES)),
        units=view.units,
        round=view.round,
        weather=view.weather,
        to_move=view.to_move,
        phase=view.phase,
        history=view.history,
        winners=view.winners,
        art=view.art,
        marks=view.marks,
        drawn=view.ground,
        sides=[Side(view.seen, view.ground, score=tally.score) for tally in view.tallies],
        dice=dice,
    )
    others = [team for team in TEAMS if team != view.seat]
    for team in others:
        _add_hidden_units(state, view, team)
    if view.seat:
        state.side(view.seat).points, state.side(view.seat).basket = view.points, view.basket
    for team in others:
        _guess_side(state, team)
    return state


def _guess_side(state: State, team: int) -> None:
    """Give another team its sight, and the points or MP that it has before it spends any."""
    side, is_to_move = state.side(team), state.to_move == team
    if state.settings.sight != "off":
        side.seen = EMPTY
        sight.uncover(state, team, [unit.hex for unit in state.army(team)])
    if state.phase == "purchase" and state.round == 1 and not state.army(team):
        side.points = purchase.points_for(state, team, state.settings.armies[team - 1])
    elif state.phase == "purchase" and is_to_move:
        side.points = purchase.points_for(state, team, state.settings.reinforcements[team - 1])
    elif state.phase in MOVING_PHASES and is_to_move:
        state.units = tuple([replace(u, mp=weather.allowance(state, u)) if u.team == team else u for u in state.units])


def _add_hidden_units(state: State, view: View, team: int) -> None:
    """Add units out of sight, until a team's number and strength are those of its tally."""
    in_sight, tally = view.army(team), view.tallies[team - 1]
    count = tally.units - len(in_sight)
    if not count:
        return
    army = _kinds_and_strengths(state, team, count, tally.strength - sum(unit.strength for unit in in_sight))
    places = _likely_hexes(state, view, team)[: count * _HEXES_A_UNIT]
    units = []
    for kind, strength in army:
        hex_ = places.pop(state.dice.below(len(places)))
        units.append(Unit(team, kind, hex_, strength))
        if kind in AIRCRAFT:
            works = state.ground.works
            state.ground = replace(state.ground, works=with_byte(works, hex_, works[hex_] | AIRFIELD))
    state.units += tuple(units)


def _kinds_and_strengths(state: State, team: int, count: int, total: int) -> list[tuple[Kind, int]]:
    """Draw so many units, whose strengths add up to `total`."""
    dice, for_sale = state.dice, purchase.for_sale(state)
    full = {kind: state.figures.of(team, kind).defence for kind in for_sale}
    kinds = [dice.choice(for_sale) for _ in range(count)]
    while sum(full[kind] for kind in kinds) < total:
        weakest = min(kinds, key=full.__getitem__)
        kinds[kinds.index(weakest)] = dice.choice([kind for kind in for_sale if full[kind] > full[weakest]])
    strengths = [full[kind] for kind in kinds]
    # An entry for each point that a unit can lose and live.
    spare = [n for n, strength in enumerate(strengths) for _ in range(strength - 1)]
    for _ in range(sum(strengths) - total):
        strengths[spare.pop(dice.below(len(spare)))] -= 1
    return list(zip(kinds, strengths, strict=True))


def _likely_hexes(state: State, view: View, team: int) -> list[int]:
    """Return the free hexes out of sight: open land before water and mountains, and the nearest to a team first."""
    landmarks = _landmarks(state, view, team)
    apart = np.min([hexes.distances(state.dice.choice(landmarks)) for _ in range(_LANDMARKS)], axis=0)
    terrain = np.frombuffer(view.terrain, np.uint8)
    apart += HEXES * ((terrain == int(Terrain.WATER)) | (terrain == int(Terrain.MOUNTAIN)))
    free = ~np.frombuffer(view.seen, bool)
    free[[unit.hex for unit in state.units]] = False
    nearest = np.argsort(apart, kind="stable")
    likely: list[int] = nearest[free[nearest]].tolist()
    return likely


def _landmarks(state: State, view: View, team: int) -> list[int]:
    """Return hexes that a team is probably near: its units in sight and its cities, else where it starts."""
    known = [unit.hex for unit in view.army(team)]
    known += np.flatnonzero(np.frombuffer(view.cities, np.uint8) == team).tolist()
    start = BLUE_START if team == TEAMS[0] else RED_START
    known = known or np.flatnonzero(np.frombuffer(view.marks, np.uint8) & start).tolist()
    if known:
        return known
    enemies = state.army(enemy_of(team))
    if not enemies:
        return [state.dice.below(HEXES)]
    far = np.flatnonzero(hexes.distances(enemies[0].hex) >= purchase.MIN_ARMY_DISTANCE)
    return [int(far[state.dice.below(len(far))])]

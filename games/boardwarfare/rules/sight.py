"""Line of sight under both rules, and the view that each seat gets (BW-55 to BW-60).

Sight is worked out on whole arrays, from a table of rays that is made once.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from operator import attrgetter

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from formats.boardwarfare import COLUMNS, FORT, HEXES, ROWS
from games.boardwarfare.rules import hexes, weather
from games.boardwarfare.rules.memo import remember_last
from games.boardwarfare.rules.state import EMPTY, TEAMS, Ground, Position, State, Tally, Unit, View
from retro.rules.game import ONLOOKER

Mask = NDArray[np.bool_]
ALL = b"\1" * HEXES
_OPAQUE = 100
_MARGIN = max(weather.SIGHT.values())
# On a slanted grid with a margin, the same step is the same offset from any hex.
_PITCH = COLUMNS + 2 * _MARGIN
_CELLS = _PITCH * (ROWS + COLUMNS // 2 + 2 * _MARGIN)
_CELL_OF = np.array([(r + COLUMNS // 2 + _MARGIN) * _PITCH + q + _MARGIN for q, r in hexes.AXIAL])


@cache
def _rays(reach: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the offset of each hex in reach, and of the steps to it by either side of the line, padded with 0."""
    span = range(-reach, reach + 1)
    ends = [(q, r) for q in span for r in span if 0 < hexes.length(q, r) <= reach]
    sides = [hexes.rays(ends, lean) for lean in (1, -1)]
    steps = np.stack([r * _PITCH + q for q, r in sides], axis=1).astype(np.intp) % _CELLS
    return np.array([r * _PITCH + q for q, r in ends]), steps


@lru_cache(maxsize=8)
def _obstacles(terrain: bytes, shares: tuple[int, ...]) -> NDArray[np.int16]:
    """Return the per cent of sight that each cell takes."""
    # Else a line along the map's edge would pass every obstacle on its outer side.
    taken = np.full(_CELLS, _OPAQUE, np.int16)
    taken[_CELL_OF] = np.minimum(shares, _OPAQUE).take(np.frombuffer(terrain, np.uint8))
    return taken


@lru_cache(maxsize=8192)
def _seen_from(hex_: int, reach: int, terrain: bytes, shares: tuple[int, ...], standard: bool) -> Mask:
    ends, steps = _rays(reach)
    here = _CELL_OF[hex_]
    # With the viewpoint as cell 0, the steps are indices as they stand.
    obstacles = _obstacles(terrain, shares)
    taken = np.concatenate([obstacles[here:], obstacles[:here]])
    taken[0] = 0
    if standard:
        # By this rule a neighbour hides nothing.
        steps = steps[1:]
    # Nothing is clipped, but that mode is the quickest.
    clear = taken.take(steps, mode="clip").sum(axis=0, dtype=np.int16).min(axis=0) < _OPAQUE
    seen = np.zeros(_CELLS, bool)
    seen[ends[clear] + here] = True
    mask: Mask = seen[_CELL_OF]
    mask[[hex_, *hexes.NEIGHBOURS[hex_]]] = True
    mask.flags.writeable = False
    return mask


@lru_cache(maxsize=8)
def _all_or_nothing(blocks: tuple[bool, ...]) -> tuple[int, ...]:
    return tuple([_OPAQUE if blocking else 0 for blocking in blocks])


def seen_from(position: Position, hex_: int) -> Mask:
    """Return a read-only mask of the hexes that can be seen from one, in this turn's weather."""
    standard = position.settings.sight_rule == "standard"
    shares = _all_or_nothing(position.figures.blocks) if standard else position.figures.sight
    return _seen_from(hex_, weather.SIGHT[position.weather], position.terrain, shares, standard)


def uncover(state: State, team: int, viewpoints: Iterable[int]) -> None:
    """Add all that can be seen from some hexes to a team's sight."""
    if state.settings.sight != "off":
        seen = np.frombuffer(state.side(team).seen, bool).copy()
        for hex_ in viewpoints:
            seen |= seen_from(state, hex_)
        state.side(team).seen = seen.tobytes()
    learn_ground(state, team)


def refresh(state: State) -> None:
    """Work out both teams' sight afresh, as is done when a movement phase starts (BW-59)."""
    for team in TEAMS:
        state.side(team).seen = ALL if state.settings.sight == "off" else EMPTY
        uncover(state, team, [unit.hex for unit in state.army(team)])


def learn_ground(state: State, team: int) -> None:
    """Let a team learn of the roads and works in its sight. It learns of mines only as they are laid or met."""
    side = state.side(team)
    for layer in ("roads", "works"):
        true, known = getattr(state.ground, layer), getattr(side.known, layer)
        if true != known and (merged := _merged(true, known, side.seen)) != known:
            side.known = replace(side.known, **{layer: merged})


@lru_cache(maxsize=16)
def _merged(true: bytes, known: bytes, seen: bytes) -> bytes:
    return np.where(np.frombuffer(seen, bool), *(np.frombuffer(a, np.uint8) for a in (true, known))).tobytes()


def view(state: State, seat: int) -> View:
    """Return what a seat may know of the game."""
    sight = state.settings.sight
    side = None if seat == ONLOOKER else state.side(seat)
    if side:
        seen, known = side.seen, side.known
    elif sight == "off":
        seen, known = ALL, state.side(TEAMS[0]).known
    else:
        seen, known = EMPTY, state.drawn
    units, armies = _known_units(state.units, seat, seen if sight == "full" else ALL)
    tallies = tuple([Tally(*army, s.score) for army, s in zip(armies, state.sides, strict=True)])
    points, basket = (side.points, side.basket) if side else (0, ())
    ground = Ground(known.roads, _without_hidden_forts(known.works, seen), known.mines)
    # Field by field, in their order: by name it takes several times as long, and every action needs two views.
    return View(
        state.figures,
        state.settings,
        state.terrain,
        state.cities,
        ground,
        units,
        state.round,
        state.weather,
        state.to_move,
        state.phase,
        state.history,
        state.winners,
        state.art,
        seat,
        seen,
        points,
        basket,
        tallies,
        state.marks,
    )


@remember_last
def _known_units(units: tuple[Unit, ...], seat: int, seen: bytes) -> tuple[tuple[Unit, ...], list[tuple[int, int]]]:
    """Return the units that a seat knows of, and each team's number of units and strength."""
    known: list[Unit] = []
    strengths: list[list[int]] = [[] for _ in TEAMS]
    for unit in units:
        strengths[unit.team - 1].append(unit.strength)
        if unit.team == seat:
            known.append(unit)
        elif seen[unit.hex]:
            known.append(unit.outside)
    # By hex, since their order in the state tells when they were bought.
    known.sort(key=attrgetter("hex"))
    return tuple(known), [(len(army), sum(army)) for army in strengths]


@lru_cache(maxsize=8)
def _without_hidden_forts(works: bytes, seen: bytes) -> bytes:
    layer = np.frombuffer(works, np.uint8)
    return np.where(np.frombuffer(seen, bool), layer, layer & np.uint8(0xFF ^ FORT)).tobytes()

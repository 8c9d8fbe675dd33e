"""The lie of both armies, worked out on whole arrays once for a phase."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from formats.boardwarfare import COLUMNS, FORT, HEXES, ROWS, Terrain
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import hexes
from games.boardwarfare.rules.figures import AIRCRAFT, FACTOR, Kind
from games.boardwarfare.rules.state import Unit, View, enemy_of

FAR = COLUMNS + ROWS


@cache
def distances(hex_: int) -> NDArray[np.int8]:
    return hexes.distances(hex_).astype(np.int8)


def nearest(places: Iterable[int]) -> list[int]:
    """For every hex, the distance to the nearest of these."""
    apart = np.full(HEXES, FAR, np.int8)
    for hex_ in places:
        np.minimum(apart, distances(hex_), out=apart)
    return list(apart.tolist())


@cache
def around(hex_: int, radius: int) -> tuple[int, ...]:
    return tuple(np.flatnonzero(distances(hex_) <= radius).tolist())


def centre(units: Sequence[Unit]) -> int:
    """The hex of the unit that is nearest to all the others."""
    places = [unit.hex for unit in units]
    return min(places, key=lambda hex_: int(distances(hex_)[places].sum()))


class Front:
    def __init__(self, view: View, weights: Weights) -> None:
        self.enemies = view.army(enemy_of(view.seat))
        self.troops = [unit for unit in view.army(view.seat) if unit.kind not in AIRCRAFT]
        self.gap = nearest(enemy.hex for enemy in self.enemies)
        """To the nearest known enemy."""
        excess, mass, edge = np.zeros((3, HEXES), np.int32)
        for enemy in self.enemies:
            mass += (distances(enemy.hex) <= weights.near) * enemy.strength
            # Hanging back from guns only gives them more shots.
            if enemy.kind not in AIRCRAFT and enemy.kind != Kind.FIELD_ARTILLERY:
                excess += (distances(enemy.hex) <= view.type_of(enemy).range + weights.charge) * enemy.strength
        for unit in (*self.troops, *(enemy for enemy in self.enemies if enemy.kind not in AIRCRAFT)):
            might = unit.strength * view.type_of(unit).attack // view.type_of(unit).defence
            edge += (distances(unit.hex) <= weights.near) * (might if unit.team == view.seat else -might)
        self.edge: list[int] = edge.tolist()
        """Our attack near each hex, less the enemy's."""
        self.mass: list[int] = mass.tolist()
        """The enemy's strength near each hex."""
        for unit in self.troops:
            excess -= (distances(unit.hex) <= weights.company) * unit.strength
        terrain, roads, works = (
            np.frombuffer(a, np.uint8) for a in (view.terrain, view.ground.roads, view.ground.works)
        )
        footing = np.where((roads > 0) & (terrain != Terrain.CITY), int(Terrain.ROAD), terrain)
        factor = np.array(view.figures.defence)[footing] * (1 + (works & FORT > 0))
        # The best of cover is capped, or units would never leave it.
        cover = (factor.clip(None, 2 * FACTOR) - FACTOR) * (np.array(self.gap) <= weights.near)
        safety = cover * weights.cover - excess.clip(0) * weights.outnumbered
        ours, theirs = view.tallies[view.seat - 1], view.tallies[enemy_of(view.seat) - 1]
        self.evades = ours.score > theirs.score and 100 * ours.strength < weights.outgunned * theirs.strength
        """Being wiped out is the likeliest way to lose now."""
        if self.evades:
            safety += np.array(self.gap).clip(None, weights.out_of_reach) * weights.flight
        self.safety: list[int] = safety.tolist()
        """What standing there is worth."""

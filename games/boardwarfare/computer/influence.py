"""Influence maps: how near and how strong both armies are at every hex, worked out on whole arrays once a phase."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from formats.boardwarfare import COLUMNS, FORT, HEXES, ROWS, Terrain
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import hexes
from games.boardwarfare.rules.state import Unit, View, enemy_of
from games.boardwarfare.rules.stats import AIRCRAFT, FACTOR, Kind

FAR = COLUMNS + ROWS


@cache
def distances(hex_: int) -> NDArray[np.int8]:
    """Return the number of steps from a hex to every hex, in a small array that is kept."""
    return hexes.distances(hex_).astype(np.int8)


def nearest(sources: Iterable[int]) -> list[int]:
    """Return for every hex the distance to the nearest of some hexes, or FAR if there are none."""
    apart = np.full(HEXES, FAR, np.int8)
    for hex_ in sources:
        np.minimum(apart, distances(hex_), out=apart)
    return list(apart.tolist())


@cache
def around(hex_: int, radius: int) -> tuple[int, ...]:
    """Return the hexes within a radius of one, itself included."""
    return tuple(np.flatnonzero(distances(hex_) <= radius).tolist())


def centre(units: Sequence[Unit]) -> int:
    """Return the hex of the unit that is nearest to all the others."""
    occupied = [unit.hex for unit in units]
    return min(occupied, key=lambda hex_: int(distances(hex_)[occupied].sum()))


class Influence:
    """The influence maps of one position, each a list with a number for every hex."""

    def __init__(self, view: View, weights: Weights) -> None:
        self.enemies = view.army(enemy_of(view.seat))
        self.troops = [unit for unit in view.army(view.seat) if unit.kind not in AIRCRAFT]
        self.gap = nearest(enemy.hex for enemy in self.enemies)
        """The distance from each hex to the nearest known enemy."""
        excess, mass, advantage = np.zeros((3, HEXES), np.int32)
        for enemy in self.enemies:
            mass += (distances(enemy.hex) <= weights.near) * enemy.strength
            # Hanging back from guns only gives them more shots.
            if enemy.kind not in AIRCRAFT and enemy.kind != Kind.FIELD_ARTILLERY:
                excess += (distances(enemy.hex) <= view.type_of(enemy).range + weights.charge) * enemy.strength
        for unit in (*self.troops, *(enemy for enemy in self.enemies if enemy.kind not in AIRCRAFT)):
            attack = unit.strength * view.type_of(unit).attack // view.type_of(unit).defence
            advantage += (distances(unit.hex) <= weights.near) * (attack if unit.team == view.seat else -attack)
        self.advantage: list[int] = advantage.tolist()
        """Our attack near each hex, less the enemy's."""
        self.mass: list[int] = mass.tolist()
        """The enemy's strength near each hex."""
        for unit in self.troops:
            excess -= (distances(unit.hex) <= weights.company) * unit.strength
        terrain, roads, works = (
            np.frombuffer(a, np.uint8) for a in (view.terrain, view.ground.roads, view.ground.works)
        )
        effective_terrain = np.where((roads > 0) & (terrain != Terrain.CITY), int(Terrain.ROAD), terrain)
        factor = np.array(view.figures.defence)[effective_terrain] * np.where(works & FORT, 2, 1)
        # The best of cover is capped, or units would never leave it.
        cover = (factor.clip(None, 2 * FACTOR) - FACTOR) * (np.array(self.gap) <= weights.near)
        safety = cover * weights.cover - excess.clip(0) * weights.outnumbered
        ours, theirs = view.tallies[view.seat - 1], view.tallies[enemy_of(view.seat) - 1]
        self.evades = ours.score > theirs.score and 100 * ours.strength < weights.outgunned * theirs.strength
        """Whether the army keeps out of reach, since being wiped out is now its likeliest way to lose."""
        if self.evades:
            safety += np.array(self.gap).clip(None, weights.out_of_reach) * weights.evasion
        self.safety: list[int] = safety.tolist()
        """What standing in each hex is worth."""

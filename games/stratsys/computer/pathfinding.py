"""Finds routes over the map. Their length is in steps, and a step off rough ground counts as several."""

from collections.abc import Iterator

from games.stratsys.computer.areas import WHOLE_MAP, Area, beside, only, squares
from games.stratsys.rules.actions import DIRECTIONS, Move
from games.stratsys.rules.state import IMPASSABLE, ROUGH, ROUGH_FACTOR, Position, Square, on_map

Rings = list[Area]
"""The squares at each number of steps from somewhere, nearest first."""

_ANY_DISTANCE = WHOLE_MAP.bit_count() * ROUGH_FACTOR


class Pathfinder:
    """Searches one map breadth first, on bitboards."""

    def __init__(self, position: Position) -> None:
        grounds = [(only(square), position.ground_at(*square)) for square in squares(WHOLE_MAP)]
        self.passable = sum(area for area, ground in grounds if ground != IMPASSABLE)
        self.rough = sum(area for area, ground in grounds if ground == ROUGH)

    def steps_off(self, square: Square) -> int:
        """Return how many steps it counts as to leave a square."""
        return ROUGH_FACTOR if self.rough & only(square) else 1

    def outward(self, start: Square, walls: Area, max_steps: int) -> Rings:
        """Return the rings of squares that a unit can reach from `start` without entering `walls`."""
        unseen = self.passable & ~walls | only(start)
        upcoming = [only(start)] + [0] * ROUGH_FACTOR
        rings: Rings = []
        while len(rings) <= max_steps and any(upcoming):
            ring = upcoming.pop(0) & unseen
            unseen ^= ring
            rings.append(ring)
            slow = ring & self.rough
            upcoming[0] |= beside(ring ^ slow)
            upcoming.append(0)
            if slow:
                upcoming[ROUGH_FACTOR - 1] |= beside(slow)
        return rings

    def inward(self, goal: Area, walls: Area, max_steps: int = _ANY_DISTANCE) -> Rings:
        """Return the rings of squares from which a unit can reach `goal`. It may start on a wall, but not cross one."""
        free = self.passable & ~walls
        unseen = WHOLE_MAP
        upcoming = [goal & free] + [0] * ROUGH_FACTOR
        rings: Rings = []
        while len(rings) <= max_steps and any(upcoming):
            ring = upcoming.pop(0)
            rings.append(ring)
            unseen &= ~ring
            found = beside(ring & free) & unseen
            unseen ^= found
            slow = found & self.rough
            upcoming[0] |= found ^ slow
            upcoming.append(0)
            upcoming[ROUGH_FACTOR - 1] |= slow
        return rings

    def moves(self, outward: Rings, end: Square) -> list[Move]:
        """Return the moves of a shortest way, with few turns, from the centre of the rings to `end`."""
        moves: list[Move] = []
        steps = steps_to(outward, only(end))
        while steps:
            # Trying the last direction first keeps the way straight.
            for direction in [move.direction for move in moves[-1:]] + list(DIRECTIONS):
                dx, dy = DIRECTIONS[direction]
                before = end[0] - dx, end[1] - dy
                earlier = steps - self.steps_off(before)
                if earlier >= 0 and on_map(*before) and outward[earlier] & only(before):
                    moves.append(Move(*before, direction))
                    end = before
                    steps = earlier
                    break
        return moves[::-1]

    def route(self, inward: Rings, start: Square, walls: Area) -> Iterator[Square]:
        """Yield the squares after `start` on a shortest way to the centre of the rings."""
        steps = steps_to(inward, only(start))
        while steps:
            steps -= self.steps_off(start)
            start = next(squares(beside(only(start)) & inward[steps] & self.passable & ~walls))
            yield start


def steps_to(rings: Rings, area: Area) -> int | None:
    """Return the number of the first ring that touches the area, or None if none does."""
    for steps, ring in enumerate(rings):
        if ring & area:
            return steps
    return None

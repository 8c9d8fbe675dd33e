"""How the hard level ends a stand-off: it finds out how far the enemy will really walk to shoot."""

from games.stratsys.computer.analysis import TurnMemory
from games.stratsys.computer.weights import PER_CENT, Weights
from games.stratsys.rules import play
from games.stratsys.rules.state import Position, enemy_of

_PROGRESS = 3
"""The squares, summed over the army, by which it must close in for a round not to count as stalled."""
_STALLED_PATIENCE = 70
_PATIENCE_PER_WALK = 2


class Standoff:
    """Follows a game from turn to turn.

    Each stalled round shortens the walk that the enemy is expected to make, so the whole army edges forward. A loss
    lengthens it again. Only once it is near nothing does the army begin to accept being shot at.
    """

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._walk = PER_CENT
        self._round = 0
        self._counts = 0, 0
        self._least_gap = 0
        self._stalled = 0

    def begin_turn(self, position: Position) -> TurnMemory:
        """Take note of the last round, and return the memory that the new turn starts with."""
        ours, theirs = position.team(position.to_move), position.team(enemy_of(position.to_move))
        counts = len(ours), len(theirs)
        gap = sum(min(play.distance(unit, enemy) for enemy in theirs) for unit in ours)
        if position.round < self._round:
            self._walk, self._counts = PER_CENT, (0, 0)
        if counts != self._counts:
            self._stalled, self._least_gap = 0, gap
        elif gap + _PROGRESS > self._least_gap:
            self._stalled += 1
        if len(ours) < self._counts[0]:
            self._walk = min(PER_CENT, max(0, self._walk) + self.weights.walk_gained)
        elif self._stalled > 1:
            self._walk -= self.weights.walk_lost
        self._round, self._counts, self._least_gap = position.round, counts, min(gap, self._least_gap)
        patience = _STALLED_PATIENCE + self._walk * _PATIENCE_PER_WALK
        return TurnMemory(patience=max(0, min(PER_CENT, patience)), their_walk=max(0, self._walk))

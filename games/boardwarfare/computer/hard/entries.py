"""What it is worth to stand where reinforcements come in. None come if the enemy holds all such hexes (BW-26)."""

from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import purchase
from games.boardwarfare.rules.state import TEAMS, View, enemy_of

_MAX_BLOCKERS = 3
"""The most hexes of the enemy's that are worth filling."""


class Entry:
    """The hexes in which one team's reinforcements come in, as a place to garrison."""

    def __init__(self, view: View, team: int, weights: Weights) -> None:
        self.hexes = tuple(purchase.entries(view, team))
        self._is_ours = team == view.seat
        self._turns = _turns_to_purchase(view, team)
        self._weights = weights
        self._points = purchase.points_for(view, team, view.settings.reinforcements[team - 1])

    def worth(self, ours: int, theirs: int) -> int:
        """Return their worth with so many of our units and of the enemy's in them."""
        if not self._is_ours:
            # A turn early is worth something, since the weather may then stop all flights.
            per_cent = self._weights.blockade // (1 + self._turns) ** 2 if ours == len(self.hexes) else 0
        elif ours:
            per_cent = self._weights.entry_guard
        else:
            per_cent = -100 * theirs // len(self.hexes)
        return self._points * per_cent


def contested_entries(view: View, weights: Weights) -> list[Entry]:
    """Return the entries at which few enough units could stop reinforcements that are yet to come."""
    left = view.settings.turns - view.round if view.settings.turns else purchase.REINFORCEMENT_TURNS
    entries = [Entry(view, team, weights) for team in TEAMS if _turns_to_purchase(view, team) < left]
    return [entry for entry in entries if 0 < len(entry.hexes) <= _MAX_BLOCKERS]


def _turns_to_purchase(view: View, team: int) -> int:
    """Return how many more turns we have after this one, before a team next buys."""
    buys_in_this_round = team == enemy_of(view.seat) == TEAMS[-1]
    return -(view.round + (not buys_in_this_round)) % purchase.REINFORCEMENT_TURNS

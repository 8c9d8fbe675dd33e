"""The hard level's choice of garrisons, by what each city will score after the enemy's reply."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from formats.boardwarfare import Terrain
from games.boardwarfare.computer.hard.entries import contested_entries
from games.boardwarfare.computer.hard.threats import ThreatMap
from games.boardwarfare.computer.objectives import City
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import score
from games.boardwarfare.rules.state import TEAMS, Unit, View, enemy_of
from retro.rules.players import Breathe

_MAX_LOOKAHEAD = 20
"""The most turns that are looked ahead. It also stands for the rest of a game that has no last turn."""


class Offer(NamedTuple):
    """A unit that could go to a hex of a city, and what that would cost. Offers sort with the cheapest first."""

    cost: int
    unit: int
    hex: int


class GarrisonPlanner:
    """Works out what holding each city is worth, and which units to send there."""

    def __init__(self, view: View, threats: ThreatMap, weights: Weights) -> None:
        self._view, self._threats, self._weights = view, threats, weights
        self._enemies = {enemy.hex for enemy in view.army(enemy_of(view.seat))}
        left = view.settings.turns - view.round + 1 if view.settings.turns else _MAX_LOOKAHEAD
        self._turns = max(1, min(left, weights.horizon))
        self._price = weights.score_worth // max(1, min(left, _MAX_LOOKAHEAD))
        cities = score.cities(view.terrain)
        self._entries = {
            entry.hexes: entry
            for entry in contested_entries(view, weights)
            if all(view.terrain[hex_] != Terrain.CITY for hex_ in entry.hexes)
        }
        self.cities = [*cities, *self._entries]
        """The places to garrison. The hexes where a team's reinforcements come in count as a city."""

    def worth(self, city: City, ours: int, gone: int = 0) -> int:
        """Return a city's worth with `ours` of our units in it, and `gone` of the enemy's driven out."""
        view = self._view
        theirs = len(self._enemies.intersection(city)) - gone
        if city in self._entries:
            return self._entries[city].worth(ours, theirs)
        # In per cent of its points: what it scores for us, less what it scores for the enemy.
        if ours and theirs:
            now = 0
        elif ours or theirs:
            now = 100 if ours else -100
        else:
            now = {view.seat: 100, enemy_of(view.seat): -100}.get(view.cities[city[0]], 0)
        later = now
        if not theirs and ours < len(city):
            chance = max(self._threats.reaches[hex_] for hex_ in city) * self._weights.intrusion // 100
            later += chance * ((0 if ours else -100) - now) // 100
        # Red has the last word in a turn, so what he holds now is scored.
        total = (now if view.seat == TEAMS[-1] else later) + later * (self._turns - 1)
        return total * len(city) * score.CITY_POINTS * self._price // 100

    def eviction_worth(self, enemy: Unit) -> int:
        """Return what it is worth to drive an enemy from its hex, which is 0 outside cities."""
        for city in self.cities:
            if enemy.hex in city:
                theirs = len(self._enemies.intersection(city))
                ours = 1 if theirs < len(city) else 0
                return (self.worth(city, 1, theirs) - self.worth(city, ours)) // theirs
        return 0

    def garrisons(self, offers: Mapping[City, Sequence[Offer]], held: set[int], breathe: Breathe) -> dict[int, int]:
        """Return the hex for each unit that goes into a city. The party that gains most for each unit goes first."""
        sent: dict[int, int] = {}
        held = set(held)
        while True:
            breathe()
            parties = [self._party(city, offers[city], sent, held) for city in self.cities]
            gain, party = max(parties, default=(0, {}), key=lambda each: each[0])
            if gain <= 0:
                return sent
            sent |= party
            held.update(party.values())

    def _party(
        self, city: City, offers: Sequence[Offer], sent: Mapping[int, int], held: set[int]
    ) -> tuple[int, dict[int, int]]:
        """Return the best party to send to a city, and its gain for each unit.

        One unit claims a city, but it takes one in every hex to keep the enemy out.
        """
        inside = len(held.intersection(city))
        room = len(city) - inside - len(self._enemies.intersection(city))
        party: dict[int, int] = {}
        best = 0, party.copy()
        spent = self.worth(city, inside)
        for cost, unit, hex_ in offers:
            if len(party) == room:
                break
            if unit not in sent and unit not in party and hex_ not in held and hex_ not in party.values():
                party[unit] = hex_
                spent += cost
                gain = (self.worth(city, inside + len(party)) - spent) // len(party)
                if gain > best[0]:
                    best = gain, party.copy()
        return best

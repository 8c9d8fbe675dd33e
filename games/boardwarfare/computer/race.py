"""The race for the cities: what each will score after the enemy's reply, and who goes where to make that the most."""

from collections.abc import Mapping, Sequence

from games.boardwarfare.computer.errands import City
from games.boardwarfare.computer.reply import Reply
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import score
from games.boardwarfare.rules.state import TEAMS, Unit, View, enemy_of
from retro.rules.players import Breathe

_LONGEST_VIEW = 20
"""In turns. It also stands for the rest of a game that has no last turn."""

Offer = tuple[int, int, int]
"""What it costs to have a unit in a hex of a city, the unit's hex, and that hex."""


class Race:
    def __init__(self, view: View, reply: Reply, weights: Weights) -> None:
        self._view, self._reply, self._weights = view, reply, weights
        self._enemies = {enemy.hex for enemy in view.army(enemy_of(view.seat))}
        left = view.settings.turns - view.round + 1 if view.settings.turns else _LONGEST_VIEW
        self._turns = max(1, min(left, weights.horizon))
        self._price = weights.score_worth // max(1, min(left, _LONGEST_VIEW))
        self.cities = score.cities(view.terrain)

    def worth(self, city: City, ours: int, gone: int = 0) -> int:
        """With so many of our units in it, and so many of the enemy's gone from it."""
        view, theirs = self._view, len(self._enemies.intersection(city)) - gone
        owner = view.cities[city[0]]
        # In per cent of its points: what it scores for us, less what it scores for him.
        now = 100 * (
            bool(ours) - bool(theirs) if ours or theirs else (owner == view.seat) - (owner == enemy_of(view.seat))
        )
        later = now
        if not theirs and ours < len(city):
            chance = max(self._reply.reaches[hex_] for hex_ in city) * self._weights.intrusion // 100
            later += chance * ((0 if ours else -100) - now) // 100
        # Red has the last word in a turn, so what he holds now is scored.
        total = (now if view.seat == TEAMS[-1] else later) + later * (self._turns - 1)
        return total * len(city) * score.CITY_POINTS * self._price // 100

    def eviction(self, enemy: Unit) -> int:
        """What it is worth to drive an enemy from his hex."""
        for city in self.cities:
            if enemy.hex in city:
                theirs = len(self._enemies.intersection(city))
                return (self.worth(city, 1, theirs) - self.worth(city, int(theirs < len(city)))) // theirs
        return 0

    def garrisons(self, offers: Mapping[City, Sequence[Offer]], held: set[int], breathe: Breathe) -> dict[int, int]:
        """The hex for each unit that goes into a city. The party that gains the most for each unit is sent first."""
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
        """One unit claims a city, but it takes one in every hex to keep the enemy out."""
        inside = len(held.intersection(city))
        room = len(city) - inside - len(self._enemies.intersection(city))
        party: dict[int, int] = {}
        best, spent = (0, party.copy()), self.worth(city, inside)
        for cost, unit, hex_ in offers:
            if len(party) == room:
                break
            if unit not in sent and unit not in party and hex_ not in held and hex_ not in party.values():
                party[unit], spent = hex_, spent + cost
                if (gain := (self.worth(city, inside + len(party)) - spent) // len(party)) > best[0]:
                    best = gain, party.copy()
        return best

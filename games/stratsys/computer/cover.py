"""Where the enemy can shoot in its next turn, and where a unit is safest from that."""

from formats.stratsys.scenario import MAP_SIDE
from games.stratsys.computer.analysis import Analysis
from games.stratsys.computer.areas import Area, held_by, only, widened
from games.stratsys.computer.danger import CERTAIN, odds_of_hit
from games.stratsys.computer.pathfinding import Rings, steps_to
from games.stratsys.rules.state import ATTACK_MP, ATTACKS_A_TURN, Square, Unit


class Cover:
    """The enemy's fields of fire in one position. Units in the way are ignored."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self._fields: list[tuple[int, int, Area]] = []
        """An enemy type, a number of shots, and the squares at which it could fire so many."""
        self._threats: dict[int, list[tuple[int, Area]]] = {}
        for kind, rating in analysis.their_types.items():
            if starts := held_by(enemy for enemy in analysis.theirs if enemy.type == kind):
                rings = analysis.pathfinder.outward_from_any(starts, 0, analysis.their_walk // rating.step_mp)
                for shots in range(1, ATTACKS_A_TURN + 1):
                    field = sum(rings[: (analysis.their_mp - shots * ATTACK_MP) // rating.step_mp + 1])
                    for _ in range(min(max(rating.range.values()), MAP_SIDE)):
                        field = widened(field)
                    self._fields.append((kind, shots, field))

    def loss(self, unit: Unit, square: Square) -> int:
        """Return the points that a unit may expect to lose on a square, if the most dangerous enemy goes for it."""
        at = only(square)
        odds = next((odds for odds, field in self._threats_to(unit) if field & at), 0)
        return self.analysis.our_types[unit.type].worth * odds // CERTAIN

    def refuge(self, unit: Unit, rings: Rings) -> tuple[Square, int] | None:
        """Return the nearest of the safest squares in a unit's rings and the MP to it, or None if it is on one."""
        safest = sum(rings)
        for _, field in self._threats_to(unit):
            if not safest & ~field:
                break
            safest &= ~field
        steps = steps_to(rings, safest)
        if not steps:
            return None
        return self.analysis.sample(rings[steps] & safest)[0], steps * self.analysis.our_types[unit.type].step_mp

    def _threats_to(self, unit: Unit) -> list[tuple[int, Area]]:
        """List the odds that each field of fire destroys a unit, with the field, the worst first."""
        if unit.type not in self._threats:
            types = self.analysis.their_types
            threats = [(odds_of_hit(types[kind].chance[unit.type], n), field) for kind, n, field in self._fields]
            self._threats[unit.type] = sorted((threat for threat in threats if threat[0]), reverse=True)
        return self._threats[unit.type]

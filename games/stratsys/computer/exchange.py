"""An exchange of fire, played out on average dice, by which the hard level judges an order."""

from msgspec.structs import replace

from games.stratsys.computer.analysis import Analysis, Rating
from games.stratsys.computer.areas import Area, held_by, widened
from games.stratsys.computer.danger import CERTAIN
from games.stratsys.computer.weights import PER_CENT
from games.stratsys.rules.state import ATTACK_MP, ATTACKS_A_TURN, DIE, LEADER, Square, Unit


class _Piece:
    """A unit in a simulated exchange. Its `life` is the odds that it is still there."""

    __slots__ = ("life", "rating", "shots", "type", "x", "y")

    def __init__(self, unit: Unit, rating: Rating) -> None:
        self.x, self.y = unit.x, unit.y
        self.type = unit.type
        self.rating = rating
        self.shots = ATTACKS_A_TURN - unit.attacks
        self.life = CERTAIN


class Exchange:
    """An exchange of fire played out on average dice: the rest of our turn, the enemy's reply, and our next turn.

    It ignores units in the way. Until our next turn it leaves out leaders, for whom `Danger` and `Strikes` are exact.
    """

    def __init__(self, analysis: Analysis, ours: list[Unit], theirs: list[Unit]) -> None:
        self.analysis = analysis
        self.ours = {unit.square: _Piece(unit, analysis.our_types[unit.type]) for unit in ours}
        self.theirs = {unit.square: _Piece(unit, analysis.their_types[unit.type]) for unit in theirs}

    def move(self, start: Square, end: Square) -> None:
        """Move one of our units, at no cost."""
        piece = self.ours[end] = self.ours.pop(start)
        piece.x, piece.y = end

    def fire(self, square: Square, target: Square) -> int:
        """Let our unit on a square fire once, and return the points that it destroys."""
        return _fire(self.ours[square], self.theirs[target])

    def fire_again(self, square: Square, mp: int) -> tuple[int, int]:
        """Let our unit on a square take its best shots without moving. Return the points destroyed and the MP left."""
        piece = self.ours[square]
        shots = piece.shots
        points = _volley(self.analysis, [piece], list(self.theirs.values()), mp, 0)
        return points, mp - (shots - piece.shots) * ATTACK_MP

    def finish_turn(self, mp: int) -> int:
        """Spend `mp` on our best shots, and return the points that they destroy."""
        return _volley(
            self.analysis, list(self.ours.values()), list(self.theirs.values()), mp, mp, self.analysis.weights.mp
        )

    def next_round(self) -> int:
        """Play the enemy's reply and our next turn, and return the points gained less those lost, as they count."""
        analysis, weights = self.analysis, self.analysis.weights
        ours, theirs = list(self.ours.values()), list(self.theirs.values())
        lost = _volley(analysis, theirs, ours, analysis.their_mp, analysis.their_walk)
        for piece in ours:
            piece.shots = ATTACKS_A_TURN
        worth = weights.threat // len(analysis.their_leaders)
        for leader in analysis.their_leaders[: weights.engaged]:
            theirs.append(_Piece(leader, replace(analysis.their_types[leader.type], worth=worth)))
        gained = _volley(analysis, ours, theirs, analysis.our_next_mp, analysis.our_next_mp)
        return gained * weights.follow_up // PER_CENT - lost * weights.reply * analysis.turn.patience // PER_CENT**2


def engaged(analysis: Analysis, units: list[Unit], enemies: Area) -> list[Unit]:
    """Return the units that take part in an exchange: those nearest to the enemy, except leaders."""
    left = held_by(unit for unit in units if analysis.position.figures_of(unit).rank != LEADER)
    found: list[Unit] = []
    while left and enemies and len(found) < analysis.weights.engaged:
        enemies = widened(enemies)
        found += analysis.units_in(enemies & left)
        left &= ~enemies
    return found[: analysis.weights.engaged]


def _fire(piece: _Piece, target: _Piece) -> int:
    lost = target.life * piece.rating.chance[target.type] * piece.life // (DIE * CERTAIN)
    target.life -= lost
    piece.shots -= 1
    return lost * target.rating.worth // CERTAIN


def _volley(
    analysis: Analysis, side: list[_Piece], enemies: list[_Piece], mp: int, max_walk: int, min_gain: int = 0
) -> int:
    """Fire the shot that gains the most for its MP, again and again, and return the points destroyed.

    No walk up to a target costs more than `max_walk`. It stops when no shot gains more than `min_gain` for each MP.
    """
    steps_into_range = analysis.pathfinder.steps_into_range
    pairs = []
    for piece in side:
        if not piece.shots:
            continue
        rating = piece.rating
        max_steps = min(max_walk, mp - ATTACK_MP) // rating.step_mp
        for target in enemies:
            reach = rating.range[target.type]
            if abs(piece.x - target.x) + abs(piece.y - target.y) - 2 * reach <= max_steps:
                value = rating.chance[target.type] * target.rating.worth * piece.life // CERTAIN
                if value:
                    pairs.append((piece, target, reach, value))
    points = 0
    while mp >= ATTACK_MP:
        best = min_gain * DIE * CERTAIN
        choice = None
        for piece, target, reach, value in pairs:
            if piece.shots and value * target.life > best * ATTACK_MP:
                walk = steps_into_range(piece.x, piece.y, target.x, target.y, reach) * piece.rating.step_mp
                shots = min(piece.shots, (mp - walk) // ATTACK_MP)
                if shots <= 0 or walk > max_walk:
                    continue
                gain_per_mp = value * target.life * shots // (walk + shots * ATTACK_MP)
                if gain_per_mp > best:
                    best = gain_per_mp
                    choice = piece, target, reach, walk
        if choice is None:
            break
        piece, target, reach, walk = choice
        # The nearest square in range stands in for the end of the real route, which is slow to find.
        piece.x += _steps_into_range(target.x - piece.x, reach)
        piece.y += _steps_into_range(target.y - piece.y, reach)
        mp -= walk + ATTACK_MP
        points += _fire(piece, target)
    return points


def _steps_into_range(apart: int, reach: int) -> int:
    """Return the signed number of steps along one axis that bring a target in range."""
    if apart > reach:
        return apart - reach
    if apart < -reach:
        return apart + reach
    return 0

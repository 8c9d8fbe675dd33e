"""An exchange of fire played through on average dice: the rest of our turn, and the enemy's reply."""

from games.stratsys.computer.areas import Area, held_by, widened
from games.stratsys.computer.danger import CERTAIN
from games.stratsys.computer.ratings import Rating
from games.stratsys.computer.survey import Survey
from games.stratsys.rules.state import ATTACK_MP, ATTACKS_A_TURN, DIE, LEADER, Square, Unit


class Piece:
    """A unit that may or may not be there still."""

    __slots__ = ("life", "rating", "shots", "type", "x", "y")

    def __init__(self, unit: Unit, rating: Rating) -> None:
        self.x, self.y, self.type, self.rating = unit.x, unit.y, unit.type, rating
        self.shots = ATTACKS_A_TURN - unit.attacks
        self.life = CERTAIN


class Exchange:
    """It ignores the ground, and shots at leaders, which `Danger` and `Strikes` work out exactly."""

    def __init__(self, survey: Survey, ours: list[Unit], theirs: list[Unit]) -> None:
        self.survey = survey
        self.ours = {unit.square: Piece(unit, survey.our_types[unit.type]) for unit in ours}
        self.theirs = {unit.square: Piece(unit, survey.their_types[unit.type]) for unit in theirs}

    def move(self, start: Square, end: Square) -> None:
        piece = self.ours[end] = self.ours.pop(start)
        piece.x, piece.y = end

    def fire(self, square: Square, target: Square) -> int:
        return _fire(self.ours[square], self.theirs[target])

    def finish_turn(self, mp: int) -> int:
        """The points that we can still shoot with `mp`."""
        return _volley(list(self.ours.values()), list(self.theirs.values()), mp, self.survey.weights.mp)

    def reply(self) -> int:
        """The points that the enemy then shoots."""
        return _volley(list(self.theirs.values()), list(self.ours.values()), self.survey.their_mp, 0)


def engaged(survey: Survey, units: list[Unit], enemies: Area) -> list[Unit]:
    """Those nearest to the enemy, but for leaders."""
    left = held_by(unit for unit in units if survey.position.figures_of(unit).rank != LEADER)
    found: list[Unit] = []
    while left and enemies and len(found) < survey.weights.engaged:
        enemies = widened(enemies)
        found += survey.units_in(enemies & left)
        left &= ~enemies
    return found[: survey.weights.engaged]


def _fire(piece: Piece, target: Piece) -> int:
    lost = target.life * piece.rating.chance[target.type] * piece.life // (DIE * CERTAIN)
    target.life -= lost
    piece.shots -= 1
    return lost * target.rating.worth // CERTAIN


def _volley(side: list[Piece], enemies: list[Piece], mp: int, least: int) -> int:
    """Each time the shot that brings the most for its MP, while that is more than `least`."""
    pairs = [
        (piece, target, reach, value)
        for piece in side
        if piece.shots
        for target in enemies
        if abs(piece.x - target.x) + abs(piece.y - target.y) - 2 * (reach := piece.rating.range[target.type])
        <= (mp - ATTACK_MP) // piece.rating.pace
        and (value := piece.rating.chance[target.type] * target.rating.worth * piece.life // CERTAIN)
    ]
    points = 0
    while mp >= ATTACK_MP:
        best, choice = least * DIE * CERTAIN, None
        for piece, target, reach, value in pairs:
            if piece.shots and value * target.life > best * ATTACK_MP:
                dx, dy = _short(target.x - piece.x, reach), _short(target.y - piece.y, reach)
                walk = (abs(dx) + abs(dy)) * piece.rating.pace
                shots = min(piece.shots, (mp - walk) // ATTACK_MP)
                if shots > 0 and (bargain := value * target.life * shots // (walk + shots * ATTACK_MP)) > best:
                    best, choice = bargain, (piece, target, dx, dy, walk)
        if choice is None:
            break
        piece, target, dx, dy, walk = choice
        piece.x, piece.y, mp = piece.x + dx, piece.y + dy, mp - walk - ATTACK_MP
        points += _fire(piece, target)
    return points


def _short(apart: int, reach: int) -> int:
    """The steps along one axis that bring a target in range."""
    return apart - reach if apart > reach else apart + reach if apart < -reach else 0

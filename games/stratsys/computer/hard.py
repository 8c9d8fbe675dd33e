"""The hard level: it plays each promising order through to the end of the enemy's reply before it chooses."""

from collections.abc import Iterator

from games.stratsys.computer.analysis import Analysis, Order, Rating
from games.stratsys.computer.areas import Area, held_by, squares, widened
from games.stratsys.computer.danger import CERTAIN, Danger
from games.stratsys.computer.marches import Marches
from games.stratsys.computer.player import Computer
from games.stratsys.computer.strikes import Strikes
from games.stratsys.computer.weights import HARD, PER_CENT, Weights
from games.stratsys.rules import play
from games.stratsys.rules.actions import Attack, Move
from games.stratsys.rules.state import ATTACK_MP, ATTACKS_A_TURN, DIE, LEADER, Square, Unit
from retro.rules.dice import Dice
from retro.rules.players import Breathe

_PURSUERS = 3
_WITHDRAWAL_STEPS = slice(2, 9, 3)


class Hard(Computer):
    """The hard computer player, which looks ahead to the enemy's reply."""

    def __init__(self, dice: Dice, weights: Weights = HARD) -> None:
        super().__init__(dice, weights)

    def _decide(self, analysis: Analysis, danger: Danger, breathe: Breathe) -> Order | None:
        # With a leader at stake, the exact odds of `Guard` and `Strikes` are better than a forecast.
        if danger.risk or analysis.hurried or not analysis.turn.patience or analysis.turn.trials >= self.weights.trials:
            return super()._decide(analysis, danger, breathe)
        breathe()
        strikes = Strikes(analysis, danger).orders() if analysis.mp >= ATTACK_MP else []
        leaders = [leader.square for leader in analysis.their_leaders]
        if any(_target(order) in leaders and self._profit(order) > 0 for order in strikes):
            return super()._decide(analysis, danger, breathe)
        strikes = [order for order in strikes if _target(order) not in leaders]
        strikes = sorted(strikes, key=lambda order: -order.gain * PER_CENT // order.mp)[: self.weights.candidates]
        lookahead = _Lookahead(analysis, danger, breathe)
        march = Marches(analysis, danger).order()
        return lookahead.best([*strikes, *lookahead.withdrawals()], march)


class _Lookahead:
    """Compares orders by playing out the exchange of fire that follows each."""

    def __init__(self, analysis: Analysis, danger: Danger, breathe: Breathe) -> None:
        self.analysis, self.danger, self.breathe = analysis, danger, breathe
        self.ours = _engaged(analysis, analysis.ours, analysis.their_area)
        self.theirs = _engaged(analysis, analysis.theirs, analysis.our_area)
        self.if_we_stop = _Exchange(analysis, self.ours, self.theirs)
        self.loss = self._cost(self.if_we_stop.reply())

    def best(self, orders: list[Order], march: Order | None) -> Order | None:
        """Return the order with the best outcome, or None if it is best to end the turn."""
        if march:
            orders = [*orders, march]
        best = -self.loss
        choice = None
        for order in orders:
            self.breathe()
            points = self._outcome(order, order is march)
            if points > best:
                best, choice = points, order
        return choice

    def withdrawals(self) -> Iterator[Order]:
        """Yield moves away from the enemy, for the units that its reply would hit hardest."""
        analysis = self.analysis

        def loss(unit: Unit) -> int:
            piece = self.if_we_stop.ours[unit.square]
            return (CERTAIN - piece.life) * piece.rating.worth

        for unit in sorted(filter(loss, self.ours), key=loss, reverse=True)[: analysis.weights.withdrawals]:
            enemies = analysis.nearest(unit.square, analysis.their_area, _PURSUERS)
            for ring in analysis.reach(unit)[_WITHDRAWAL_STEPS]:
                if ring:
                    square = max(squares(ring), key=lambda at: sum(_steps_between(at, enemy) for enemy in enemies))
                    yield analysis.move(unit, square, 0)

    def _outcome(self, order: Order, marching: bool) -> int:
        """Return the points gained less those lost, from an order to the end of the enemy's reply."""
        analysis = self.analysis
        analysis.turn.trials += 1
        moves = [action for action in order.actions if isinstance(action, Move)]
        first = order.actions[0]
        assert isinstance(first, Move | Attack)
        start = first.x, first.y
        end = moves[-1].to if moves else start
        unit = analysis.units[start]
        mp = analysis.mp - sum(play.step_cost(analysis.position, unit, (move.x, move.y)) for move in moves)
        target = _target(order)
        theirs = [*self.theirs, analysis.units[target]] if target else self.theirs
        exchange = _Exchange(analysis, [*self.ours, unit], theirs)
        exchange.move(start, end)
        points = -self.danger.risk_after({start: end})
        if target:
            points += exchange.fire(end, target)
            mp -= ATTACK_MP
        elif marching:
            points += len(moves) * analysis.weights.step
        points += exchange.finish_turn(mp)
        return points - self._cost(exchange.reply())

    def _cost(self, reply: int) -> int:
        """Return how much the points lost to a reply count."""
        return reply * self.analysis.weights.reply * self.analysis.turn.patience // PER_CENT**2


def _target(order: Order) -> Square | None:
    """Return the square that an order attacks, or None if it only moves."""
    last = order.actions[-1]
    return (last.target_x, last.target_y) if isinstance(last, Attack) else None


def _steps_between(square: Square, unit: Unit) -> int:
    return abs(unit.x - square[0]) + abs(unit.y - square[1])


class _Piece:
    """A unit in a simulated exchange. Its `life` is the odds that it is still there."""

    __slots__ = ("life", "rating", "shots", "type", "x", "y")

    def __init__(self, unit: Unit, rating: Rating) -> None:
        self.x, self.y = unit.x, unit.y
        self.type = unit.type
        self.rating = rating
        self.shots = ATTACKS_A_TURN - unit.attacks
        self.life = CERTAIN


class _Exchange:
    """An exchange of fire played out on average dice: the rest of our turn, and the enemy's reply.

    It ignores the ground, and shots at leaders, which `Danger` and `Strikes` work out exactly.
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

    def finish_turn(self, mp: int) -> int:
        """Spend `mp` on our best shots, and return the points that they destroy."""
        return _volley(list(self.ours.values()), list(self.theirs.values()), mp, self.analysis.weights.mp)

    def reply(self) -> int:
        """Play the enemy's next turn, and return the points that it destroys."""
        return _volley(list(self.theirs.values()), list(self.ours.values()), self.analysis.their_mp, 0)


def _engaged(analysis: Analysis, units: list[Unit], enemies: Area) -> list[Unit]:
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


def _volley(side: list[_Piece], enemies: list[_Piece], mp: int, min_gain: int) -> int:
    """Fire the shot that gains the most for its MP, again and again, and return the points destroyed.

    It stops when no shot gains more than `min_gain` for each MP.
    """
    pairs = []
    for piece in side:
        if not piece.shots:
            continue
        rating = piece.rating
        max_steps = (mp - ATTACK_MP) // rating.step_mp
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
                dx, dy = _steps_into_range(target.x - piece.x, reach), _steps_into_range(target.y - piece.y, reach)
                walk = (abs(dx) + abs(dy)) * piece.rating.step_mp
                shots = min(piece.shots, (mp - walk) // ATTACK_MP)
                if shots <= 0:
                    continue
                gain_per_mp = value * target.life * shots // (walk + shots * ATTACK_MP)
                if gain_per_mp > best:
                    best = gain_per_mp
                    choice = piece, target, dx, dy, walk
        if choice is None:
            break
        piece, target, dx, dy, walk = choice
        piece.x += dx
        piece.y += dy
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

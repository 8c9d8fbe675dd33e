"""The hard level: it plays each promising order through to the end of its own next turn before it chooses."""

from collections.abc import Iterator

from games.stratsys.computer.analysis import Analysis, Order, TurnMemory
from games.stratsys.computer.areas import only, squares
from games.stratsys.computer.danger import CERTAIN, Danger
from games.stratsys.computer.exchange import Exchange, engaged
from games.stratsys.computer.marches import HardMarches
from games.stratsys.computer.player import Computer
from games.stratsys.computer.standoff import Standoff
from games.stratsys.computer.strikes import Strikes
from games.stratsys.computer.weights import HARD, PER_CENT, Weights
from games.stratsys.rules import play
from games.stratsys.rules.actions import Action, Attack, Move
from games.stratsys.rules.state import ATTACK_MP, Square, Unit, View
from retro.rules.dice import Dice
from retro.rules.players import Breathe

_PURSUERS = 3
_WITHDRAWAL_STEPS = slice(2, 9, 3)


class Hard(Computer):
    """The hard computer player, which looks ahead to the enemy's reply."""

    _marches = HardMarches

    def __init__(self, dice: Dice, weights: Weights = HARD) -> None:
        super().__init__(dice, weights)
        self._standoff = Standoff(weights)

    def choose(self, view: View, breathe: Breathe) -> Action:
        """Return the next action. After a shot, units may go back the way that they came."""
        action = super().choose(view, breathe)
        if isinstance(action, Attack):
            self._turn.visited.clear()
        return action

    def _begin_turn(self, view: View) -> TurnMemory:
        return self._standoff.begin_turn(view)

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
        orders = [*strikes, *lookahead.withdrawals, *lookahead.advances()]
        marches = HardMarches(analysis, danger)
        for _ in range(self.weights.marches):
            march = marches.order()
            best = lookahead.best(orders, march)
            if best or not march:
                return best
            orders = []
            analysis.turn.halted |= only(_start(march))
        return None


class _Lookahead:
    """Compares orders by playing out the exchange of fire that follows each."""

    def __init__(self, analysis: Analysis, danger: Danger, breathe: Breathe) -> None:
        self.analysis, self.danger, self.breathe = analysis, danger, breathe
        self.ours = engaged(analysis, analysis.ours, analysis.their_area)
        self.theirs = engaged(analysis, analysis.theirs, analysis.our_area)
        self.if_we_stop = Exchange(analysis, self.ours, self.theirs)
        self.points_if_we_stop = self.if_we_stop.next_round()
        self.withdrawals = list(self._withdrawals())
        self._refuges: dict[Square, list[tuple[Square, int]]] = {}
        for order in self.withdrawals:
            last = order.actions[-1]
            assert isinstance(last, Move)
            self._refuges.setdefault(_start(order), []).append((last.to, order.mp))

    def best(self, orders: list[Order], march: Order | None) -> Order | None:
        """Return the order with the best outcome, or None if it is best to end the turn."""
        if march:
            orders = [*orders, march]
        best = self.points_if_we_stop
        choice = None
        for order in orders:
            self.breathe()
            points = self._outcome(order, order is march)
            if points > best:
                best, choice = points, order
        return choice

    def _withdrawals(self) -> Iterator[Order]:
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

    def advances(self) -> Iterator[Order]:
        """Yield a few moves towards a leader or a near enemy. The dice pick the unit, its goal and how far it goes."""
        analysis, dice = self.analysis, self.analysis.dice
        unmoved = [unit for unit in self.ours if unit.square not in analysis.turn.visited]
        for _ in range(min(len(unmoved), analysis.weights.advances)):
            unit = unmoved.pop(dice.below(len(unmoved)))
            if rings := [ring for ring in analysis.reach(unit)[1:] if ring]:
                goal = dice.choice(analysis.their_leaders + analysis.nearest(unit.square, analysis.their_area, 2))
                reach = analysis.our_types[unit.type].range[goal.type]
                _, square = min(
                    (analysis.pathfinder.steps_into_range(*at, *goal.square, reach), at)
                    for at in squares(dice.choice(rings))
                )
                yield analysis.move(unit, square, 0)

    def _outcome(self, order: Order, marching: bool) -> int:
        """Return the points gained less those lost, from an order to the end of our next turn."""
        analysis = self.analysis
        analysis.turn.trials += 1
        moves = [action for action in order.actions if isinstance(action, Move)]
        start = _start(order)
        end = moves[-1].to if moves else start
        unit = analysis.units[start]
        walk = sum(play.step_cost(analysis.position, unit, (move.x, move.y)) for move in moves)
        mp = analysis.mp - walk
        target = _target(order)
        theirs = [*self.theirs, analysis.units[target]] if target else self.theirs
        exchange = Exchange(analysis, [*self.ours, unit], theirs)
        exchange.move(start, end)
        points = 0
        if target:
            points += exchange.fire(end, target)
            mp -= ATTACK_MP
        elif marching:
            points += len(moves) * analysis.weights.step
        points += exchange.finish_turn(mp) + exchange.next_round()
        if target:
            refuges = [(start, walk)] if moves else self._refuges.get(start, [])
            for refuge, way_back in refuges:
                if way_back <= mp:
                    points = max(points, self._hit_and_run(unit, end, target, refuge, mp - way_back))
        return points - self.danger.risk_after({start: end})

    def _hit_and_run(self, unit: Unit, square: Square, target: Square, refuge: Square, mp: int) -> int:
        """Return the outcome if a unit fires from a square and then withdraws. `mp` is what that leaves to spare."""
        self.analysis.turn.trials += 1
        exchange = Exchange(self.analysis, [*self.ours, unit], [*self.theirs, self.analysis.units[target]])
        exchange.move(unit.square, square)
        first = exchange.fire(square, target)
        second, mp = exchange.fire_again(square, mp)
        exchange.move(square, refuge)
        return first + second + exchange.finish_turn(mp) + exchange.next_round()


def _start(order: Order) -> Square:
    """Return the square of the unit that an order begins with."""
    first = order.actions[0]
    assert isinstance(first, Move | Attack)
    return first.x, first.y


def _target(order: Order) -> Square | None:
    """Return the square that an order attacks, or None if it only moves."""
    last = order.actions[-1]
    return (last.target_x, last.target_y) if isinstance(last, Attack) else None


def _steps_between(square: Square, unit: Unit) -> int:
    return abs(unit.x - square[0]) + abs(unit.y - square[1])

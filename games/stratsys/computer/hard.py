"""The hard level: it plays each promising order through to the end of the enemy's reply before it chooses."""

from collections.abc import Iterator

from games.stratsys.computer.areas import squares
from games.stratsys.computer.danger import CERTAIN, Danger
from games.stratsys.computer.exchange import Exchange, engaged
from games.stratsys.computer.marches import Marches
from games.stratsys.computer.player import Computer
from games.stratsys.computer.strikes import Strikes
from games.stratsys.computer.survey import Order, Survey
from games.stratsys.computer.weights import HARD, PER_CENT, Weights
from games.stratsys.rules import play
from games.stratsys.rules.actions import Attack, Move
from games.stratsys.rules.state import ATTACK_MP, Square, Unit
from retro.rules.dice import Dice
from retro.rules.players import Breathe

_PURSUERS = 3
_WITHDRAWAL_STEPS = slice(2, 9, 3)


class Hard(Computer):
    def __init__(self, dice: Dice, weights: Weights = HARD) -> None:
        super().__init__(dice, weights)

    def _decide(self, survey: Survey, danger: Danger, breathe: Breathe) -> Order | None:
        # With a leader at stake, the exact odds of `Guard` and `Strikes` are better than a forecast.
        if danger.risk or survey.hurried or not survey.turn.patience or survey.turn.trials >= self.weights.trials:
            return super()._decide(survey, danger, breathe)
        breathe()
        strikes = Strikes(survey, danger).orders() if survey.mp >= ATTACK_MP else []
        leaders = [leader.square for leader in survey.their_leaders]
        if any(_target(order) in leaders and self._profit(order) > 0 for order in strikes):
            return super()._decide(survey, danger, breathe)
        strikes = [order for order in strikes if _target(order) not in leaders]
        strikes = sorted(strikes, key=lambda order: -order.gain * PER_CENT // order.mp)[: self.weights.candidates]
        foresight = _Foresight(survey, danger, breathe)
        march = Marches(survey, danger).order()
        return foresight.best([*strikes, *foresight.withdrawals()], march)


class _Foresight:
    def __init__(self, survey: Survey, danger: Danger, breathe: Breathe) -> None:
        self.survey, self.danger, self.breathe = survey, danger, breathe
        self.ours = engaged(survey, survey.ours, survey.their_area)
        self.theirs = engaged(survey, survey.theirs, survey.our_area)
        self.standing = Exchange(survey, self.ours, self.theirs)
        self.loss = self._cost(self.standing.reply())

    def best(self, orders: list[Order], march: Order | None) -> Order | None:
        """None if it is best to end the turn."""
        best, choice = -self.loss, None
        for order in [*orders, march] if march else orders:
            self.breathe()
            if (points := self._outcome(order, order is march)) > best:
                best, choice = points, order
        return choice

    def withdrawals(self) -> Iterator[Order]:
        """For the units that the enemy's reply would hit hardest, steps away from the enemy."""
        survey = self.survey

        def loss(unit: Unit) -> int:
            piece = self.standing.ours[unit.square]
            return (CERTAIN - piece.life) * piece.rating.worth

        for unit in sorted(filter(loss, self.ours), key=loss, reverse=True)[: survey.weights.withdrawals]:
            foes = survey.nearest(unit.square, survey.their_area, _PURSUERS)
            for ring in survey.reach(unit)[_WITHDRAWAL_STEPS]:
                if ring:
                    square = max(squares(ring), key=lambda at: sum(_apart(at, foe) for foe in foes))
                    yield survey.move(unit, square, 0)

    def _outcome(self, order: Order, marching: bool) -> int:
        survey = self.survey
        survey.turn.trials += 1
        moves = [action for action in order.actions if isinstance(action, Move)]
        first = order.actions[0]
        assert isinstance(first, Move | Attack)
        start = first.x, first.y
        end = moves[-1].to if moves else start
        unit = survey.units[start]
        mp = survey.mp - sum(play.step_cost(survey.position, unit, (move.x, move.y)) for move in moves)
        target = _target(order)
        exchange = Exchange(survey, [*self.ours, unit], [*self.theirs, survey.units[target]] if target else self.theirs)
        exchange.move(start, end)
        points = -self.danger.risk_after({start: end})
        if target:
            points += exchange.fire(end, target)
            mp -= ATTACK_MP
        elif marching:
            points += len(moves) * survey.weights.step
        points += exchange.finish_turn(mp)
        return points - self._cost(exchange.reply())

    def _cost(self, reply: int) -> int:
        return reply * self.survey.weights.reply * self.survey.turn.patience // PER_CENT**2


def _target(order: Order) -> Square | None:
    last = order.actions[-1]
    return (last.target_x, last.target_y) if isinstance(last, Attack) else None


def _apart(square: Square, unit: Unit) -> int:
    return abs(unit.x - square[0]) + abs(unit.y - square[1])

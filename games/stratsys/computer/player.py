"""Fires when it can hit, and otherwise closes on the enemy's leader."""

from games.stratsys.rules import play
from games.stratsys.rules.actions import Action, Attack, Move, Skip
from games.stratsys.rules.state import LEADER, View, enemy_of
from retro.rules.dice import Dice
from retro.rules.players import Breathe


class Computer:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice

    def choose(self, view: View, breathe: Breathe) -> Action:
        for unit in view.team(view.to_move):
            for target in play.targets(view, unit):
                if not play.why_no_attack(view, unit) and play.chance(view, unit, target):
                    return Attack(*unit.square, *target.square)
        goal = view.ranked(enemy_of(view.to_move), LEADER)[0]

        def closes(move: Move) -> bool:
            x, y = move.to
            return abs(x - goal.x) + abs(y - goal.y) < abs(move.x - goal.x) + abs(move.y - goal.y)

        moves = [move for move in play.moves(view) if closes(move)]
        return self.dice.choice(moves) if moves else Skip()

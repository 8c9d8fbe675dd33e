"""Board Warfare's computer player."""

from games.boardwarfare.rules.actions import Action
from games.boardwarfare.rules.game import BoardWarfare
from games.boardwarfare.rules.state import View
from retro.rules.dice import Dice
from retro.rules.players import RandomPlayer


class Computer(RandomPlayer[View, Action]):
    def __init__(self, dice: Dice) -> None:
        super().__init__(BoardWarfare.legal_by_verb, dice)

"""Strego's computer player."""

from games.strego.rules.actions import Action
from games.strego.rules.game import Strego
from games.strego.rules.state import View
from retro.rules.dice import Dice
from retro.rules.players import RandomPlayer


class Computer(RandomPlayer[View, Action]):
    def __init__(self, dice: Dice) -> None:
        super().__init__(Strego.legal_by_verb, dice)

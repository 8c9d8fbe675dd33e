"""WAR GAME's computer player."""

from games.wargame.rules import orders
from games.wargame.rules.actions import Action
from games.wargame.rules.view import View
from retro.rules.dice import Dice
from retro.rules.players import RandomPlayer


class Computer(RandomPlayer[View, Action]):
    def __init__(self, dice: Dice) -> None:
        super().__init__(orders.legal_by_verb, dice)

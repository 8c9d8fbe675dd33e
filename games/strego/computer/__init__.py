"""Strego's computer player, and the weights of its other levels."""

from games.strego.computer.player import Computer
from games.strego.computer.weights import EASY, HARD

__all__ = ["EASY", "HARD", "Computer"]

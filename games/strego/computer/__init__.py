"""Strego's computer player, in three levels that differ only in their weights."""

from functools import partial

from games.strego.computer.player import Computer
from games.strego.computer.weights import EASY, HARD

Easy, Hard = partial(Computer, weights=EASY), partial(Computer, weights=HARD)

__all__ = ["EASY", "HARD", "Computer", "Easy", "Hard"]

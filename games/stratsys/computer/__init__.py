"""StratSys's computer player, in three levels."""

from games.stratsys.computer.hard.player import Hard
from games.stratsys.computer.player import Computer, Easy

__all__ = ["Computer", "Easy", "Hard"]

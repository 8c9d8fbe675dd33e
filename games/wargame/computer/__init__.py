"""WAR GAME's computer player, in three levels."""

from games.wargame.computer.player import Computer, Easy, Hard

__all__ = ["Computer", "Easy", "Hard"]

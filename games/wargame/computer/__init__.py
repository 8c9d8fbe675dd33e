"""WAR GAME's computer player."""

from games.wargame.computer.player import Computer

__all__ = ["Computer"]

"""StratSys's computer player."""

from games.stratsys.computer.player import Computer

__all__ = ["Computer"]

"""Strego's computer player."""

from games.strego.computer.player import Computer

__all__ = ["Computer"]

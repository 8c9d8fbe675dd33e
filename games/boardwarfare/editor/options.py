"""The options of `retro edit boardwarfare`."""

from retro.rules.options import Option

RANDOM = Option("random", "Start from the random map of this seed.", range(10**19))
